"""From analysed documents to a timeline: mentions merged, entries chosen and put in order."""

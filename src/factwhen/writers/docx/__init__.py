"""A timeline as a Word document."""

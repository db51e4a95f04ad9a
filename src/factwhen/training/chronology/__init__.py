"""Training what a timeline has learned: its words' vectors, its mentions' weights, and which pairs are one event."""

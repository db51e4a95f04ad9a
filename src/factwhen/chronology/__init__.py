"""Choosing events, and putting them in order."""

"""Choosing each event's date."""

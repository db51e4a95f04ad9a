"""Formats that are both read and written: a result as JSON, and the two XML formats of the FacTA task."""

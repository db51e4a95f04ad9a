"""Who did what, and who says so: each event's status, source, participants and statement."""

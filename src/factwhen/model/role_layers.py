"""The names of the layers that say who took part in an event, who tells of it, and what a reader makes of it."""

PARTICIPANTS = "participants"
SOURCE = "source"
STATUS = "status"
STATEMENT = "statement"

"""The layers that the role labeller gives. Each name is also that of an event's field."""

ROLE_LAYERS = PARTICIPANTS, SOURCE, STATUS, STATEMENT = "participants", "source", "status", "statement"

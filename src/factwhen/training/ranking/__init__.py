"""Training the ranker, on the states of an encoder that stays as it is."""

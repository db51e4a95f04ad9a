"""Training the role labeller."""

"""Training the fern detector."""

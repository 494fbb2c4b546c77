"""Training and measuring the fern detector."""

"""Training a fern cascade for landmarks."""

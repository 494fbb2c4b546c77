"""Training an Active Shape Model."""

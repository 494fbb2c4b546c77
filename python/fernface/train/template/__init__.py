"""Learning the 3-D head template."""

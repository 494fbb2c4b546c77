"""Training the area-filter detector (Naruniec 2014)."""

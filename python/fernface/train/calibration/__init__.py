"""Measuring an embedder's scores for strangers."""

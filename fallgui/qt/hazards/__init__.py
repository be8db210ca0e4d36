"""Saved hazards: their buttons and their dialog."""

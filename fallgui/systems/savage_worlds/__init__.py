"""Savage Worlds Adventure Edition."""

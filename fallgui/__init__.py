"""Falling damage, ramming and firearms for game masters."""

__version__ = "1.7.0"

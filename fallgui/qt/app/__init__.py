"""Starts the application and opens the first window."""

"""Reads creatures from spreadsheets and from other tools' files."""

"""Runs a GM's own falling rule as a system like any other."""

"""The exact odds of a rule, from every way that its dice can fall."""

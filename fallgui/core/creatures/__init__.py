"""A creature as a game knows it, and what a blow does to it."""

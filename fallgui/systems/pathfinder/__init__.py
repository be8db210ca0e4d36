"""D&D 3.5 and both editions of Pathfinder."""

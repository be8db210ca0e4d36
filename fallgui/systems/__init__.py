"""The rule systems: a folder for each family of games, and a module for each system."""

"""Rules that belong to no one game: real physics, and firearms."""

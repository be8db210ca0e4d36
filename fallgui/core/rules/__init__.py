"""What a rule system and a game are made of."""

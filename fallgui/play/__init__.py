"""What is set up now, and a roll from its start to Apply. It knows nothing of Qt."""

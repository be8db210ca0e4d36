"""What is set up now. It holds no command of the GM's."""

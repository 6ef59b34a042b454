"""What is said to the game: the session, its modes, commands, settings and vocabulary."""

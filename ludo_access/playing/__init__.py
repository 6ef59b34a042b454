"""The open games: their saving, their history, and one file for each kind of play."""

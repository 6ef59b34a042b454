"""Functions that narrate a session's opening, turns and ending. None changes the game."""

"""The game in hand: its saving, its history, and one file for each kind of play."""

"""The kinds of play. Each is the ordinary game, with what it does differently."""

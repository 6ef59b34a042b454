"""How the game is spoken to: keys, the append-only line, and piped play."""

"""Commands, keys, the append-only prompt, piped play and the tutorial."""

"""The one local file: games, stats and settings."""

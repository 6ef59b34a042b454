"""Tells play as it happens: turns, choices, their sounds, and the story."""

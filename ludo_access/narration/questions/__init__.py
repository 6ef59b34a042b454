"""Answers questions about the position and the rules."""

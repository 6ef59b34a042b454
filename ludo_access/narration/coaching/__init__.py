"""Puts the coach's judgments into words."""

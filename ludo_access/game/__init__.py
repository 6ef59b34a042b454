"""A table in play: seats, dice, the record and undo."""

"""A table in play: seats, dice, the record, undo and autoroll."""

"""A typed line into a command and its arguments. It knows no game."""

"""The link to other copies of the game, and its messages. It knows no conversation."""

"""Trains the value model. Needs numba; playing never imports this."""

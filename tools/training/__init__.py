"""Trains the value networks. Needs numba."""

"""The computer levels, the value model, and simulation."""

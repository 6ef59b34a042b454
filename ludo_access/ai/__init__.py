"""The computer levels, the value model, the facts behind the coach, and simulation."""

"""The front ends: keys, the text view, the board view, and piped play."""

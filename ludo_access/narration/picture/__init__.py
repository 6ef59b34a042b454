"""The board for the eye: where each square lies, and what there is to draw."""

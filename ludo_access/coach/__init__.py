"""The coach's judgments, as plain data. No wording."""

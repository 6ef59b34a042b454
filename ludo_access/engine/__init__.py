"""The rules of Ludo. Pure: no input, output, language or randomness."""

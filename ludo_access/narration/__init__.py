"""Turns events and questions into sentences, by language and verbosity."""

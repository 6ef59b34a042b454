"""Tells plain text from the characters that a terminal or a voice would obey or choke on."""

import unicodedata


def is_text(character: str) -> bool:
    reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return not reorders and unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")


def tidied(text: str) -> str:
    """A name or a message on one line, with single spaces and nothing but text."""
    return " ".join("".join(each if is_text(each) else " " for each in text).split())

"""The words that can be typed, as the commands declare them."""

from os.path import commonprefix
from typing import NamedTuple

from ludo_access.dialog.commands import COMMANDS
from ludo_access.reading.vocabulary import as_heard, find, folded, languages_for, spellings


class Completions(NamedTuple):
    addition: str  # What Tab can add to the typed text.
    matches: list[str]  # Every word that it could become.


def _candidates(words: list[str]) -> list[str]:
    if not words:
        return [*COMMANDS]
    message = find(words[0], COMMANDS)
    return [*COMMANDS[message].next_words(words[1:])] if message else []


def _fitting(typed: str) -> dict[str, str]:
    """Each spelling that the last word could become, and the taught spelling of the same word."""
    *before, begun = folded(typed).lstrip(" /").split(" ")
    found = {}
    for message in _candidates([word for word in before if word]):
        for language in languages_for(begun):
            offered = spellings(message, language)
            if begun.isascii():
                # Letters lead to the taught spelling. Kana lead to a reading, as Tab can only add.
                offered = offered[:1]
            fitting = [each for each in offered if as_heard(each).startswith(as_heard(begun))]
            if fitting:
                found[fitting[0]] = offered[0]
    return dict(sorted(found.items()))


def completions(typed: str) -> Completions:
    matches = list(_fitting(typed))
    if not matches:
        return Completions("", [])
    begun = folded(typed).lstrip(" /").split(" ")[-1]
    shared = commonprefix([as_heard(each) for each in matches])
    return Completions(matches[0][len(begun) : len(shared)], matches)


def as_taught(typed: str) -> list[str]:
    """The matches, spelled to be read out. A run of bare readings is heard as one word."""
    return list(dict.fromkeys(_fitting(typed).values()))

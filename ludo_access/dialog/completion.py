"""The words that can be typed, as the commands declare them."""

from functools import cache
from os.path import commonprefix

from ludo_access.dialog.commands import COMMANDS
from ludo_access.reading.vocabulary import as_heard, find, folded, languages_for, meaning, spellings


@cache
def every_word() -> tuple[str, ...]:
    found = dict.fromkeys(COMMANDS)
    for command in COMMANDS.values():
        for word in command.next_words([]):
            found |= dict.fromkeys((word, *command.next_words([meaning(word)])))
    return tuple(found)


def _candidates(words: list[str]) -> list[str]:
    if not words:
        return [*COMMANDS]
    message = find(words[0], COMMANDS)
    return [*COMMANDS[message].next_words(words[1:])] if message else []


def completions(typed: str) -> tuple[str, list[str]]:
    """What Tab can add to the typed text, and every word that it could become."""
    *before, partial = folded(typed).lstrip(" /").split(" ")
    found = set()
    for message in _candidates([word for word in before if word]):
        for language in languages_for(partial):
            # Letters lead to the taught spelling. Kana lead to its reading, as Tab can only add.
            offered = spellings(message, language)[: 1 if partial.isascii() else None]
            found.update([s for s in offered if as_heard(s).startswith(as_heard(partial))][:1])
    matches = sorted(found)
    shared = commonprefix([as_heard(each) for each in matches])
    return matches[0][len(partial) : len(shared)] if matches else "", matches

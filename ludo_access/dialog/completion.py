"""The words that can be typed, as the commands declare them."""

from functools import cache
from os.path import commonprefix

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.vocabulary import as_heard, find, folded, meaning, spellings
from ludo_access.narration.language import current_language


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
    matches = sorted(
        {
            spelling
            for message in _candidates([word for word in before if word])
            for language in ("en", current_language())
            for spelling in spellings(message, language)[:1]
            if as_heard(spelling).startswith(as_heard(partial))
        }
    )
    return commonprefix(matches)[len(partial) :], matches

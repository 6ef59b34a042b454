"""The word that was probably meant."""

from collections.abc import Iterable
from os.path import commonprefix

from ludo_access.language import SOURCE, current_language
from ludo_access.reading.vocabulary import as_heard, spellings

_CLOSE = 0.75  # Of the letters.
_SHORTEST_SLIPPED = 4  # In a shorter word, one other letter makes another word.


def nearest(word: str, messages: Iterable[str]) -> str | None:
    """The message that has a spelling most like this word, if any is near."""
    from difflib import get_close_matches

    known = _by_spelling(messages)
    for spelling, message in known.items():
        if is_one_slip(as_heard(word), spelling):
            return message
    matches = get_close_matches(as_heard(word), known, n=1, cutoff=_CLOSE)
    return known[matches[0]] if matches else None


def one_slip_from(word: str, messages: Iterable[str]) -> str | None:
    known = _by_spelling(messages)
    return next((known[each] for each in known if is_one_slip(as_heard(word), each)), None)


def is_one_slip(typed: str, meant: str) -> bool:
    """One letter wrong, missing or added, or two of them swapped."""
    if len(meant) < _SHORTEST_SLIPPED or typed == meant:
        return False
    same = len(commonprefix([typed, meant]))
    typed, meant = typed[same:], meant[same:]
    is_swap = typed[:2] == meant[:2][::-1] and typed[2:] == meant[2:]
    return is_swap or typed[1:] == meant[1:] or typed[1:] == meant or typed == meant[1:]


def _by_spelling(messages: Iterable[str]) -> dict[str, str]:
    return {
        as_heard(spelling): message
        for message in messages
        for language in (SOURCE, current_language())
        for spelling in spellings(message, language)
        if len(spelling) > 1
    }

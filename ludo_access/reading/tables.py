"""Reads the words that ask for a table: players, seats, a level, pieces and house rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ludo_access.engine.board import PIECES
from ludo_access.game.table import Seats
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import quoted
from ludo_access.narration.names import ME
from ludo_access.reading.arguments import Arguments
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import COMMAS, seats_of
from ludo_access.reading.vocabulary import (
    LEVEL_WORDS,
    PIECE,
    RULE_WORDS,
    Word,
    as_typed,
    find,
    is_number,
    meaning,
    nearest,
    number_in,
)

STANDARD_RULES, QUICK = mark("typed: standard"), mark("typed: quick")


@dataclass
class Wish:
    """What is asked of a new game. The rest is taken over from the last table."""

    is_quick: bool = False
    is_standard: bool = False
    pieces: int | None = None
    rules: list[str] = field(default_factory=list)
    level: str | None = None
    numbers: list[str] = field(default_factory=list)  # Players, then humans.
    seats: Seats = ()


def read_wish(arguments: Arguments, known: list[str]) -> Wish:
    has_commas = any(comma in arguments.as_typed for comma in COMMAS)
    named, options = _split_seats(known, arguments.words, has_commas)
    if len(named) == 1:  # The commas were not between seats.
        named, options = _split_seats(known, arguments.words, has_commas=False)
    if not _names_seats(named, options):
        return _read_options(arguments.words)
    seats = seats_of(named, known)
    wish = _read_options(options)
    wish.seats = seats
    return wish


def _read_options(words: Sequence[str]) -> Wish:
    wish, rest = Wish(), list(words)
    while rest:
        word = rest.pop(0)
        if is_number(word):
            wish.numbers.append(word)
        elif find(word, [PIECE]):
            wish.pieces = _take_pieces(rest, wish.numbers)
        elif find(word, [QUICK]):
            wish.is_quick = True
        elif find(word, [STANDARD_RULES]):
            wish.is_standard = True
        elif level := find(word, LEVEL_WORDS):
            wish.level = meaning(level)
        elif rule := find(word, RULE_WORDS):
            wish.rules.append(rule)
        else:
            raise _no_option(word)
    if len(wish.numbers) > 2:
        raise Refusal(tr("Give two numbers at most: players, then humans."))
    return wish


def _take_pieces(words_after: list[str], numbers_before: list[str]) -> int:
    """Both "pieces 2" and "2 pieces" are natural."""
    if words_after and is_number(words_after[0]):
        count = words_after.pop(0)
    elif numbers_before:
        count = numbers_before.pop()
    else:
        raise Refusal(tr("Say how many pieces, as in new 2 1 pieces 2."))
    return number_in(count, range(1, PIECES + 1))


def _no_option(word: str) -> Refusal:
    cause = tr("{word} is not a number, a level or a house rule. Type help new.", word=quoted(word))
    if guess := nearest(word, [*RULE_WORDS, *LEVEL_WORDS, STANDARD_RULES, QUICK]):
        return Refusal(cause, tr("Did you mean {guess}?", guess=guess))
    return Refusal(cause)


def _is_option(word: str) -> bool:
    return is_number(word) or bool(find(word, (*RULE_WORDS, PIECE, STANDARD_RULES, QUICK)))


def _known_at(word: Word, known: list[str]) -> tuple[str, int] | None:
    """A known name that this word is part of, and where it ends: "The Boss" is read whole."""
    for name in sorted(known, key=len, reverse=True):
        for found in re.finditer(rf"(?<![^\s{COMMAS}]){re.escape(name)}(?!\w)", word.line, re.I):
            if 0 < found.start() <= word.start < found.end():
                return name, found.end()
    return None


def _split_seats(
    known: list[str], words: Sequence[Word], has_commas: bool
) -> tuple[list[str], list[str]]:
    """The seats as typed, and the other words. Commas keep a new name of several words whole."""
    seats: list[str] = []
    options: list[str] = []
    end, is_open = 0, False
    for word in (each for each in words if each.start >= end):
        gap, end = word.line[end : word.start], word.end
        is_name = not (_is_option(word) or find(word, (*LEVEL_WORDS, ME)))
        if is_open and (not gap or (is_name and has_commas and gap.isspace())):
            seats[-1] += gap + as_typed(word)
        elif found := _known_at(word, known):
            seats.append(found[0])
            end, is_open = found[1], has_commas
        elif _is_option(word):
            options.append(word)
            is_open = False
        else:
            seats.append(as_typed(word))
            is_open = is_name
    return seats, options


def _names_seats(seats: list[str], options: list[str]) -> bool:
    """A lone word is a level or a slip, and so is any word beside a count of players."""
    counts = sum(map(is_number, options)) - sum(bool(find(word, [PIECE])) for word in options)
    return len(seats) > 1 and counts <= 0

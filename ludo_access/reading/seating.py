"""Reads who sits where, and refuses a name that would mislead."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from ludo_access.engine.board import TABLES
from ludo_access.game.people import NAME_LIMIT, key_of, without_case
from ludo_access.game.table import Seat, Seats
from ludo_access.game.text import tidied
from ludo_access.language import as_read, as_written, languages, tr, with_whole_reading
from ludo_access.narration.announcement import quoted
from ludo_access.narration.cast import ME, why_misleading
from ludo_access.reading.key_words import FILLERS, optional_words
from ludo_access.reading.normalized import COMMAS, MARKS, normalized_text
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import (
    LEVEL_WORDS,
    RIVAL_WORDS,
    find_exact,
    languages_for,
    meaning,
)

_SENTENCE_MARKS = ".?!¿¡。．？！"


def without_chatter(line: str) -> str:
    """A name as dictation types it, without its "please" and its period. Initials keep theirs."""
    fillers = optional_words(FILLERS, languages_for(line))
    parts = re.split(f"[{COMMAS}]", line)
    name = ",".join(part for part in parts if normalized_text(part) not in fillers).strip() or line
    ends_in_an_initial = re.search(r"(^|[ .])[^\W\d]\.$", name)
    return name if ends_in_an_initial else name.strip(f" {_SENTENCE_MARKS}") or name


def known_as(typed: str, known: Sequence[str]) -> str | None:
    """Return the known person that a typed name is. This is the rule for seating anyone.

    The name must be spelled as theirs is, or as its written or its spoken part is, as in
    和子（かずこ）. Case, width and the marks at its ends do not matter. Accents and kana do:
    Jose is not José, and さくら is not サクラ.
    """
    for comparable, part in product((without_case, _without_end_marks), (str, as_written, as_read)):
        for name in known:
            if comparable(part(name)) == comparable(typed):
                return name
    return None


def _without_end_marks(name: str) -> str:
    """A typed line cannot tell a name's own marks, as in J. R., from those of the sentence."""
    return without_case(name).strip(f" {MARKS}'’") or name


def checked_name(typed: str, known: Iterable[str]) -> str:
    """Validate a name. Return it as it is already known, or else as it was typed."""
    name = with_whole_reading(tidied(typed))
    if not key_of(name):
        raise Refusal(tr("A name needs a character that can be seen and heard."))
    if len(name) > NAME_LIMIT or {*name} & {*COMMAS} or key_of(name).isdecimal():
        text = tr(
            "A name has at most {limit} characters, no comma, and is no number.", limit=NAME_LIMIT
        )
        raise Refusal(text)
    if reason := why_misleading(as_read(name), languages()):
        raise Refusal(tr(reason, name=quoted(name)), tr("Choose another name."))
    known = list(known)
    if same := known_as(name, known):
        return same
    for other in known:
        if without_case(other) == without_case(as_written(name)):
            text = tr("Someone is already called {name}.", name=quoted(other))
            raise Refusal(text, tr("To give a name its reading, type rename."))
        if key_of(other) == key_of(name):
            text = tr("That name differs from {name} only invisibly.", name=quoted(other))
            raise Refusal(text, tr("Choose another name."))
    return name


def seats_of(words: Sequence[str], known: Sequence[str], rivals_too: bool = False) -> Seats:
    """Read seats: a level is a computer, `me` the unnamed human, and anything else a person.

    So is a rival's name, unless rivals can be seated and no person has it.
    """
    if len(words) not in TABLES:
        raise Refusal(tr("Name 2, 3 or 4 seats, as in Ann, expert, Ben, easy."))
    seats: list[Seat] = []
    for word in map(tidied, words):
        names = [seat.name for seat in seats if seat.name]
        if level := find_exact(word, LEVEL_WORDS):
            seats.append(Seat(meaning(level)))
        elif rivals_too and word not in known and (rival := find_exact(word, RIVAL_WORDS)):
            seats.append(Seat(meaning(rival)))
        elif find_exact(word, [ME]):
            seats.append(Seat())
        elif (name := checked_name(word, [*names, *known])) in names:
            raise Refusal(tr("Two humans have the same name. Give each their own."))
        else:
            seats.append(Seat(name=name))
    if not any(seat.is_local for seat in seats):
        raise Refusal(tr("At least one seat needs a human: a name, or me."))
    return tuple(seats)


def seated_with(humans: Seats, rivals: Sequence[str], players: int, level: str) -> Seats:
    """The humans, then the rivals, and then computers of that level in any seats that are left."""
    free = players - len(humans) - len(rivals)
    if free < 0:
        raise Refusal(tr("There are not enough seats for so many rivals."))
    return (*humans, *map(Seat, rivals), *[Seat(level)] * free)

"""Finds the seat that a color, a rival or a person's name stands for."""

from collections.abc import Sequence

from ludo_access.dialog.context import Context
from ludo_access.language import one_of, parts_of
from ludo_access.reading import vocabulary
from ludo_access.reading.arguments import ArgumentSpec
from ludo_access.reading.seating import known_as
from ludo_access.reading.vocabulary import COLOR_WORDS, RIVAL_WORDS, as_heard, find, find_exact

A_PLAYER = ArgumentSpec(most=1, known_words=lambda: (*COLOR_WORDS, *RIVAL_WORDS), names=True)


def _named(context: Context, words: Sequence[str]) -> int | None:
    """Return the seat of the person with this name, or of the only one who sounds like it."""
    names = [seat.name for seat in context.game.seats]
    if name := known_as(" ".join(words), names):
        return names.index(name)
    sounds = ["".join(as_heard(name).split()) for name in names]
    wanted = "".join(as_heard("".join(words)).split())
    return sounds.index(wanted) if sounds.count(wanted) == 1 else None


def seats_by_part(context: Context) -> dict[str, int]:
    """Each seat, by the parts of its name that no other name at the table has."""
    parts = [set(map(as_heard, parts_of(seat.name))) for seat in context.game.seats]
    return {
        part: seat
        for seat, own in enumerate(parts)
        for part in own
        if sum(part in each for each in parts) == 1
    }


def seat_called(context: Context, seat: int) -> str:
    """A seat's name or color. It is never "you", even when only one human is left."""
    return context.cast._replace(local_seats=(), partners=()).who(seat)


def seat_named(context: Context, words: Sequence[str]) -> int:
    """The seat that a color or a human's name stands for; with no words, the asker's."""
    if not words:
        return context.viewer
    colors, levels = context.cast.colors, [seat.level for seat in context.game.seats]
    rival = find_exact(" ".join(words), RIVAL_WORDS)
    if rival and _named(context, words) is None and vocabulary.meaning(rival) in levels:
        return levels.index(vocabulary.meaning(rival))
    # A name outranks a color that only sounds like it.
    search = find if _named(context, words) is None else vocabulary.find_exact
    message = search(" ".join(words), vocabulary.COLOR_WORDS)
    if message and vocabulary.meaning(message) in colors:
        return colors.index(vocabulary.meaning(message))
    if (seat := _named(context, words)) is not None:
        return seat
    if (seat := seats_by_part(context).get(as_heard(" ".join(words)))) is not None:
        return seat
    in_play = (seat_called(context, each) for each in range(len(colors)))
    raise vocabulary.not_among(" ".join(words), one_of(in_play))

"""Finds the seat that a color, a rival or a person's name stands for."""

from collections.abc import Sequence

from ludo_access.dialog.context import Context
from ludo_access.language import one_of
from ludo_access.reading import vocabulary
from ludo_access.reading.arguments import ArgumentSpec
from ludo_access.reading.vocabulary import COLOR_WORDS, RIVAL_WORDS, as_heard, find, find_exact

A_PLAYER = ArgumentSpec(most=1, known_words=lambda: (*COLOR_WORDS, *RIVAL_WORDS), names=True)


def _named(context: Context, words: Sequence[str]) -> int | None:
    names = ["".join(as_heard(seat.name).split()) for seat in context.game.seats]
    wanted = "".join(as_heard("".join(words)).split())
    return names.index(wanted) if wanted in names else None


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
    in_play = map(context.cast.color, range(len(colors)))
    raise vocabulary.not_among(" ".join(words), one_of(in_play))

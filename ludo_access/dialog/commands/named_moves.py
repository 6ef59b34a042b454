"""Moves that are named by what they do, and not by their piece."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ludo_access.coach.options import Landing, MoveOption, options
from ludo_access.engine.board import GOAL, STARS, YARD
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game
from ludo_access.language import mark

_ESCAPES = (Landing.ESCAPES, Landing.ESCAPES_TO_SAFETY)
_SHELTERS = (Landing.LANDS_SAFE, Landing.STAYS_SAFE, Landing.ESCAPES_TO_SAFETY, Landing.TURNS_HOME)
_Options = Sequence[MoveOption]


class Effect(NamedTuple):
    key_words: str  # Of a plain order.
    among: Callable[[_Options], _Options]

    def moves(self, game: Game) -> list[Move]:
        return [each.move for each in self.among(options(*game.pending))] if game.pending else []


def _safe(found: _Options) -> _Options:
    """An entry or a goal is safe too, but people have other words for those."""
    sheltered = [each for each in found if each.shelter in _SHELTERS]
    plain = [each for each in sheltered if each.move.origin != YARD and each.move.to != GOAL]
    return plain or sheltered or [each for each in found if not each.hunters]


def _on_the_board(found: _Options) -> _Options:
    """From the back to the front."""
    out = (each for each in found if each.move.origin != YARD)
    return sorted(out, key=lambda each: each.move.origin)


# By a plain order for each.
EFFECTS = {
    "capture it": Effect(
        mark("key words: capture | take him/her, (it | him | her | one | piece | that)"),
        lambda found: [each for each in found if each.move.captures],
    ),
    "reach the goal": Effect(
        mark("key words: goal, (reach | go/move to | put/get it in/into | into | to)"),
        lambda found: [each for each in found if each.move.to == GOAL],
    ),
    "enter": Effect(
        mark(
            "key words: enter | new piece/token/pawn | another piece, bring | get | take | move "
            "| put + out + one | piece | token | pawn | another, (a | an | new | one | "
            "of/from the yard | move | play)"
        ),
        lambda found: [each for each in found if each.move.origin == YARD],
    ),
    "the safe one": Effect(
        mark("key words: safe one | to safety, (move | go | put/move it)"),
        _safe,
    ),
    "to the star": Effect(
        mark("key words: to/on/onto the star, (move | go | put/move it)"),
        lambda found: [each for each in found if each.move.to in STARS],
    ),
    "run away": Effect(
        mark("key words: escape | run away"),
        lambda found: [each for each in found if each.shelter in _ESCAPES],
    ),
    "the front one": Effect(
        mark("key words: front/lead/leading one/piece, (move)"),
        lambda found: _on_the_board(found)[-1:],
    ),
    "the back one": Effect(
        mark("key words: back/rear one/piece, (move)"), lambda found: _on_the_board(found)[:1]
    ),
}

"""Moves that are named by what they do, and not by their piece."""

from collections.abc import Callable, Sequence

from ludo_access.coach.options import ESCAPES, Landing, MoveOption, options
from ludo_access.engine.board import GOAL, STARS, YARD
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game

_SHELTERS = (Landing.LANDS_SAFE, Landing.STAYS_SAFE, Landing.ESCAPES_TO_SAFETY, Landing.TURNS_HOME)
_Options = Sequence[MoveOption]


def _safe(found: _Options) -> _Options:
    """An entry or a goal is safe too, but people have other words for those."""
    sheltered = [each for each in found if each.shelter in _SHELTERS]
    plain = [each for each in sheltered if each.move.origin != YARD and each.move.to != GOAL]
    return plain or sheltered or [each for each in found if not each.hunters]


def _on_the_board(found: _Options) -> _Options:
    """From the back to the front."""
    out = (each for each in found if each.move.origin != YARD)
    return sorted(out, key=lambda each: each.move.origin)


# By a plain order for each, which is also the name of its key words.
EFFECTS: dict[str, Callable[[_Options], _Options]] = {
    "capture it": lambda found: [each for each in found if each.move.captures],
    "reach the goal": lambda found: [each for each in found if each.move.to == GOAL],
    "enter": lambda found: [each for each in found if each.move.origin == YARD],
    "the safe one": _safe,
    "to the star": lambda found: [each for each in found if each.move.to in STARS],
    "run away": lambda found: [each for each in found if each.shelter in ESCAPES],
    "the front one": lambda found: _on_the_board(found)[-1:],
    "the back one": lambda found: _on_the_board(found)[:1],
}


def moves_with_effect(name: str, game: Game) -> list[Move]:
    return [each.move for each in EFFECTS[name](options(*game.pending))] if game.pending else []

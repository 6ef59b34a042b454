"""The computers: three levels and five rivals. None of them sees a future roll."""

from collections.abc import Callable
from math import floor
from random import Random
from typing import NamedTuple

from ludo_access.ai import classic, rivals
from ludo_access.engine.errors import mark
from ludo_access.engine.moves import Move, distinct, legal_moves
from ludo_access.engine.position import Position

DEFAULT_LEVEL = "classic"
# How often easy sees what classic sees. Tuned to win about 30% against classic.
EASY_ATTENTION = 0.64

Chooser = Callable[[Position, int, list[Move], Random], Move]
# Why a computer made this move with this roll, as messages for the catalogs.
Explainer = Callable[[Position, int, Move], tuple[str, ...]]


def _random(_position: Position, _roll: int, moves: list[Move], rng: Random) -> Move:
    return moves[floor(rng.random() * len(moves))]


def _easy(position: Position, roll: int, moves: list[Move], rng: Random) -> Move:
    """Choose as a beginner does, who often misses what is going on and just moves a piece."""
    chooser = _classic if rng.random() < EASY_ATTENTION else _random
    return chooser(position, roll, moves, rng)


def _classic(position: Position, roll: int, moves: list[Move], _rng: Random) -> Move:
    return classic.choose(position, roll, moves)


def _expert(position: Position, roll: int, moves: list[Move], _rng: Random) -> Move:
    from ludo_access.ai import expert  # numpy loads only when it is needed.

    options = distinct(moves)
    if len(options) == 1:
        return options[0]
    best, _chance = expert.ranked(position, roll, options)[0]
    return best


def _explain_easy(position: Position, roll: int, move: Move) -> tuple[str, ...]:
    if classic.choose(position, roll, legal_moves(position, roll)).origin != move.origin:
        return (mark("Easy sometimes moves without looking, as it did here."),)
    return (mark("Easy played as classic would."), *classic.explain(position, roll, move))


def _always(*messages: str) -> Explainer:
    return lambda _position, _roll, _move: messages


class Level(NamedTuple):
    """One computer: its name, how it chooses, and how it explains itself."""

    name: str
    words: str  # What players may type for it.
    letter: str  # Marks its moves in a stored game. Random plays only in simulations, and has none.
    choose: Chooser
    explain: Explainer
    is_rival: bool = False
    rates_moves: bool = False  # Its explanation has a {reason}, which the coach fills in.


# Those that can be seated are weakest first, by their wins against classic.
LEVELS = {
    level.name: level
    for level in (
        Level(
            mark("puppy"),
            mark("typed: puppy"),
            "p",
            rivals.choose_for_puppy,
            rivals.explain_for_puppy,
            is_rival=True,
        ),
        Level(mark("easy"), mark("typed: easy"), "e", _easy, _explain_easy),
        Level(
            mark("hare"),
            mark("typed: hare"),
            "h",
            rivals.HARE.choose,
            rivals.HARE.explain,
            is_rival=True,
        ),
        Level(
            mark("tortoise"),
            mark("typed: tortoise"),
            "t",
            rivals.TORTOISE.choose,
            rivals.TORTOISE.explain,
            is_rival=True,
        ),
        Level(mark("classic"), mark("typed: classic"), "c", _classic, classic.explain),
        Level(
            mark("fox"),
            mark("typed: fox"),
            "f",
            rivals.FOX.choose,
            rivals.FOX.explain,
            is_rival=True,
        ),
        Level(
            mark("expert"),
            mark("typed: expert"),
            "x",
            _expert,
            _always(mark("The expert rated that best: {reason}.")),
            rates_moves=True,
        ),
        Level(
            mark("owl"),
            mark("typed: owl"),
            "o",
            _expert,
            _always(mark("The owl weighed every move, and rated that best: {reason}.")),
            is_rival=True,
            rates_moves=True,
        ),
        Level(mark("random"), mark("typed: random"), "", _random, _always()),
    )
}
BY_STRENGTH = tuple(name for name, level in LEVELS.items() if level.letter)
PLAYING_LEVELS = tuple(name for name in BY_STRENGTH if not LEVELS[name].is_rival)
RIVALS = tuple(name for name in BY_STRENGTH if LEVELS[name].is_rival)
SEATABLE = (*PLAYING_LEVELS, *RIVALS)
_UNSEEDED = Random()


def choose_move(
    position: Position, roll: int, level: str = DEFAULT_LEVEL, rng: Random | None = None
) -> Move | None:
    """A computer's move, or None when there is none. `easy`, `puppy` and `random` use `rng`."""
    if level not in LEVELS:
        raise ValueError(f"Unknown level {level!r}. The levels are {', '.join(LEVELS)}.")
    moves = legal_moves(position, roll)
    if not moves:
        return None
    if len(distinct(moves)) == 1:
        return moves[0]
    return LEVELS[level].choose(position, roll, moves, rng or _UNSEEDED)


def win_chances(position: Position) -> dict[str, float]:
    """Each color's chance to win, before the roll, if all play like the expert."""
    from ludo_access.ai import expert

    return dict(zip(position.colors, expert.chances([position])[0], strict=True))

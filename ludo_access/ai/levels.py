"""The computer levels. None of them sees a future roll."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ludo_access.ai import classic
from ludo_access.engine.errors import mark
from ludo_access.engine.moves import Move, distinct, legal_moves
from ludo_access.engine.position import Position

DEFAULT_LEVEL = "classic"
# How often easy sees what classic sees. Tuned to win about 30% against classic.
EASY_ATTENTION = 0.64

Chooser = Callable[[Position, int, list[Move], Random], Move]


def _random(_position: Position, _roll: int, moves: list[Move], rng: Random) -> Move:
    return moves[int(rng.random() * len(moves))]


def _easy(position: Position, roll: int, moves: list[Move], rng: Random) -> Move:
    """A beginner: often misses what is going on, and just moves a piece."""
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


class Level(NamedTuple):
    name: str
    words: str  # What players may type for it.
    letter: str  # Marks its moves in a stored game. Random plays only in simulations, and has none.
    choose: Chooser


LEVELS = {
    level.name: level
    for level in (
        Level(mark("easy"), mark("typed: easy"), "e", _easy),
        Level(mark("classic"), mark("typed: classic"), "c", _classic),
        Level(mark("expert"), mark("typed: expert"), "x", _expert),
        Level(mark("random"), mark("typed: random"), "", _random),
    )
}
PLAYING_LEVELS = tuple(name for name, level in LEVELS.items() if level.letter)  # Easiest first.
_UNSEEDED = Random()


def choose_move(
    position: Position, roll: int, level: str = DEFAULT_LEVEL, rng: Random | None = None
) -> Move | None:
    """The move that a level makes, or None when there is none. `easy` and `random` use `rng`."""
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

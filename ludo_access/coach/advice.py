"""Which move is best, whether one is costly, and what to compare it with."""

from typing import NamedTuple

from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import Move, distinct, moves_for
from ludo_access.engine.position import Position

# Shares of the chance to win.
HARDLY_MATTERS = 0.005
TUTOR_OBJECTS = 0.03


class Comparison(NamedTuple):
    """Two moves, and the mover's chance to win after each."""

    better: Move
    other: Move
    chance: float
    other_chance: float

    @property
    def gap(self) -> float:
        return self.chance - self.other_chance


def ranked(position: Position, roll: int) -> list[tuple[Move, float]]:
    """The moves for a roll with the mover's chance after each, best first."""
    from ludo_access.ai import expert  # numpy loads only when it is needed.

    return expert.ranked(position, roll, distinct(moves_for(position, roll)))


def hint(position: Position, roll: int) -> list[Comparison]:
    """Compare the best move with each tempting one, or if there is none, with the next best."""
    (best, chance), *rest = ranked(position, roll)
    others = [Comparison(best, other, chance, its_chance) for other, its_chance in rest]
    tempting = [each for each in others if tempts(each.other)]
    return tempting or others[:1]


def tempts(move: Move) -> bool:
    """Whether a move looks good at first sight."""
    return bool(move.captures) or move.to == GOAL


def against_best(position: Position, roll: int, move: Move) -> Comparison:
    """Compare a move with the best one."""
    moves = ranked(position, roll)
    best, chance = moves[0]
    played = next(value for each, value in moves if each.origin == move.origin)
    return Comparison(best, move, chance, played)


def gap_between_moves(position: Position, roll: int, move: Move, other: Move) -> float:
    """How much more chance to win one move leaves than another."""
    chances = {each.origin: chance for each, chance in ranked(position, roll)}
    return chances[move.origin] - chances[other.origin]


def objection(position: Position, roll: int, move: Move) -> Comparison | None:
    """Compare a move with the best one, if it loses enough for the tutor to object."""
    found = against_best(position, roll, move)
    return found if found.gap >= TUTOR_OBJECTS else None


def runner_up(position: Position, roll: int, move: Move) -> Move:
    """The move to explain this one against: the best other that tempts, or the best other."""
    others = [each for each, _ in ranked(position, roll) if each.origin != move.origin]
    return next(filter(tempts, others), others[0])


def odds(position: Position, roll: int | None) -> list[float]:
    """Each seat's chance to win. With a roll already made, it is after the best move."""
    from ludo_access.ai import expert

    if roll:
        return expert.chances_by_roll([position])[0][roll - 1]
    return expert.chances([position])[0]

"""Which move is best, whether one is costly, and why the computer chose as it did."""

from dataclasses import dataclass

from ludo_access.ai import classic
from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import Move, distinct, moves_for
from ludo_access.engine.position import Position
from ludo_access.game.game import Play

# Shares of the chance to win.
HARDLY_MATTERS = 0.005
TUTOR_OBJECTS = 0.03


@dataclass(frozen=True)
class Comparison:
    better: Move
    other: Move
    gap: float


def ranked(position: Position, roll: int) -> list[tuple[Move, float]]:
    from ludo_access.ai import expert  # numpy loads only when it is needed.

    return expert.ranked(position, roll, distinct(moves_for(position, roll)))


def hint(position: Position, roll: int) -> list[Comparison]:
    """The best move against each that tempts, or with none of those, against the next best."""
    (best, chance), *rest = ranked(position, roll)
    others = [Comparison(best, other, chance - its_chance) for other, its_chance in rest]
    return [each for each in others if tempts(each.other)] or others[:1]


def tempts(move: Move) -> bool:
    return bool(move.captures) or move.to == GOAL


def against_best(position: Position, roll: int, move: Move) -> Comparison:
    moves = ranked(position, roll)
    best, chance = moves[0]
    played = next(value for each, value in moves if each.origin == move.origin)
    return Comparison(best, move, chance - played)


def objection(position: Position, roll: int, move: Move) -> Comparison | None:
    """Nothing, unless the move throws away much."""
    found = against_best(position, roll, move)
    return found if found.gap >= TUTOR_OBJECTS else None


def runner_up(position: Position, roll: int, move: Move) -> Move:
    others = [each for each, _ in ranked(position, roll) if each.origin != move.origin]
    return next(filter(tempts, others), others[0])


def classic_rank(play: Play) -> classic.Rank | None:
    """The rank by which classic would make this move, or None if it would make another."""
    assert play.move is not None
    if classic.choose(play.before, play.roll, play.options).origin != play.move.origin:
        return None
    return classic.merit(play.before, play.roll, play.move)[0]


def odds(position: Position, roll: int | None) -> list[float]:
    """By seat, and after the best move for a roll that is already made."""
    from ludo_access.ai import expert

    return (
        expert.chances_by_roll([position])[0][roll - 1] if roll else expert.chances([position])[0]
    )

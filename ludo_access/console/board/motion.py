"""The moments between two sights of a game: pieces walk, are sent home, and win."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ludo_access.engine.board import RING, START, YARD
from ludo_access.engine.moves import Piece
from ludo_access.game.game import Play
from ludo_access.narration.picture.board_state import BoardState

Steps = tuple[tuple[int, ...], ...]  # By seat, as in a position.
_ROUND_SECONDS = 1.0
_LONGEST_SECONDS = 3.0  # Of walking, however many rounds were played at once.
_SLOWEST_STEP = 0.09
_STEPS_FOR_A_ROLL = 2  # How long the die is shown before its piece sets off.
_BURST_SECONDS, _RETREAT_SECONDS, _RETREAT_HOPS = 0.3, 0.03, 12
_LAP_SECONDS = 1.5


class Moment(NamedTuple):
    steps: Steps
    seat: int
    roll: int | None
    plays: int  # How many of the game's plays have begun.
    seconds: float
    burst: Piece | None = None  # The piece that is being captured.
    lap: int = 0  # How many squares of the ring have the winner's color.


def moments(before: BoardState, after: BoardState) -> list[Moment]:
    """None, unless the second sight is the same game some plays later."""
    known = len(before.plays)
    plays = after.plays[known:]
    if not plays or after.plays[:known] != before.plays or plays[0].before != before.position:
        return []
    pace = _seconds_for_a_step(plays)
    found = [each for count, play in enumerate(plays, known + 1) for each in _of(play, count, pace)]
    if after.winners:
        end = Moment(after.position.steps, after.winners[0], plays[-1].roll, len(after.plays), 0)
        found += [end._replace(seconds=_LAP_SECONDS / RING, lap=lap) for lap in range(1, RING)]
    return found


def walked(origin: int, to: int) -> Sequence[int]:
    """The steps that a piece sets foot on."""
    return [START] if origin == YARD else range(origin + 1, to + 1)


def _seconds_for_a_step(plays: Sequence[Play]) -> float:
    steps = sum(len(walked(play.move.origin, play.move.to)) for play in plays if play.move)
    turns = len(list(groupby(plays, lambda play: play.before.seat)))
    rounds = max(turns / len(plays[0].before.steps), 1)
    seconds = min(rounds * _ROUND_SECONDS, _LONGEST_SECONDS)
    return min(seconds / (steps + _STEPS_FOR_A_ROLL * len(plays)), _SLOWEST_STEP)


def _of(play: Play, count: int, pace: float) -> Iterator[Moment]:
    seat, move = play.before.seat, play.move
    now = Moment(play.before.steps, seat, play.roll, count, pace)
    yield now._replace(seconds=_STEPS_FOR_A_ROLL * pace)
    if not move:
        return
    for step in walked(move.origin, move.to):
        now = now._replace(steps=_with(now.steps, seat, move.piece, step))
        yield now
    for victim in move.captures:
        yield now._replace(seconds=_BURST_SECONDS, burst=victim)
        stride = victim.step // _RETREAT_HOPS + 1
        for step in (*range(victim.step - stride, START - 1, -stride), YARD):
            now = now._replace(steps=_with(now.steps, victim.seat, victim.number, step))
            yield now._replace(seconds=_RETREAT_SECONDS)


def _with(steps: Steps, seat: int, number: int, step: int) -> Steps:
    own = list(steps[seat])
    own[number - 1] = step
    return (*steps[:seat], tuple(own), *steps[seat + 1 :])

"""The habits of the puppy, hare, tortoise and fox. Each choice comes with its own reason."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ludo_access.engine.board import FACES, GOAL, YARD, on_ring
from ludo_access.engine.errors import mark
from ludo_access.engine.moves import Move, after_move, distinct, moves_for, rivals_met
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of, threats_to

_HARES_RUNNERS = 2  # With one it wins about 17% against classic, and with all four about 42%.


class Option(NamedTuple):
    """A move, with the positions on either side of it."""

    before: Position
    move: Move
    after: Position


class Instinct(NamedTuple):
    liking: Callable[[Option], int]
    reason: str


@dataclass(frozen=True)
class Habit:
    """Instincts, strongest first. Each parts the moves that those before it liked equally."""

    instincts: tuple[Instinct, ...]

    def choose(self, position: Position, roll: int, moves: list[Move], _rng: Random) -> Move:
        options = _options(position, roll, moves)
        for instinct in self.instincts:
            options = _liked_most(instinct, options)
            if len(options) == 1:
                break
        return options[0].move

    def explain(self, position: Position, roll: int, _move: Move) -> tuple[str, ...]:
        """The reason of the strongest instinct that ruled out a move."""
        options = _options(position, roll, moves_for(position, roll))
        for instinct in self.instincts:
            if _liked_most(instinct, options) != options:
                return (instinct.reason,)
        return ()


def _options(position: Position, roll: int, moves: list[Move]) -> list[Option]:
    return [Option(position, move, after_move(position, roll, move)) for move in distinct(moves)]


def _liked_most(instinct: Instinct, options: list[Option]) -> list[Option]:
    likings = [instinct.liking(option) for option in options]
    most = max(likings)
    return [option for option, liking in zip(options, likings, strict=True) if liking == most]


def _captures(option: Option) -> int:
    """Steps that the victims lose, counting the one out of the yard."""
    return sum(victim.step - YARD for victim in option.move.captures)


def _enters(option: Option) -> bool:
    return option.move.origin == YARD


def _enters_a_runner(option: Option) -> bool:
    own = option.before.steps[option.before.seat]
    return _enters(option) and sum(YARD < step < GOAL for step in own) < _HARES_RUNNERS


def _leads(option: Option) -> int:
    return option.move.origin


def _avoids_danger(option: Option) -> int:
    """Minus the steps that its threatened pieces stand to lose."""
    own = pieces_of(option.after, option.before.seat)
    at_stake = [piece for piece in own if on_ring(piece.step) and threats_to(option.after, piece)]
    return -sum(piece.step - YARD for piece in at_stake)


def _shelters(option: Option) -> int:
    """How many of its pieces are out of the yard and cannot be captured where they stand."""
    own = option.after.steps[option.before.seat]
    return sum(step != YARD and option.after.is_safe(step) for step in own)


def _chases(option: Option) -> int:
    """How many faces would then bring one of its pieces onto a rival's square."""
    after, seat = option.after, option.before.seat
    meetings = rivals_met(after, seat)
    faces = set()
    for step in filter(on_ring, after.steps[seat]):
        for face in FACES:
            if any(theirs in after.steps[rival] for rival, theirs in meetings[step + face]):
                faces.add(face)
    return len(faces)


def wander(_position: Position, _roll: int, moves: list[Move], rng: Random) -> Move:
    """The puppy's choice: any move, but a capture only when there is nothing else."""
    options = distinct(moves)
    gentle = [move for move in options if not move.captures] or options
    return gentle[int(rng.random() * len(gentle))]


def explain_wandering(position: Position, roll: int, move: Move) -> tuple[str, ...]:
    if move.captures:
        return (mark("Every move was a capture, so the puppy had to."),)
    if any(other.captures for other in moves_for(position, roll)):
        return (mark("The puppy could have captured, but would rather play."),)
    return (mark("The puppy wanders: any piece will do."),)


HARE = Habit(
    (
        Instinct(_captures, mark("The hare captures whenever it can.")),
        Instinct(_enters_a_runner, mark("The hare likes to have two pieces running.")),
        Instinct(_leads, mark("The hare races its leading piece, whatever the danger.")),
    )
)
TORTOISE = Habit(
    (
        Instinct(_avoids_danger, mark("The tortoise left as little in danger as it could.")),
        Instinct(_shelters, mark("The tortoise keeps as many pieces in shelter as it can.")),
        Instinct(_captures, mark("The tortoise captures only when that is just as safe.")),
        Instinct(_leads, mark("No move was safer, so the tortoise plodded on with its leader.")),
    )
)
FOX = Habit(
    (
        Instinct(_captures, mark("The fox captures whenever it can.")),
        Instinct(_enters, mark("With nothing to capture, the fox brings out another hunter.")),
        Instinct(_chases, mark("The fox gives chase: that move keeps it closest on the trail.")),
        Instinct(_avoids_danger, mark("No move helped the chase, so the fox kept out of danger.")),
        Instinct(_leads, mark("No move helped the chase, so the fox moved its leader on.")),
    )
)

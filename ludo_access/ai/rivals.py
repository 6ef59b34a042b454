"""The habits of the puppy, hare, tortoise and fox. Each choice comes with its own reason."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ludo_access.engine.board import FACES, GOAL, YARD, on_ring
from ludo_access.engine.errors import mark
from ludo_access.engine.moves import Move, after_move, distinct, moves_for, rivals_met
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of, threats_to

# What the fox weighs, tuned against classic. A fox that chases at any cost is weak among four.
_PER_STEP_OF_PREY = 3
_PER_AMBUSH = 18
_WORTH_OF_ENTERING = 7


class Option(NamedTuple):
    """A move, with the positions on either side of it."""

    before: Position
    move: Move
    after: Position


class Instinct(NamedTuple):
    liking: Callable[[Option], int]
    reason: str


Rank = tuple[Instinct, ...]  # Instincts whose likings are added up.


class Habit:
    """Ranks, strongest first. Each parts the moves that those before it liked equally."""

    def __init__(self, *ranks: Rank) -> None:
        self._ranks = ranks

    def choose(self, position: Position, roll: int, moves: list[Move], _rng: Random) -> Move:
        options = _options(position, roll, moves)
        for rank in self._ranks:
            if len(options) > 1:
                options = _liked_most(rank, options)
        return options[0].move

    def explain(self, position: Position, roll: int, move: Move) -> tuple[str, ...]:
        """In the first rank that ruled out a move, the instinct that did most to rule it out."""
        chosen = Option(position, move, after_move(position, roll, move))
        options = _options(position, roll, moves_for(position, roll))
        for rank in self._ranks:
            kept = _liked_most(rank, options)
            if ruled_out := [option for option in options if option not in kept]:
                runner_up = _liked_most(rank, ruled_out)[0]
                decisive = max(rank, key=lambda each: each.liking(chosen) - each.liking(runner_up))
                return (decisive.reason,)
        return ()


def _options(position: Position, roll: int, moves: list[Move]) -> list[Option]:
    return [Option(position, move, after_move(position, roll, move)) for move in distinct(moves)]


def _liked_most(rank: Rank, options: list[Option]) -> list[Option]:
    likings = [sum(instinct.liking(option) for instinct in rank) for option in options]
    most = max(likings)
    return [option for option, liking in zip(options, likings, strict=True) if liking == most]


def _captures(option: Option) -> int:
    """Steps that the victims lose, counting the one out of the yard."""
    return sum(victim.step - YARD for victim in option.move.captures)


def _enters(option: Option) -> bool:
    return option.move.origin == YARD


def _enters_a_runner(option: Option) -> bool:
    """Running half its pieces puts the hare between the puppy and the tortoise at any table."""
    own = option.before.steps[option.before.seat]
    running = sum(YARD < step < GOAL for step in own)
    return _enters(option) and running < len(own) / 2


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
    """The worth of the rivals that stand in the open within a roll ahead of its pieces."""
    after, seat = option.after, option.before.seat
    meetings = rivals_met(after, seat)
    reached = {step + face for step in after.steps[seat] if on_ring(step) for face in FACES}
    prey = [
        theirs
        for step in reached
        for rival, theirs in meetings[step]
        if theirs in after.steps[rival] and not after.is_safe(theirs)
    ]
    return _PER_STEP_OF_PREY * sum(step - YARD for step in prey)


def _is_wary(option: Option) -> int:
    """Minus the worth of each of its pieces, once for every face that would capture it."""
    at_stake = 0
    for piece in pieces_of(option.after, option.before.seat):
        if on_ring(piece.step):
            faces = {threat.roll for threat in threats_to(option.after, piece)}
            at_stake += len(faces) * (piece.step + _WORTH_OF_ENTERING)
    return -at_stake


def _lies_in_wait(option: Option) -> int:
    """The worth of its pieces' safe squares on the ring, which rivals have to pass."""
    own = option.after.steps[option.before.seat]
    return _PER_AMBUSH * sum(on_ring(step) and option.after.is_safe(step) for step in own)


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
    (Instinct(_captures, mark("The hare captures whenever it can.")),),
    (Instinct(_enters_a_runner, mark("The hare likes to have two pieces running.")),),
    (Instinct(_leads, mark("The hare races its leading piece, whatever the danger.")),),
)
TORTOISE = Habit(
    (Instinct(_avoids_danger, mark("The tortoise left as little in danger as it could.")),),
    (Instinct(_shelters, mark("The tortoise keeps as many pieces in shelter as it can.")),),
    (Instinct(_captures, mark("The tortoise captures only when that is just as safe.")),),
    (Instinct(_leads, mark("No move was safer, so the tortoise took its foremost piece.")),),
)
FOX = Habit(
    (Instinct(_captures, mark("The fox captures whenever it can.")),),
    (Instinct(_enters, mark("The fox brings out another hunter when it can.")),),
    (
        Instinct(_chases, mark("The fox gives chase: it has prey within one roll.")),
        Instinct(_is_wary, mark("The fox would not be hunted itself, and took the smaller risk.")),
        Instinct(_lies_in_wait, mark("The fox lies in wait on safe squares.")),
    ),
    (Instinct(_leads, mark("No move was better for the hunt, so the fox took its foremost.")),),
)

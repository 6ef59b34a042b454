"""How the puppy, hare, tortoise and fox choose their moves, and the reasons that they give."""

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


class Candidate(NamedTuple):
    """A move to be scored, with the positions on either side of it."""

    before: Position
    move: Move
    after: Position


class Criterion(NamedTuple):
    """One thing that a rival looks for in a move, and what it says when that decides."""

    score: Callable[[Candidate], int]
    reason: str


Tier = tuple[Criterion, ...]  # Criteria whose scores are added up.


class Strategy:
    """Chooses a move by tiers of criteria. Each tier breaks the ties of those before it."""

    def __init__(self, *tiers: Tier) -> None:
        self._tiers = tiers

    def choose(self, position: Position, roll: int, moves: list[Move], _rng: Random) -> Move:
        candidates = _candidates(position, roll, moves)
        for tier in self._tiers:
            if len(candidates) > 1:
                candidates = _best(tier, candidates)
        return candidates[0].move

    def explain(self, position: Position, roll: int, move: Move) -> tuple[str, ...]:
        """The reason for a move: the criterion that did most in the first tier to rule any out."""
        chosen = Candidate(position, move, after_move(position, roll, move))
        candidates = _candidates(position, roll, moves_for(position, roll))
        for tier in self._tiers:
            kept = _best(tier, candidates)
            if ruled_out := [each for each in candidates if each not in kept]:
                runner_up = _best(tier, ruled_out)[0]
                decisive = max(tier, key=lambda each: each.score(chosen) - each.score(runner_up))
                return (decisive.reason,)
        return ()


def _candidates(position: Position, roll: int, moves: list[Move]) -> list[Candidate]:
    return [Candidate(position, move, after_move(position, roll, move)) for move in distinct(moves)]


def _best(tier: Tier, candidates: list[Candidate]) -> list[Candidate]:
    scores = [sum(criterion.score(each) for criterion in tier) for each in candidates]
    highest = max(scores)
    return [each for each, score in zip(candidates, scores, strict=True) if score == highest]


def _captures(candidate: Candidate) -> int:
    """Steps that the victims lose, counting the one out of the yard."""
    return sum(victim.step - YARD for victim in candidate.move.captures)


def _enters(candidate: Candidate) -> int:
    return 1 if candidate.move.origin == YARD else 0


def _enters_a_runner(candidate: Candidate) -> int:
    own = candidate.before.steps[candidate.before.seat]
    running = [step for step in own if YARD < step < GOAL]
    # Running half its pieces puts the hare between the puppy and the tortoise at any table.
    return _enters(candidate) if len(running) < len(own) / 2 else 0


def _leads(candidate: Candidate) -> int:
    return candidate.move.origin


def _avoids_danger(candidate: Candidate) -> int:
    """Minus the steps that its threatened pieces stand to lose."""
    own = pieces_of(candidate.after, candidate.before.seat)
    at_stake = [
        piece for piece in own if on_ring(piece.step) and threats_to(candidate.after, piece)
    ]
    return -sum(piece.step - YARD for piece in at_stake)


def _shelters(candidate: Candidate) -> int:
    """How many of its pieces are out of the yard and cannot be captured where they stand."""
    own = candidate.after.steps[candidate.before.seat]
    return len([step for step in own if step != YARD and candidate.after.is_safe(step)])


def _chases(candidate: Candidate) -> int:
    """The worth of the rivals that stand in the open within a roll ahead of its pieces."""
    after, seat = candidate.after, candidate.before.seat
    meetings = rivals_met(after, seat)
    reached = {step + face for step in after.steps[seat] if on_ring(step) for face in FACES}
    prey = [
        theirs
        for step in reached
        for rival, theirs in meetings[step]
        if theirs in after.steps[rival] and not after.is_safe(theirs)
    ]
    return _PER_STEP_OF_PREY * sum(step - YARD for step in prey)


def _is_wary(candidate: Candidate) -> int:
    """Minus the worth of each of its pieces, once for every face that would capture it."""
    at_stake = 0
    for piece in pieces_of(candidate.after, candidate.before.seat):
        if on_ring(piece.step):
            faces = {threat.roll for threat in threats_to(candidate.after, piece)}
            at_stake += len(faces) * (piece.step + _WORTH_OF_ENTERING)
    return -at_stake


def _lies_in_wait(candidate: Candidate) -> int:
    """The worth of its pieces' safe squares on the ring, which rivals have to pass."""
    own = candidate.after.steps[candidate.before.seat]
    ambushes = [step for step in own if on_ring(step) and candidate.after.is_safe(step)]
    return _PER_AMBUSH * len(ambushes)


def choose_for_puppy(_position: Position, _roll: int, moves: list[Move], rng: Random) -> Move:
    """The puppy's choice: any move, but a capture only when there is nothing else."""
    options = distinct(moves)
    gentle = [move for move in options if not move.captures] or options
    return gentle[int(rng.random() * len(gentle))]


def explain_for_puppy(position: Position, roll: int, move: Move) -> tuple[str, ...]:
    if move.captures:
        return (mark("Every move was a capture, so the puppy had to."),)
    if any(other.captures for other in moves_for(position, roll)):
        return (mark("The puppy could have captured, but would rather play."),)
    return (mark("The puppy wanders: any piece will do."),)


HARE = Strategy(
    (Criterion(_captures, mark("The hare captures whenever it can.")),),
    (Criterion(_enters_a_runner, mark("The hare likes to have two pieces running.")),),
    (Criterion(_leads, mark("The hare races its leading piece, whatever the danger.")),),
)
TORTOISE = Strategy(
    (Criterion(_avoids_danger, mark("The tortoise left as little in danger as it could.")),),
    (Criterion(_shelters, mark("The tortoise keeps as many pieces in shelter as it can.")),),
    (Criterion(_captures, mark("The tortoise captures only when that is just as safe.")),),
    (Criterion(_leads, mark("No move was safer, so the tortoise took its foremost piece.")),),
)
FOX = Strategy(
    (Criterion(_captures, mark("The fox captures whenever it can.")),),
    (Criterion(_enters, mark("The fox brings out another hunter when it can.")),),
    (
        Criterion(_chases, mark("The fox gives chase: it has prey within one roll.")),
        Criterion(_is_wary, mark("The fox would not be hunted itself, and took the smaller risk.")),
        Criterion(_lies_in_wait, mark("The fox lies in wait on safe squares.")),
    ),
    (Criterion(_leads, mark("No move was better for the hunt, so the fox took its foremost.")),),
)

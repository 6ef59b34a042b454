"""What a roll did: the positions before and after it, and what is worth telling as events."""

from dataclasses import dataclass
from typing import TypeVar

from ludo_access.engine.board import GOAL, START, YARD, in_home_column, on_ring
from ludo_access.engine.moves import Move, Piece, after_move, blocker
from ludo_access.engine.position import Position
from ludo_access.engine.threats import Threat, pieces_of, threats_against


@dataclass(frozen=True)
class Entered:
    piece: int


@dataclass(frozen=True)
class Captured:
    victims: tuple[Piece, ...]


@dataclass(frozen=True)
class ReachedSafety:
    """A landing on a safe star or start, or a turn into the home column."""

    step: int


@dataclass(frozen=True)
class ReachedGoal:
    finished: int


@dataclass(frozen=True)
class InYard:
    piece: int


@dataclass(frozen=True)
class Overshoots:
    piece: int
    needs: int


@dataclass(frozen=True)
class Blocked:
    piece: int
    by_seat: int
    at: int


Obstacle = InYard | Overshoots | Blocked


@dataclass(frozen=True)
class NoMove:
    obstacles: tuple[Obstacle, ...]


@dataclass(frozen=True)
class ThirdSix:
    pass


@dataclass(frozen=True)
class Threatened:
    """A threat that was not there before this roll, against a piece of any color."""

    threat: Threat


@dataclass(frozen=True)
class RollsAgain:
    pass


Event = (
    Entered | Captured | ReachedSafety | ReachedGoal | NoMove | ThirdSix | Threatened | RollsAgain
)
_Kind = TypeVar("_Kind", bound=Event)


@dataclass(frozen=True)
class Outcome:
    """One roll and its move, with everything that followed from them."""

    before: Position
    roll: int
    move: Move | None
    after: Position
    events: tuple[Event, ...]

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def new_threats(self) -> list[Threat]:
        return [event.threat for event in self.all_of(Threatened)]

    def all_of(self, kind: type[_Kind]) -> list[_Kind]:
        return [event for event in self.events if isinstance(event, kind)]


def obstacle(position: Position, roll: int, piece: Piece) -> Obstacle:
    """Why an unfinished piece of the seat on turn cannot use a roll."""
    if piece.step == YARD and roll not in position.rules.entry_rolls:
        return InYard(piece.number)
    to = START if piece.step == YARD else min(piece.step + roll, GOAL)
    if position.rules.blockades and (stack := blocker(position, piece.step, to)):
        return Blocked(piece.number, *stack)
    return Overshoots(piece.number, GOAL - piece.step)


def outcome_of(position: Position, roll: int, move: Move | None) -> Outcome:
    """Play a roll and its move, and list what happened."""
    after = after_move(position, roll, move)
    events: list[Event] = []
    if move is not None:
        events += _move_events(position, move, after)
        events += _new_threats(position, after)
    elif roll == 6 and position.sixes == 2:
        events.append(ThirdSix())
    else:
        waiting = (piece for piece in pieces_of(position, position.seat) if piece.step != GOAL)
        events.append(NoMove(tuple(obstacle(position, roll, piece) for piece in waiting)))
    if after.seat == position.seat and not after.is_over:
        events.append(RollsAgain())
    return Outcome(position, roll, move, after, tuple(events))


def _move_events(before: Position, move: Move, after: Position) -> list[Event]:
    events: list[Event] = []
    entered = move.origin == YARD
    if entered:
        events.append(Entered(move.piece))
    if move.captures:
        events.append(Captured(move.captures))
    turned_home = in_home_column(move.to) and on_ring(move.origin)
    landed_safe = on_ring(move.to) and after.is_safe(move.to) and not entered
    if move.to == GOAL:
        events.append(ReachedGoal(after.steps[before.seat].count(GOAL)))
    elif turned_home or landed_safe:
        events.append(ReachedSafety(move.to))
    return events


def _new_threats(before: Position, after: Position) -> list[Threatened]:
    if after.is_over:
        return []
    events = []
    for seat in range(len(after.steps)):
        known = threats_against(before, seat)
        events += [Threatened(new) for new in threats_against(after, seat) if new not in known]
    return events

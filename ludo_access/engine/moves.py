"""Legal moves and their effect: the one copy of the rules that everything plays by.

Simulation spends its time here, so geometry is looked up in tables built at import.
"""

from typing import NamedTuple

from ludo_access.engine.board import (
    FACES,
    GOAL,
    LAST_RING_STEP,
    PIECES,
    SAFE_STEPS,
    START,
    TABLES,
    YARD,
    ring_square,
    step_of_square,
)
from ludo_access.engine.errors import IllegalMoveError, InvalidRollError
from ludo_access.engine.position import Position


class Piece(NamedTuple):
    seat: int
    number: int  # 1 to 4.
    step: int


class Move(NamedTuple):
    """One piece's move. `piece` is its number, 1 to 4."""

    piece: int
    origin: int
    to: int
    captures: tuple[Piece, ...] = ()


# The rivals that can stand on one square, each as its seat and its own step there.
Meetings = tuple[tuple[int, int], ...]


def _meetings(colors: tuple[int, ...], seat: int, step: int) -> Meetings:
    """Who can stand on the square of a seat's step."""
    square = ring_square(colors[seat], step)
    met = []
    for rival, color in enumerate(colors):
        theirs = step_of_square(color, square)
        if rival != seat and step <= LAST_RING_STEP and theirs <= LAST_RING_STEP:
            met.append((rival, theirs))
    return tuple(met)


def _without_partner(seat: int, meetings: Meetings) -> Meetings:
    partner = (seat + 2) % 4
    return tuple((other, step) for other, step in meetings if other != partner)


def _plain_move(piece: int, step: int, roll: int) -> Move | None:
    """The move along the track, before any rule about entering, finishing or rivals."""
    if step == YARD or step + roll > GOAL:
        return None
    return Move(piece, step, step + roll)


_STEPS = range(GOAL + 1)
# [players][seat][step]
MEETINGS = {
    players: [[_meetings(colors, seat, step) for step in _STEPS] for seat in range(players)]
    for players, colors in TABLES.items()
}
# [seat][step]
_TEAM_MEETINGS = [[_without_partner(seat, met) for met in MEETINGS[4][seat]] for seat in range(4)]
# [roll][piece - 1][step]. The yard comes last, where its step of -1 finds it.
_PLAIN_MOVES = {
    roll: [[_plain_move(n + 1, step, roll) for step in (*_STEPS, YARD)] for n in range(PIECES)]
    for roll in FACES
}
_ENTRIES = [Move(piece + 1, YARD, START) for piece in range(PIECES)]
_new = tuple.__new__  # Skips the Python-level constructor of a named tuple.


def moves_for(position: Position, roll: int) -> list[Move]:
    """`legal_moves` without the checks, for a true roll in a game that is not over."""
    steps, seat, sixes, _, rules = position
    moves: list[Move] = []
    if roll == 6 and sixes == 2:
        return moves
    plain = _PLAIN_MOVES[roll]
    # This is `rivals_met`, without the cost of a call.
    meetings = (_TEAM_MEETINGS if rules.teams else MEETINGS[len(steps)])[seat]
    index = 0  # Counted by hand: enumerate is slower.
    for step in steps[seat]:
        move = plain[index][step]
        index += 1
        if move is None:
            if step == YARD:
                if roll not in rules.entry_rolls:
                    continue
                move = _ENTRIES[index - 1]
            elif rules.easy_finish and step != GOAL:
                move = Move(index, step, GOAL)
            else:
                continue
        to = move.to
        if rules.blockades and blocker(position, step, to):
            continue
        if to not in SAFE_STEPS or rules.no_safe_squares:
            for rival, theirs in meetings[to]:
                if theirs in steps[rival]:
                    move = Move(index, step, to, move.captures + pieces_on(position, rival, theirs))
        moves.append(move)
    return moves


def after_move(position: Position, roll: int, move: Move | None) -> Position:
    """`play` without the checks, for a move that came from `moves_for`."""
    steps, seat, sixes, tries, rules = position
    bonus = False
    if move is not None:
        piece, _, to, captures = move
        everyone = list(steps)
        mine = list(steps[seat])
        mine[piece - 1] = to
        everyone[seat] = tuple(mine)
        if captures:
            for rival, _, lost in captures:
                everyone[rival] = tuple(YARD if step == lost else step for step in steps[rival])
            bonus = rules.capture_bonus
        steps = tuple(everyone)
        if to == GOAL:
            bonus = rules.goal_bonus
            if min(mine) == GOAL:
                finished = Position(steps, seat, rules=rules)
                return finished if finished.is_over else passed_on(finished)
    if roll == 6:
        if sixes < 2:
            sixes = 0 if rules.unlimited_sixes else sixes + 1
            return _new(Position, (steps, seat, sixes, 0, rules))
    elif bonus:
        return Position(steps, seat, rules=rules)
    elif rules.three_tries and move is None and tries < 2 and _has_none_in_play(steps[seat]):
        return Position(steps, seat, 0, tries + 1, rules)
    if rules.outlasts_a_finish:
        return passed_on(Position(steps, seat, rules=rules))
    return _new(Position, (steps, (seat + 1) % len(steps), 0, 0, rules))


def _has_none_in_play(own: tuple[int, ...]) -> bool:
    return set(own) <= {YARD, GOAL}


def passed_on(position: Position) -> Position:
    """The position with the turn at the next color that has not finished."""
    later = position.turn_order(position.seat + 1)
    return position.fresh_turn(next(seat for seat in later if min(position.steps[seat]) != GOAL))


def rivals_met(position: Position, seat: int) -> list[Meetings]:
    """By a seat's step: each rival that can stand on that square, and its own step there."""
    return (_TEAM_MEETINGS if position.rules.teams else MEETINGS[len(position.steps)])[seat]


def pieces_on(position: Position, seat: int, step: int) -> tuple[Piece, ...]:
    """A seat's pieces that stand on one of its steps."""
    numbered = enumerate(position.steps[seat], 1)
    return tuple(Piece(seat, number, step) for number, at in numbered if at == step)


def blocker(position: Position, origin: int, to: int) -> tuple[int, int] | None:
    """The first rival stack in the way of the seat on turn: whose, and at which of my steps."""
    meetings = rivals_met(position, position.seat)
    for step in range(origin + 1, to + 1):
        for rival, theirs in meetings[step]:
            if position.steps[rival].count(theirs) > 1:
                return rival, step
    return None


def distinct(moves: list[Move]) -> list[Move]:
    """The lowest-numbered move from each place. Two or more make a choice."""
    by_origin: dict[int, Move] = {}
    for move in moves:
        by_origin.setdefault(move.origin, move)
    return list(by_origin.values())


def _is_whole(number: object) -> bool:
    """Whether this is an integer, numpy's included, and not a bool or a float that equals one."""
    return hasattr(number, "__index__") and not isinstance(number, bool)


def legal_moves(position: Position, roll: int) -> list[Move]:
    """One move for each piece that can use this roll, in piece order."""
    if not _is_whole(roll) or roll not in FACES:
        raise InvalidRollError(f"A roll is a whole number from 1 to 6, not {roll!r}.")
    return [] if position.is_over else moves_for(position, int(roll))


def play(position: Position, roll: int, move: Move | None) -> Position:
    """The position after this roll and move. The move is None when there is none."""
    moves = legal_moves(position, roll)
    if position.is_over:
        raise IllegalMoveError("The game is over.")
    if move is None:
        if moves:
            raise IllegalMoveError(f"A roll of {roll} has a legal move, so one must be made.")
        return after_move(position, roll, None)
    if move not in moves or not all(_is_whole(number) for number in move[:3]):
        raise IllegalMoveError(f"{move!r} is not a legal move for a roll of {roll} in {position}.")
    # The caller's move may be a mere tuple that equals ours.
    return after_move(position, roll, moves[moves.index(move)])

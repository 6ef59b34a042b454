"""The rules and the classic computer on flat arrays, tested against the real ones.

A state holds four steps for each seat, then the fields below. Absent pieces are in the goal.
There is no play-on: each of its races is an ordinary game between the colors that are left.
"""

import numpy as np

from ludo_access.ai.features import RULES_OF_PLAY
from ludo_access.engine.board import ARM, GOAL, LAST_RING_STEP, RING, SAFE_STEPS, STARS, YARD
from ludo_access.engine.position import Position
from tools.training.compiled import Ints, kernel

TURN, SIXES, TRIES, PLAYERS, PIECES, SPACING, RULES, STATE_SIZE = range(16, 24)
NO_PIECE = NO_WINNER = -1

_BITS = {name: 1 << bit for bit, name in enumerate((*RULES_OF_PLAY, "teams"))}
BLOCKADES, NO_SAFE_SQUARES, TEAMS = _BITS["blockades"], _BITS["no-safe-squares"], _BITS["teams"]
_CAPTURE_BONUS, _GOAL_BONUS = _BITS["capture-bonus"], _BITS["goal-bonus"]
_EASY_FINISH, _ENTER_ON_ONE = _BITS["easy-finish"], _BITS["enter-on-one"]
_THREE_TRIES, _UNLIMITED_SIXES = _BITS["three-tries"], _BITS["unlimited-sixes"]

_SAFE = np.array([step in SAFE_STEPS for step in range(GOAL + 1)])
_STAR = np.array([step in STARS for step in range(GOAL + 1)])


def flat(position: Position, neighbors: bool = False) -> Ints:
    """The state of a position. `neighbors` seats two players side by side, and not opposite."""
    players, pieces = len(position.steps), len(position.steps[0])
    state = np.full(STATE_SIZE, GOAL, np.int64)
    state[:TURN].reshape(4, 4)[:players, :pieces] = position.steps
    spacing = 2 if players == 2 and not neighbors else 1
    rules = sum(_BITS.get(name, 0) for name in position.rules.names)
    state[TURN:] = position.seat, position.sixes, position.tries, players, pieces, spacing, rules
    return state


@kernel
def color_offset(state: Ints, seat: int, other: int) -> int:
    spacing: int = state[SPACING]
    return (other - seat) * spacing & 3


@kernel
def are_rivals(state: Ints, seat: int, other: int) -> bool:
    if state[RULES] & TEAMS:
        return seat & 1 != other & 1  # Partners sit opposite, in the odd or the even seats.
    return seat != other


@kernel
def _their_step(state: Ints, seat: int, step: int, rival: int) -> int:
    """The rival's step on the square of this seat's step; past the goal if they cannot meet."""
    theirs = step - ARM * color_offset(state, seat, rival)
    if theirs < 0:
        theirs += RING
    meet = are_rivals(state, seat, rival) and max(step, theirs) <= LAST_RING_STEP
    return theirs if meet else GOAL + 1


@kernel
def count_on(state: Ints, seat: int, step: int) -> int:
    count = 0
    for piece in range(4):
        if state[4 * seat + piece] == step:
            count += 1
    return count


@kernel
def is_exposed(state: Ints, step: int) -> bool:
    safe = _SAFE[step] and not state[RULES] & NO_SAFE_SQUARES
    return YARD < step <= LAST_RING_STEP and not safe


@kernel
def _is_blocked(state: Ints, seat: int, origin: int, to: int) -> bool:
    if state[RULES] & BLOCKADES:
        for rival in range(state[PLAYERS]):
            if are_rivals(state, seat, rival):
                for index in range(4 * rival, 4 * rival + 3):
                    mine = _their_step(state, rival, state[index], seat)
                    in_the_way = state[index] != YARD and origin < mine <= to
                    if in_the_way and count_on(state, rival, state[index]) > 1:
                        return True
    return False


@kernel
def destination(state: Ints, piece: int, roll: int) -> int:
    """Where the roll takes a piece (0-3) of the seat on turn; YARD if it cannot move."""
    step: int = state[4 * state[TURN] + piece]
    to = step + roll
    if step == GOAL or (roll == 6 and state[SIXES] == 2):
        return YARD
    if step == YARD:
        if roll != 6 and not (roll == 1 and state[RULES] & _ENTER_ON_ONE):
            return YARD
        to = 0
    elif to > GOAL:
        if not state[RULES] & _EASY_FINISH:
            return YARD
        to = GOAL
    return YARD if _is_blocked(state, state[TURN], step, to) else to


@kernel
def is_option(state: Ints, piece: int, roll: int) -> bool:
    """Whether this is the lowest-numbered piece in its place, and can move."""
    first = 4 * state[TURN]
    for earlier in range(piece):
        if state[first + earlier] == state[first + piece]:
            return False
    return destination(state, piece, roll) != YARD


@kernel
def capture(state: Ints, seat: int, step: int) -> int:
    """Send home the rivals that this step meets; return the steps they lose, or -1 for none."""
    lost = -1
    if is_exposed(state, step):
        for rival in range(state[PLAYERS]):
            theirs = _their_step(state, seat, step, rival)
            for index in range(4 * rival, 4 * rival + 4):
                if state[index] == theirs:
                    state[index] = YARD
                    lost = max(lost, 0) + theirs
    return lost


@kernel
def has_finished(state: Ints, seat: int) -> bool:
    return count_on(state, seat, GOAL) == 4


@kernel
def winner(state: Ints) -> int:
    """The seat that ended the game. Only a won game leaves the turn with a finished seat."""
    return state[TURN] if has_finished(state, state[TURN]) else NO_WINNER


@kernel
def apply(state: Ints, piece: int, roll: int, after: Ints) -> int:
    """Write the next state into `after`; return how many steps rivals lost, or -1 for none."""
    for index in range(STATE_SIZE):
        after[index] = state[index]
    seat, rules = state[TURN], state[RULES]
    lost, bonus = -1, 0
    after[SIXES] = after[TRIES] = 0
    if piece != NO_PIECE:
        step = after[4 * seat + piece] = destination(state, piece, roll)
        lost = capture(after, seat, step)
        if step == GOAL:
            bonus = rules & _GOAL_BONUS
        elif lost >= 0:
            bonus = rules & _CAPTURE_BONUS
    if has_finished(after, seat):
        again = not rules & TEAMS or has_finished(after, seat ^ 2)
    elif roll == 6:
        again = state[SIXES] < 2
        after[SIXES] = state[SIXES] + 1 if again and not rules & _UNLIMITED_SIXES else 0
    elif piece == NO_PIECE and rules & _THREE_TRIES and state[TRIES] < 2:
        again = count_on(state, seat, YARD) + count_on(state, seat, GOAL) == 4
        after[TRIES] = state[TRIES] + 1 if again else 0
    else:
        again = bonus != 0
    while not again:
        after[TURN] = after[TURN] + 1 if after[TURN] + 1 < state[PLAYERS] else 0
        again = not has_finished(after, after[TURN])
    return lost


@kernel
def _threatened(state: Ints, seat: int, step: int) -> bool:
    if not is_exposed(state, step):
        return False
    for rival in range(state[PLAYERS]):
        theirs = _their_step(state, seat, step, rival)
        if theirs <= LAST_RING_STEP:
            for index in range(4 * rival, 4 * rival + 4):
                origin = state[index]
                reaches = theirs == 0 if origin == YARD else 1 <= theirs - origin <= 6
                if reaches and not _is_blocked(state, rival, origin, theirs):
                    return True
    return False


@kernel
def classic_piece(state: Ints, roll: int, scratch: Ints) -> int:
    """The piece that `classic.choose` would move, with priority and score as one number."""
    seat, best, best_score = state[TURN], NO_PIECE, -(10**9)
    for piece in range(4):
        origin, step = state[4 * seat + piece], destination(state, piece, roll)
        if step == YARD:
            continue
        lost = apply(state, piece, roll, scratch)
        exposed = _threatened(scratch, seat, step)
        if lost >= 0:
            priority = 4
        elif step == GOAL:
            priority = 3
        elif not exposed and _threatened(state, seat, origin):
            priority = 2
        elif origin == YARD:
            priority = 1
        else:
            priority = 0
        score = 10**6 * priority + step + 10 * max(lost, 0)
        if _STAR[step]:
            score += 20
        if exposed:
            score -= 100
        if score > best_score:
            best, best_score = piece, score
    return best

"""The standard rules and the classic computer on flat arrays, tested against the real ones.

A state holds four steps for each seat, then the seat on turn, the sixes and the players.
"""

import numpy as np

from ludo_access.ai.training.compiled import Ints, compiled
from ludo_access.engine.board import ARM, GOAL, LAST_RING_STEP, RING, SAFE_STEPS, STARS, YARD

TURN, SIXES, PLAYERS, STATE_SIZE = 16, 17, 18, 19
NO_PIECE = NO_WINNER = -1

_EXPOSED = np.array([step <= LAST_RING_STEP and step not in SAFE_STEPS for step in range(GOAL + 1)])
_STAR = np.array([step in STARS for step in range(GOAL + 1)])


@compiled
def opening(players: int) -> Ints:
    state = np.full(STATE_SIZE, YARD, np.int64)
    state[TURN], state[SIXES], state[PLAYERS] = 0, 0, players
    return state


@compiled
def color_offset(state: Ints, seat: int, other: int) -> int:
    return (other - seat) * (2 if state[PLAYERS] == 2 else 1) % 4


@compiled
def destination(state: Ints, piece: int, roll: int) -> int:
    """Where the roll takes a piece (0-3) of the seat on turn; YARD if it cannot move."""
    step: int = state[4 * state[TURN] + piece]
    if roll == 6 and state[SIXES] == 2:
        return YARD
    if step == YARD:
        return 0 if roll == 6 else YARD
    return step + roll if step + roll <= GOAL else YARD


@compiled
def apply(state: Ints, piece: int, roll: int, after: Ints) -> int:
    """Write the next state into `after`; return how many steps rivals lost, or -1 for none."""
    for index in range(STATE_SIZE):
        after[index] = state[index]
    seat, lost = state[TURN], -1
    if piece != NO_PIECE:
        step = after[4 * seat + piece] = destination(state, piece, roll)
        for rival in range(state[PLAYERS]):
            theirs = (step - ARM * color_offset(state, seat, rival)) % RING
            if rival != seat and _EXPOSED[step] and theirs <= LAST_RING_STEP:
                for index in range(4 * rival, 4 * rival + 4):
                    if after[index] == theirs:
                        after[index], lost = YARD, max(lost, 0) + theirs
    if winner(after) != NO_WINNER:
        after[SIXES] = 0
    elif roll == 6 and state[SIXES] < 2:
        after[SIXES] += 1
    else:
        after[TURN], after[SIXES] = (seat + 1) % state[PLAYERS], 0
    return lost


@compiled
def winner(state: Ints) -> int:
    seat: int = state[TURN]
    for index in range(4 * seat, 4 * seat + 4):
        if state[index] != GOAL:
            return NO_WINNER
    return seat


@compiled
def _threatened(state: Ints, seat: int, step: int) -> bool:
    if step == YARD or not _EXPOSED[step]:
        return False
    for rival in range(state[PLAYERS]):
        theirs = (step - ARM * color_offset(state, seat, rival)) % RING
        if rival != seat and theirs <= LAST_RING_STEP:
            for index in range(4 * rival, 4 * rival + 4):
                if state[index] != YARD and 1 <= theirs - state[index] <= 6:
                    return True
    return False


@compiled
def classic_piece(state: Ints, roll: int, scratch: Ints) -> int:
    seat, best, best_score = state[TURN], NO_PIECE, -(10**9)
    for piece in range(4):
        origin, step = state[4 * seat + piece], destination(state, piece, roll)
        if step == YARD:
            continue
        lost = apply(state, piece, roll, scratch)
        exposed = _threatened(scratch, seat, step)
        escapes = not exposed and _threatened(state, seat, origin)
        rank = 4 if lost >= 0 else 3 if step == GOAL else 2 if escapes else int(origin == YARD)
        score = 10**6 * rank + step + 20 * _STAR[step] - 100 * exposed + 10 * max(lost, 0)
        if score > best_score:
            best, best_score = piece, score
    return best

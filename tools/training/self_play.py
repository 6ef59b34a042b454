"""Games of self-play, and targets for their states with the luck of the dice taken out.

The target for a state is the mean, over all six faces, of the best move's value, plus `trace`
times the correction found later in the game. Which face really came adds almost no noise.
"""

import numpy as np

from ludo_access.engine.board import GOAL, YARD
from tools.training.compiled import Floats, Ints, compiled, kernel
from tools.training.fast_engine import (
    NO_PIECE,
    NO_WINNER,
    PIECES,
    PLAYERS,
    STATE_SIZE,
    TURN,
    apply,
    are_rivals,
    capture,
    classic_piece,
    destination,
    has_finished,
    is_option,
    winner,
)
from tools.training.fast_network import forward

# A seat sometimes strays from the best move, only so that more kinds of position are met:
# the targets always assume best play.
CLASSIC_SEAT_SHARE = 0.15
RANDOM_MOVE_SHARE = 0.02
_LONGEST_GAME = 4096


@compiled
def seed_dice(seed: int) -> None:
    np.random.seed(seed)


@kernel
def _value(weights: Floats, state: Ints, units: Floats, inputs: Ints, chances: Floats) -> None:
    if winner(state) == NO_WINNER:
        forward(weights, state, units, inputs, chances)
    else:
        for seat in range(state[PLAYERS]):
            chances[seat] = 0 if are_rivals(state, seat, winner(state)) else 1


@kernel
def best_piece(
    weights: Floats, state: Ints, roll: int, units: Floats, inputs: Ints, after: Ints, best: Floats
) -> int:
    """Return the best piece and leave its chances in best[0]; best[1] is scratch."""
    seat, choice, trial = state[TURN], NO_PIECE, best[1]
    for piece in range(state[PIECES]):
        if is_option(state, piece, roll):
            apply(state, piece, roll, after)
            _value(weights, after, units, inputs, trial)
            if choice == NO_PIECE or trial[seat] > best[0, seat]:
                choice = piece
                for other in range(4):
                    best[0, other] = trial[other]
    if choice == NO_PIECE:
        apply(state, NO_PIECE, roll, after)
        forward(weights, after, units, inputs, best[0])
    return choice


@compiled
def scattered(opening: Ints) -> Ints:
    """A state with the pieces anywhere at all, since a player may ask about any position."""
    state = opening.copy()
    for seat in range(state[PLAYERS]):
        for piece in range(4 * seat, 4 * seat + state[PIECES]):
            state[piece] = min(max(np.random.randint(YARD - 6, GOAL + 7), YARD), GOAL)
            if has_finished(state, seat):
                state[piece] = YARD
            capture(state, seat, state[piece])
    state[TURN] = np.random.randint(0, state[PLAYERS])
    return state


@compiled
def _play(
    weights: Floats,
    state: Ints,
    trace: float,
    work: tuple[Floats, Ints],
    states: Ints,
    targets: Floats,
) -> int:
    """Play one game, fill in its states and their targets, and return how many there are."""
    units, inputs = work
    players = state[PLAYERS]
    after, best = state.copy(), np.zeros((2, 4), np.float32)
    reached, on_policy = np.empty((len(states), 4), np.float32), np.empty(len(states), np.bool_)
    plays_classic = np.random.random(players) < CLASSIC_SEAT_SHARE
    count = 0
    while winner(state) == NO_WINNER and count < len(states):
        for field in range(STATE_SIZE):
            states[count, field] = state[field]
        rolled, choice = np.random.randint(1, 7), NO_PIECE
        for roll in range(1, 7):
            piece = best_piece(weights, state, roll, units, inputs, after, best)
            for seat in range(players):
                targets[count, seat] += best[0, seat] / 6
                if roll == rolled:
                    choice, reached[count, seat] = piece, best[0, seat]
        played, stray = choice, np.random.randint(0, 4)
        if plays_classic[state[TURN]]:
            played = classic_piece(state, rolled, after)
        elif np.random.random() < RANDOM_MOVE_SHARE and destination(state, stray, rolled) != YARD:
            played = stray
        on_policy[count] = played == choice
        apply(state, played, rolled, after)
        state, after = after, state
        count += 1
    for index in range(count - 2, -1, -1):
        if on_policy[index]:
            for seat in range(players):
                targets[index, seat] += trace * (targets[index + 1, seat] - reached[index, seat])
    return count


@compiled
def play_games(
    weights: Floats,
    openings: Ints,
    scatter: float,
    trace: float,
    wanted: int,
    work: tuple[Floats, Ints],
) -> tuple[Ints, Floats]:
    """States of whole games with their targets, shuffled. `scatter` of them start anywhere."""
    states = np.empty((wanted + _LONGEST_GAME, STATE_SIZE), np.int64)
    targets, count = np.zeros((len(states), 4), np.float32), 0
    while count < wanted:
        opening = openings[np.random.randint(0, len(openings))]
        state = scattered(opening) if np.random.random() < scatter else opening.copy()
        end = count + _LONGEST_GAME
        count += _play(weights, state, trace, work, states[count:end], targets[count:end])
    order = np.random.permutation(count)
    return states[order], targets[order]

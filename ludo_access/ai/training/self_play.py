"""Temporal-difference learning from self-play, with the luck of the dice taken out.

The target for a state is the mean, over all six faces, of the best move's value, plus `trace`
times the correction found later in the game. Which face really came adds almost no noise.
"""

import numpy as np

from ludo_access.ai.features import WIDTH
from ludo_access.ai.training.compiled import Floats, Ints, compiled
from ludo_access.ai.training.fast_engine import (
    NO_PIECE,
    NO_WINNER,
    PLAYERS,
    STATE_SIZE,
    TURN,
    apply,
    classic_piece,
    destination,
    opening,
    winner,
)
from ludo_access.ai.training.fast_network import backward, forward, transpose_mix, workspace
from ludo_access.engine.board import YARD

# A seat sometimes strays from the best move, only so that more kinds of position are met:
# the targets always assume best play.
CLASSIC_SEAT_SHARE = 0.15
RANDOM_MOVE_SHARE = 0.02
BATCH = 256
_POOL = 32768


@compiled
def seed_dice(seed: int) -> None:
    np.random.seed(seed)


@compiled
def _best_piece(
    weights: Floats, state: Ints, roll: int, units: Floats, inputs: Ints, after: Ints, best: Floats
) -> int:
    """Return the best piece and leave its chances in best[0]; best[1] is scratch."""
    seat, choice, trial = state[TURN], NO_PIECE, best[1]
    for piece in range(4):
        wanted = destination(state, piece, roll) != YARD
        for earlier in range(piece):
            wanted &= state[4 * seat + earlier] != state[4 * seat + piece]
        if not wanted:
            continue
        apply(state, piece, roll, after)
        if winner(after) != NO_WINNER:
            best[0, :] = 0
            best[0, seat] = 1
            return piece
        forward(weights, after, units, inputs, trial)
        if choice == NO_PIECE or trial[seat] > best[0, seat]:
            choice = piece
            for other in range(4):
                best[0, other] = trial[other]
    if choice == NO_PIECE:
        apply(state, NO_PIECE, roll, after)
        forward(weights, after, units, inputs, best[0])
    return choice


@compiled
def _play(weights: Floats, players: int, trace: float, states: Ints, targets: Floats) -> int:
    """Play one game, fill in its states and their targets, and return how many there are."""
    units, inputs = workspace()
    state, after, best = opening(players), opening(players), np.zeros((2, 4), np.float32)
    reached, on_policy = np.zeros((len(states), 4), np.float32), np.zeros(len(states), np.bool_)
    plays_classic = np.random.random(players) < CLASSIC_SEAT_SHARE
    count = 0
    while winner(state) == NO_WINNER and count < len(states):
        states[count], targets[count] = state, 0
        rolled, choice = np.random.randint(1, 7), NO_PIECE
        for roll in range(1, 7):
            piece = _best_piece(weights, state, roll, units, inputs, after, best)
            for seat in range(players):
                targets[count, seat] += best[0, seat] / 6
            if roll == rolled:
                choice, reached[count] = piece, best[0]
        played, stray = choice, np.random.randint(0, 4)
        if plays_classic[state[TURN]]:
            played = classic_piece(state, rolled, after)
        elif np.random.random() < RANDOM_MOVE_SHARE and destination(state, stray, rolled) != YARD:
            played = stray
        on_policy[count] = played == choice
        apply(state, played, rolled, after)
        state, after, count = after, state, count + 1
    for index in range(count - 2, -1, -1):
        if on_policy[index]:
            for seat in range(players):
                targets[index, seat] += trace * (targets[index + 1, seat] - reached[index, seat])
    return count


@compiled
def _adam_step(weights: Floats, gradient: Floats, moments: Floats, rate: float) -> None:
    quick, slow, tiny, step = (
        np.float32(0.1),
        np.float32(0.002),
        np.float32(1e-12),
        np.float32(rate),
    )
    for row in range(1, weights.shape[0]):
        for unit in range(weights.shape[1]):
            # The tiny terms keep unused rows out of subnormal numbers, which are slow.
            slope = gradient[row, unit] + tiny
            moments[0, row, unit] += quick * (slope - moments[0, row, unit])
            moments[1, row, unit] += slow * (slope * slope + tiny - moments[1, row, unit])
            spread = np.sqrt(moments[1, row, unit]) + np.float32(1e-4)
            weights[row, unit] -= step * moments[0, row, unit] / spread
            gradient[row, unit] = 0


@compiled
def learn_round(weights: Floats, moments: Floats, tables: Ints, rate: float, trace: float) -> float:
    """Play a pool of states, learn from them in random order, and return the mean error.

    `moments` holds Adam's two running means and the gradient.
    """
    states, targets = np.zeros((_POOL, STATE_SIZE), np.int64), np.zeros((_POOL, 4), np.float32)
    count = 0
    while count < _POOL:
        players = tables[np.random.randint(0, len(tables))]
        end = min(count + 4096, _POOL)
        count += _play(weights, players, trace, states[count:end], targets[count:end])
    units, inputs = workspace()
    gradient, errors, squares = moments[2], np.zeros(4, np.float32), 0.0
    transposed = np.zeros((WIDTH, WIDTH), np.float32)
    for done, index in enumerate(np.random.permutation(_POOL)):
        if done % BATCH == 0:
            transpose_mix(weights, transposed)
        players = states[index, PLAYERS]
        forward(weights, states[index], units, inputs, errors)
        for seat in range(players):
            errors[seat] -= targets[index, seat]
        squares += errors[0] ** 2
        backward(weights, transposed, units, inputs, errors[:players], gradient)
        if done % BATCH == BATCH - 1:
            _adam_step(weights, gradient, moments, rate)
    return float(np.sqrt(squares / _POOL))


@compiled
def share_against_classic(weights: Floats, players: int, games: int) -> float:
    """A quick progress check: the network alone, with no look-ahead, seats rotated."""
    units, inputs = workspace()
    after, best, wins = opening(players), np.zeros((2, 4), np.float32), 0
    for game in range(games):
        state = opening(players)
        while winner(state) == NO_WINNER:
            roll = np.random.randint(1, 7)
            if state[TURN] == game % players:
                piece = _best_piece(weights, state, roll, units, inputs, after, best)
            else:
                piece = classic_piece(state, roll, after)
            apply(state, piece, roll, after)
            state, after = after, state
        wins += winner(state) == game % players
    return wins / games

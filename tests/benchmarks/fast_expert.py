"""Whole games of the expert and classic in compiled code, for large samples.

`tests/ai/test_training.py` holds both players to the real ones.
"""

import numpy as np

from ludo_access.ai import features, weights
from ludo_access.engine.board import TABLES
from tools.training.compiled import compiled
from tools.training.fast_engine import (
    NO_PIECE,
    NO_WINNER,
    PLAYERS,
    TURN,
    apply,
    are_rivals,
    classic_piece,
    is_option,
    winner,
)
from tools.training.rows import aligned
from tools.training.self_play import best_piece


def weights_for(position, neighbors=False):
    players, pieces = len(position.steps), len(position.steps[0])
    terms = features.terms_for((0, 1) if neighbors else TABLES[players], pieces, position.rules)
    return aligned(weights.summed(features.network_name(players), terms))


@compiled
def chances(matrix, state, work):
    after, best, mean = state.copy(), np.zeros((2, 4), np.float32), np.zeros(4)
    for roll in range(1, 7):
        best_piece(matrix, state, roll, *work, after, best)
        for seat in range(4):
            mean[seat] += best[0, seat] / 6
    return mean


@compiled
def expert_piece(matrix, state, roll, work):
    options = [piece for piece in range(4) if is_option(state, piece, roll)]
    if len(options) < 2:
        return options[0] if options else NO_PIECE
    after, choice, best = state.copy(), NO_PIECE, -1.0
    for piece in options:
        apply(state, piece, roll, after)
        value = chances(matrix, after, work)[state[TURN]] if winner(after) == NO_WINNER else 1.0
        if value > best:
            choice, best = piece, value
    return choice


@compiled
def wins_against_classic(matrix, opening, games, work):
    """The expert takes one seat and its partner's, rotated."""
    wins, after = 0, opening.copy()
    for game in range(games):
        state, seat = opening.copy(), game % opening[PLAYERS]
        while winner(state) == NO_WINNER:
            roll = np.random.randint(1, 7)
            if are_rivals(state, seat, state[TURN]):
                piece = classic_piece(state, roll, after)
            else:
                piece = expert_piece(matrix, state, roll, work)
            apply(state, piece, roll, after)
            state, after = after, state
        wins += not are_rivals(state, seat, winner(state))
    return wins


@compiled
def forecasts(matrix, opening, work):
    """One game of self-play. By tenth: the chances sampled, their sum, and how many came true."""
    state, after, sums = opening.copy(), opening.copy(), np.zeros((4, 10, 3))
    while winner(state) == NO_WINNER:
        if np.random.random() < 0.1:
            said = chances(matrix, state, work)
            for seat in range(state[PLAYERS]):
                tenth = sums[seat, min(int(said[seat] * 10), 9)]
                tenth[0] += 1
                tenth[1] += said[seat]
        roll = np.random.randint(1, 7)
        apply(state, expert_piece(matrix, state, roll, work), roll, after)
        state, after = after, state
    for seat in range(state[PLAYERS]):
        if not are_rivals(state, seat, winner(state)):
            sums[seat, :, 2] = sums[seat, :, 0]
    return sums.sum(axis=0)

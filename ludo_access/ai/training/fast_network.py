"""The value network for one state at a time, with its gradient. Tested against `ai.model`."""

import numpy as np

from ludo_access.ai import features
from ludo_access.ai.features import (
    CONTEXT,
    DIRECT,
    FRIEND_ROWS,
    HALF,
    HEAD,
    MIX,
    OWN_STEP,
    PLACES,
    RIVAL_ROWS,
    UNRELATED,
    WIDTH,
)
from ludo_access.ai.training.compiled import Floats, Ints, compiled
from ludo_access.ai.training.fast_engine import PLAYERS, SIXES, TURN, color_offset
from ludo_access.ai.training.rows import add, load, scale, store, where_positive, zeros

_TURN_ROWS = features.TURN
# Rows of the activation matrix: one per piece, then groups of one per seat.
_SHARED, _SUM, _MIXED, _SECOND, _MIXED_SLOPE, _ACTIVATIONS = 16, 20, 24, 28, 32, 36
_ZERO = np.float32(0)
_MOST_INPUTS = 18


@compiled
def workspace() -> tuple[Floats, Ints]:
    """The activations, and for each first-layer sum its weight rows with their count in front."""
    return np.zeros((_ACTIVATIONS, WIDTH), np.float32), np.zeros((_SUM, _MOST_INPUTS), np.int64)


@compiled
def _list_inputs(state: Ints, inputs: Ints) -> None:
    players, turn = state[PLAYERS], state[TURN]
    for seat in range(players):
        wait = (seat - turn) % players
        inputs[_SHARED + seat, 0] = 1 + 4 * players
        inputs[_SHARED + seat, 1] = _TURN_ROWS + ((players - 2) * 4 + wait) * 3 + state[SIXES]
        for piece in range(4 * seat, 4 * seat + 4):
            inputs[piece, 0] = 1
            inputs[piece, 1] = OWN_STEP + (wait == 0) * PLACES + state[piece] + 1
        for owner in range(players):
            offset = color_offset(state, seat, owner)
            sooner = int((owner - turn) % players < wait)
            for other in range(4 * owner, 4 * owner + 4):
                theirs = state[other] + 1
                inputs[_SHARED + seat, 2 + other] = CONTEXT + offset * PLACES + theirs
                for piece in range(4 * seat, 4 * seat + 4):
                    if owner == seat:
                        row = FRIEND_ROWS[state[piece] + 1, theirs]
                    else:
                        row = RIVAL_ROWS[sooner, offset, state[piece] + 1, theirs]
                    inputs[piece, inputs[piece, 0] + 1] = row
                    inputs[piece, 0] += row != UNRELATED and piece != other


@compiled
def forward(weights: Floats, state: Ints, units: Floats, inputs: Ints, chances: Floats) -> None:
    """Write each seat's chance to win into `chances`."""
    players = state[PLAYERS]
    _list_inputs(state, inputs)
    for seat in range(players):
        shared, pieces, mixed = zeros(), zeros(), zeros()
        for entry in range(1, inputs[_SHARED + seat, 0] + 1):
            shared = add(shared, load(weights, inputs[_SHARED + seat, entry]))
        for piece in range(4 * seat, 4 * seat + 4):
            first = shared
            for entry in range(1, inputs[piece, 0] + 1):
                first = add(first, load(weights, inputs[piece, entry]))
            store(units, piece, first)
            pieces = add(pieces, where_positive(first, first))
        store(units, _SUM + seat, pieces)
        for unit in range(WIDTH):
            mixed = add(mixed, scale(units[_SUM + seat, unit], load(weights, MIX + unit)))
        store(units, _MIXED + seat, mixed)
    share, total, highest = np.float32(1 / (players - 1)), _ZERO, np.float32(-1e9)
    for seat in range(players):
        rivals, score = zeros(), _ZERO
        for rival in range(players):
            if rival != seat:
                rivals = add(rivals, load(units, _MIXED + rival))
        store(units, _SECOND + seat, scale(share, rivals))
        for unit in range(HALF):
            own = weights[HEAD, unit] + units[_MIXED + seat, unit]
            score += (
                max(own + units[_SECOND + seat, HALF + unit], _ZERO) * weights[HEAD, HALF + unit]
            )
        for unit in range(WIDTH):
            score += units[_SUM + seat, unit] * weights[DIRECT, unit]
        chances[seat], highest = score, max(highest, score)
    for seat in range(players):
        chances[seat] = np.exp(chances[seat] - highest)
        total += chances[seat]
    for seat in range(players):
        chances[seat] /= total


@compiled
def transpose_mix(weights: Floats, transposed: Floats) -> None:
    """`backward` reads the second layer by columns."""
    for row in range(WIDTH):
        for unit in range(WIDTH):
            transposed[unit, row] = weights[MIX + row, unit]


@compiled
def backward(
    weights: Floats, transposed: Floats, units: Floats, inputs: Ints, errors: Floats, out: Floats
) -> None:
    """After `forward`, add to `out` the cross-entropy gradient for errors = chances - targets."""
    players = len(errors)
    share = np.float32(1 / (players - 1))
    for seat in range(players):
        for unit in range(HALF):
            own = weights[HEAD, unit] + units[_MIXED + seat, unit]
            active = max(own + units[_SECOND + seat, HALF + unit], _ZERO)
            slope = errors[seat] * weights[HEAD, HALF + unit] if active > 0 else _ZERO
            units[_MIXED_SLOPE + seat, unit], units[_MIXED_SLOPE + seat, HALF + unit] = slope, _ZERO
            out[HEAD, unit] += slope
            out[HEAD, HALF + unit] += errors[seat] * active
    for seat in range(players):
        for rival in range(players):
            if rival != seat:
                for unit in range(HALF):
                    slope = share * units[_MIXED_SLOPE + rival, unit]
                    units[_MIXED_SLOPE + seat, HALF + unit] += slope
        _accumulate(out, DIRECT, scale(errors[seat], load(units, _SUM + seat)))
        mixed, shared = load(units, _MIXED_SLOPE + seat), zeros()
        pieces = scale(errors[seat], load(weights, DIRECT))
        for unit in range(WIDTH):
            _accumulate(out, MIX + unit, scale(units[_SUM + seat, unit], mixed))
            pieces = add(pieces, scale(units[_MIXED_SLOPE + seat, unit], load(transposed, unit)))
        for piece in range(4 * seat, 4 * seat + 4):
            first = where_positive(load(units, piece), pieces)
            shared = add(shared, first)
            for entry in range(1, inputs[piece, 0] + 1):
                _accumulate(out, inputs[piece, entry], first)
        for entry in range(1, inputs[_SHARED + seat, 0] + 1):
            _accumulate(out, inputs[_SHARED + seat, entry], shared)


@compiled
def _accumulate(matrix: Floats, row: int, value: object) -> None:
    store(matrix, row, add(load(matrix, row), value))

"""The value network for one state at a time, with its gradient. Tested against `ai.model`."""

import numpy as np

from ludo_access.ai import features
from ludo_access.ai.features import (
    BLOCKADE_ROWS,
    CONTEXT,
    DIRECT,
    FRIEND_ROWS,
    HALF,
    HEAD,
    IS_ON_RING,
    MIX,
    OWN_STEP,
    RIVAL_ROWS,
    STEP_COUNT,
    TRIES_ROWS,
    UNRELATED,
    WIDTH,
)
from tools.training.compiled import Floats, Ints, kernel
from tools.training.fast_engine import (
    BLOCKADES,
    PIECES,
    PLAYERS,
    RULES,
    SIXES,
    TEAMS,
    TRIES,
    TURN,
    are_rivals,
    color_offset,
    count_on,
    is_exposed,
)
from tools.training.rows import add, aligned, load, scale, store, where_positive, zeros

_TURN_ROWS = features.TURN
# Rows of the activation matrix: one per piece, then groups of one per seat.
_SHARED, _SUM, _MIXED, _SECOND, _MIXED_SLOPE, _ACTIVATIONS = 16, 20, 24, 28, 32, 36
_ZERO = np.float32(0)
_MOST_INPUTS = 32
_index = np.uint64  # Spares numba's check for a negative index.


def workspace() -> tuple[Floats, Ints]:
    """The activations, and for each first-layer sum its weight rows with their count in front."""
    units = aligned(np.zeros((_ACTIVATIONS, WIDTH), np.float32))
    return units, np.zeros((_SUM, _MOST_INPUTS), np.int64)


@kernel
def _blockading(state: Ints) -> int:
    """A bit for each piece that is part of a blockade."""
    bits = 0
    if state[RULES] & BLOCKADES:
        for piece in range(4 * state[PLAYERS]):
            if IS_ON_RING[state[piece] + 1] and count_on(state, piece >> 2, state[piece]) > 1:
                bits |= 1 << piece
    return bits


@kernel
def _wait(state: Ints, seat: int) -> int:
    wait: int = seat - state[TURN]
    if wait < 0:
        wait += state[PLAYERS]
    return wait


@kernel
def _team_size(state: Ints) -> int:
    return 2 if state[RULES] & TEAMS else 1


@kernel
def _first_layer(weights: Floats, state: Ints, units: Floats, inputs: Ints) -> None:
    players, pieces, blockading = state[PLAYERS], state[PIECES], _blockading(state)
    for seat in range(players):
        wait, rows = _wait(state, seat), inputs[_SHARED + seat]
        on_turn = 1 if wait == 0 else 0
        rows[0] = 2 + 4 * players
        rows[1] = _TURN_ROWS + ((players - 2) * 4 + wait) * 3 + state[SIXES]
        rows[2] = TRIES_ROWS[on_turn, state[TRIES]]
        shared, total = add(load(weights, rows[1]), load(weights, rows[2])), zeros()
        for owner in range(players):
            context = CONTEXT + color_offset(state, seat, owner) * STEP_COUNT + 1
            for number in range(4):
                row = rows[_index(3 + 4 * owner + number)] = context + state[4 * owner + number]
                shared = add(shared, load(weights, row))
        for piece in range(4 * seat, 4 * seat + 4):
            rows, mine, count = inputs[piece], _index(state[piece] + 1), 1
            rows[1] = OWN_STEP + on_turn * STEP_COUNT + state[piece] + 1
            first = add(shared, load(weights, rows[1]))
            if 0 < mine < STEP_COUNT - 1:
                for other in range(4 * seat, 4 * seat + pieces):
                    friend = FRIEND_ROWS[mine, _index(state[_index(other)] + 1)]
                    row = UNRELATED if other == piece else friend
                    count += 1
                    rows[_index(count)], first = row, add(first, load(weights, row))
            if IS_ON_RING[mine]:
                stacked = blockading >> piece & 1
                sheltered = 1 if stacked or not is_exposed(state, state[piece]) else 0
                for owner in range(players):
                    if not are_rivals(state, seat, owner):
                        continue
                    offset = color_offset(state, seat, owner)
                    sooner = 1 if _wait(state, owner) < wait else 0
                    by_step = RIVAL_ROWS[sheltered, sooner, offset, mine]
                    for other in range(4 * owner, 4 * owner + pieces):
                        theirs = _index(state[_index(other)] + 1)
                        row, count = by_step[theirs], count + 1
                        rows[_index(count)], first = row, add(first, load(weights, row))
                        if stacked or blockading >> other & 1:
                            row, count = BLOCKADE_ROWS[stacked, offset, mine, theirs], count + 1
                            rows[_index(count)], first = row, add(first, load(weights, row))
            rows[0] = count
            store(units, piece, first)
            total = add(total, where_positive(first, first))
        store(units, _SUM + seat, total)


@kernel
def forward(weights: Floats, state: Ints, units: Floats, inputs: Ints, chances: Floats) -> None:
    """Write each seat's chance to win into `chances`."""
    players, team_size = state[PLAYERS], _team_size(state)
    _first_layer(weights, state, units, inputs)
    for seat in range(0, players, 2):  # Two seats share each load. A fourth may be idle.
        one, two = zeros(), zeros()
        for unit in range(WIDTH):
            row = load(weights, MIX + unit)
            one = add(one, scale(units[_SUM + seat, unit], row))
            two = add(two, scale(units[_SUM + seat + 1, unit], row))
        store(units, _MIXED + seat, one)
        store(units, _MIXED + seat + 1, two)
    share, total, highest = np.float32(1 / (players - team_size)), _ZERO, np.float32(-1e9)
    for seat in range(players):
        rivals, score = zeros(), _ZERO
        for rival in range(players):
            if are_rivals(state, seat, rival):
                rivals = add(rivals, load(units, _MIXED + rival))
        store(units, _SECOND + seat, scale(share, rivals))
        for unit in range(HALF):
            own = weights[HEAD, unit] + units[_MIXED + seat, unit]
            score += (
                max(own + units[_SECOND + seat, HALF + unit], _ZERO) * weights[HEAD, HALF + unit]
            )
        for unit in range(WIDTH):
            score += units[_SUM + seat, unit] * weights[DIRECT, unit]
        chances[seat] = score
    if team_size == 2:
        for seat in range(2):
            chances[seat] = chances[seat + 2] = chances[seat] + chances[seat + 2]
    for seat in range(players):
        highest = max(highest, chances[seat])
    for seat in range(players):
        chances[seat] = np.exp(chances[seat] - highest)
        total += chances[seat]
    for seat in range(players):
        chances[seat] *= np.float32(team_size) / total


@kernel
def transpose_mix(weights: Floats, transposed: Floats) -> None:
    """Transpose the second layer, which `backward` reads by columns."""
    for row in range(WIDTH):
        for unit in range(WIDTH):
            transposed[unit, row] = weights[MIX + row, unit]


@kernel
def backward(
    weights: Floats,
    transposed: Floats,
    state: Ints,
    units: Floats,
    inputs: Ints,
    errors: Floats,
    out: Floats,
) -> None:
    """Add to `out` the cross-entropy gradient for errors = chances - targets, after `forward`."""
    players = state[PLAYERS]
    share = np.float32(1 / (players - _team_size(state)))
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
            if are_rivals(state, seat, rival):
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
    store(out, UNRELATED, zeros())


@kernel
def _accumulate(matrix: Floats, row: int, value: object) -> None:
    store(matrix, row, add(load(matrix, row), value))

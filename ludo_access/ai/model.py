"""The value network on numpy: each seat's chance to win, for many positions at once."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ludo_access.ai import features
from ludo_access.ai.features import DIRECT, HALF, HEAD, MIX, PLACES, UNRELATED
from ludo_access.engine.board import GOAL, PIECES, TABLES
from ludo_access.engine.position import Position

Floats = NDArray[np.float32]


@cache
def load_weights(name: str) -> Floats:
    with np.load(Path(__file__).with_name("weights.npz")) as networks:
        return np.asarray(networks[name], np.float32)


@cache
def _layout(players: int) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """Each piece's seat; color offsets by [seat, piece]; the other pieces of each piece."""
    seats = np.repeat(np.arange(players), PIECES)
    colors = np.array(TABLES[players])
    others = [np.delete(np.arange(len(seats)), piece) for piece in range(len(seats))]
    return seats, (colors[seats] - colors[:, None]) % 4, np.array(others)


def evaluate(positions: Sequence[Position]) -> Floats:
    """Chances by [position, seat]. The positions must all have the same table."""
    players = len(positions[0].steps)
    weights = load_weights(features.network_name(players))
    seats, offsets, others = _layout(players)
    # A game with fewer pieces is a four-piece game in which the rest have finished.
    finished = (GOAL,) * (PIECES - len(positions[0].steps[0]))
    places = 1 + np.array(
        [[step for pieces in each.steps for step in pieces + finished] for each in positions]
    )
    turns, sixes = np.array([(each.seat, each.sixes) for each in positions]).T
    waits = (np.arange(players) - turns[:, None]) % players

    shared = weights[features.CONTEXT + offsets * PLACES + places[:, None, :]].sum(axis=2)
    shared += weights[features.TURN + ((players - 2) * 4 + waits) * 3 + sixes[:, None]]
    piece_waits, mine, theirs = waits[:, seats], places[:, :, None], places[:, others]
    sooner = (piece_waits[:, others] < piece_waits[:, :, None]).astype(np.intp)
    pair_offsets = offsets[seats[:, None], others]
    pairs = np.where(
        pair_offsets == 0,
        features.FRIEND_ROWS[mine, theirs],
        features.RIVAL_ROWS[sooner, pair_offsets, mine, theirs],
    )
    first = weights[features.OWN_STEP + (piece_waits == 0) * PLACES + places] + shared[:, seats]
    for rows in np.moveaxis(pairs, 2, 0):
        if (rows != UNRELATED).any():
            first += weights[rows]

    pieces = np.maximum(first, 0).reshape(len(positions), players, PIECES, -1).sum(axis=2)
    mixed = pieces @ weights[MIX:HEAD]
    seen = mixed[..., HALF:]
    rivals = (seen.sum(axis=1, keepdims=True) - seen) / (players - 1)
    second = np.maximum(weights[HEAD, :HALF] + mixed[..., :HALF] + rivals, 0)
    scores = second @ weights[HEAD, HALF:] + pieces @ weights[DIRECT]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    for index, position in enumerate(positions):
        if position.is_over and not position.rules.play_on:
            chances[index] = np.isin(np.arange(players), position.winners)
        elif position.rules.outlasts_a_finish:
            # The network knows one race to the finish, so a color that has finished is left out.
            scores[index, position.finished] = -np.inf
            odds = np.exp(scores[index] - scores[index].max())
            chances[index] = odds / odds.sum()
            if position.rules.teams:
                chances[index] += np.roll(chances[index], 2)
    return chances

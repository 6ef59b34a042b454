"""The value network on numpy: each seat's chance to win, for many positions at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo_access.ai import features
from ludo_access.ai.features import DIRECT, HALF, HEAD, MIX, STEP_COUNT, UNRELATED
from ludo_access.ai.weights import Floats, summed
from ludo_access.engine.board import GOAL, PIECES, TABLES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import Rules

Indexes = NDArray[np.intp]
Booleans = NDArray[np.bool_]
# Pairs of pieces, each as its seat and its number from 1, that are rated as if they never met.
IgnoredPairs = Collection[tuple[tuple[int, int], tuple[int, int]]]
_terms_for = lru_cache(features.terms_for)


class _Layout(NamedTuple):
    """How the pieces of a table relate, whatever their steps."""

    seats: Indexes  # By piece.
    offsets: Indexes  # Between colors, by [seat, piece].
    others: Indexes  # By piece: the other pieces, but for a partner's, which it never meets.
    rivals: Floats  # By [seat, seat]: each rival's share in the mean over the rivals.


@cache
def _layout(colors: tuple[int, ...], teams: bool) -> _Layout:
    seats = np.repeat(np.arange(len(colors)), PIECES)
    between = (np.array(colors) - np.array(colors)[:, None]) % 4
    rivals = (between % 2 == 1) if teams else (between != 0)
    related = (rivals | (between == 0))[seats][:, seats] & ~np.eye(len(seats), dtype=bool)
    others = related.nonzero()[1].reshape(len(seats), -1)
    shares = np.where(rivals, 1 / np.count_nonzero(rivals[0]), 0).astype(np.float32)
    return _Layout(seats, between[:, seats], others, shares)


def evaluate(positions: Sequence[Position], ignored_pairs: Sequence[IgnoredPairs] = ()) -> Floats:
    """Chances by [position, seat]. The positions must all have the same number of players.

    Partners both get their team's chance. Under `play-on` it is the chance to finish next, which
    makes it an ordinary race between the colors that are left.

    The coach gives each position its `ignored_pairs`, to learn what a chase or a danger is worth.
    """
    players = len(positions[0].steps)
    chances = np.zeros((len(positions), players), np.float32)
    races: dict[tuple[tuple[int, ...], int, Rules], list[int]] = defaultdict(list)
    for index, position in enumerate(positions):
        racing = tuple(range(players))
        if position.rules.play_on:
            racing = tuple(seat for seat in racing if seat not in position.finished)
        if position.is_over:
            winners = racing if position.rules.play_on else position.winners
            chances[index, winners] = 1
        else:
            races[racing, len(position.steps[0]), position.rules].append(index)
    for (racing, _, _), indexes in races.items():
        alike = [positions[index] for index in indexes]
        apart = (
            _ignored_mask([ignored_pairs[index] for index in indexes], racing)
            if ignored_pairs
            else None
        )
        chances[np.ix_(indexes, racing)] = _race(alike, racing, apart)
    return chances


def _ignored_mask(ignored_pairs: list[IgnoredPairs], racing: tuple[int, ...]) -> Booleans:
    """Whether two pieces never meet, by [position, piece, piece]."""
    count = len(racing) * PIECES
    apart = np.zeros((len(ignored_pairs), count, count), np.bool_)
    for index, pairs in enumerate(ignored_pairs):
        for pair in pairs:
            if all(seat in racing for seat, _ in pair):
                one, other = (racing.index(seat) * PIECES + number - 1 for seat, number in pair)
                apart[index, one, other] = apart[index, other, one] = True
    return apart


def _race(positions: list[Position], racing: tuple[int, ...], apart: Booleans | None) -> Floats:
    """Chances by [position, racing seat], for positions of one kind of game."""
    steps = positions[0].steps
    rules = positions[0].rules
    colors = tuple(TABLES[len(steps)][seat] for seat in racing)
    pieces = len(steps[0])
    weights = summed(features.network_name(len(racing)), _terms_for(colors, pieces, rules))
    layout = _layout(colors, rules.teams)
    # A game with fewer pieces is a four-piece game in which the rest have finished.
    absent = (GOAL,) * (PIECES - pieces)
    step_indexes = 1 + np.array(
        [[step for seat in racing for step in each.steps[seat] + absent] for each in positions]
    )
    turns = np.array([(racing.index(each.seat), each.sixes, each.tries) for each in positions])

    first = _first_layer(weights, layout, rules, step_indexes, turns, apart)
    sums = np.maximum(first, 0).reshape(len(positions), len(racing), PIECES, -1).sum(axis=2)
    mixed = sums @ weights[MIX:HEAD]
    second = weights[HEAD, :HALF] + mixed[..., :HALF] + layout.rivals @ mixed[..., HALF:]
    scores = np.maximum(second, 0) @ weights[HEAD, HALF:] + sums @ weights[DIRECT]
    if rules.teams:
        scores += np.roll(scores, 2, axis=1)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    winners = 2 if rules.teams else 1
    chances: Floats = winners * odds / odds.sum(axis=1, keepdims=True)
    return chances


def _first_layer(
    weights: Floats,
    layout: _Layout,
    rules: Rules,
    step_indexes: Indexes,
    turns: Indexes,
    apart: Booleans | None,
) -> Floats:
    """Each piece's sum of rows, by [position, piece, unit]."""
    players = len(layout.offsets)
    turn, sixes, tries = turns.T[:, :, None]
    waits = (np.arange(players) - turn) % players  # By [position, seat]: turns until its own.
    on_turn = np.where(waits == 0, 1, 0)

    by_seat = weights[
        features.CONTEXT + layout.offsets * STEP_COUNT + step_indexes[:, None, :]
    ].sum(axis=2)
    by_seat += weights[features.TURN + ((players - 2) * 4 + waits) * 3 + sixes]
    by_seat += weights[features.TRIES_ROWS[on_turn, tries]]
    own_steps = weights[features.OWN_STEP + on_turn[:, layout.seats] * STEP_COUNT + step_indexes]
    first: Floats = own_steps + by_seat[:, layout.seats]

    pair_rows = _pair_rows(layout, rules, step_indexes, waits[:, layout.seats], apart)
    for rows in np.moveaxis(pair_rows, 2, 0):
        if (rows != UNRELATED).any():
            first += weights.take(rows, axis=0)  # Quicker than indexing.
    return first


def _pair_rows(
    layout: _Layout, rules: Rules, step_indexes: Indexes, waits: Indexes, apart: Booleans | None
) -> Indexes:
    """The rows for how each other piece lies from a piece, by [position, piece, pair]."""
    mine = step_indexes[:, :, None]
    theirs = step_indexes[:, layout.others]
    offset = layout.offsets[layout.seats[:, None], layout.others]
    is_friend = offset == 0
    sooner = np.where(waits[:, layout.others] < waits[:, :, None], 1, 0)
    is_sheltered = features.IS_SAFE[mine] & (not rules.no_safe_squares)

    pairs = []
    if rules.blockades:
        has_company = ((mine == theirs) & is_friend).any(axis=2)
        is_stacked = has_company & features.IS_ON_RING[step_indexes]
        mine_is_stacked = is_stacked[:, :, None]
        is_sheltered |= mine_is_stacked
        has_blockade = (mine_is_stacked | is_stacked[:, layout.others]) & ~is_friend
        blockades = features.BLOCKADE_ROWS[np.where(mine_is_stacked, 1, 0), offset, mine, theirs]
        pairs.append(np.where(has_blockade, blockades, UNRELATED))
    rivals = features.RIVAL_ROWS[np.where(is_sheltered, 1, 0), sooner, offset, mine, theirs]
    if apart is not None:
        never_meet = np.take_along_axis(apart, layout.others[None], axis=2)
        rivals = np.where(never_meet, features.never_meeting(rivals), rivals)
    pairs.append(np.where(is_friend, features.FRIEND_ROWS[mine, theirs], rivals))
    return np.concatenate(pairs, axis=2)

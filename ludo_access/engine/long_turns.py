"""The hunt of one turn under rules that give it millions of ways to go, with numpy.

Only the hunter moves, and only forward. So the states of its turn fall into layers by the sum of
its steps. They are listed from the first layer on, and valued from the last one back.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo_access.engine.board import FACES, GOAL, PIECES, YARD
from ludo_access.engine.moves import moves_for
from ludo_access.engine.position import Position

# A layer this small costs no more to keep whole, and so sparse boards come out exact.
_FEW = 40
# A cut state is guessed from a neighbor, which is too low where it is low. Fitted on crowded rings.
_GUESS_SLOPE, _GUESS_BASE = 0.8, 0.06

Array = NDArray[Any]
# A state is one integer. From the low end: a bit for each prey still in reach, the sixes, four
# places in order, the rolls in a row without a move, and the sum of the places.
_SIXES, _PLACES, _WAITS, _SUM = 12, np.array([[14], [20], [26], [32]]), 38, 40
_PREY = (1 << _SIXES) - 1
_HOME = GOAL - YARD  # A place is a step counted from the yard, so that none is negative.


class _Layer(NamedTuple):
    states: Array
    faces: Array  # How many rolls count in each state.
    slots: Array  # For each option, in order: its state's index * 6 + its roll - 1,
    taken: Array  # the bit of the prey that it captures,
    reached: Array  # and the state that it leads to, or 0 if the hunt ends.


class _Turn:
    """The moves from every place. A blockade cannot be captured, so they hold all turn."""

    def __init__(self, turn: Position, targets: list[int]) -> None:
        steps, seat, _, _, self.rules = turn
        bits: dict[int, int] = {}
        to, prey = ([[0] * 6 for _ in range(_HOME + 1)] for _ in range(2))
        reach = [0] * (_HOME + 1)
        for step in range(GOAL - 1, YARD - 1, -1):
            alone = turn._replace(steps=(*steps[:seat], (step,), *steps[seat + 1 :]))
            for roll in FACES:
                for move in moves_for(alone, roll):
                    place, end, bit = step - YARD, move.to - YARD, 0
                    if move.captures and (self.rules.capture_bonus or move.to in targets):
                        bit = bits.setdefault(move.to, 1 << len(bits))
                    to[place][roll - 1], prey[place][roll - 1] = end, bit
                    goes_on = roll == 6 or (bit and self.rules.capture_bonus)
                    reach[place] |= bit | (reach[end] if goes_on else 0)
        self.to, self.prey, self.reach = np.array(to), np.array(prey, np.int16), np.array(reach)
        self.free = (self.to > 0) & (np.array(FACES) == 6)  # These moves always keep the turn.
        self.free |= (self.to == _HOME) & self.rules.goal_bonus
        self.targets = np.array([bits.get(target, 1 << _SIXES) for target in targets], np.int16)
        self.hit = (np.arange(_PREY + 1)[:, None] & self.targets > 0).astype(float)  # By prey.
        self.wanted = np.bitwise_or.reduce(self.targets)
        places = np.array([*steps[seat], *[GOAL] * PIECES][:PIECES])[:, None] - YARD
        self.first = self.pack(places, _PREY, 0)

    def pack(self, places: Array, prey: Array | int, sixes: Array | int) -> Array:
        """The states, or 0 for those with no target in reach."""
        a, b, c, d = places
        prey = prey & (self.reach[a] | self.reach[b] | self.reach[c] | self.reach[d])
        a, b, c, d = np.minimum(a, b), np.maximum(a, b), np.minimum(c, d), np.maximum(c, d)
        a, b, c, d = np.minimum(a, c), np.maximum(a, c), np.minimum(b, d), np.maximum(b, d)
        ordered = a | np.minimum(b, c) << 6 | np.maximum(b, c) << 12 | d << 18
        states = (a + b + c + d) << _SUM | ordered << _PLACES[0] | sixes << _SIXES | prey
        return np.where(prey & self.wanted, states, 0)

    def layer(self, states: Array) -> _Layer:
        """Every option in these states that captures or keeps the turn."""
        rules, places = self.rules, states >> _PLACES & 63
        prey, sixes = (states & _PREY).astype(np.int16), states >> _SIXES & 3
        taken = self.prey.take(places, 0) & prey[:, None]  # By piece, state and roll.
        useful = self.free.take(places, 0) | (taken > 0)
        useful[1:][places[1:] == places[:-1]] = False
        no_six = ~useful[:, :, 5].any(0)
        useful[:, :, 5] &= sixes < 2
        options = np.flatnonzero(useful.reshape(PIECES, -1).T)
        slots, piece = options >> 2, options & 3
        state = slots // 6
        face, taken = slots - 6 * state, taken.take(piece * 6 * len(states) + slots)
        moved, mover = places.take(state, 1), piece * len(slots) + np.arange(len(slots))
        moved.put(mover, self.to.take(moved.take(mover) * 6 + face))
        row = 0 if rules.unlimited_sixes else (sixes[state] + 1) * (face == 5)
        reached = self.pack(moved, prey[state] ^ taken, row)
        if not rules.capture_bonus:
            reached[(taken > 0) & (face < 5)] = 0

        # Rolls without a move. An unlimited 6 changes nothing, and so is left out of the count.
        waits: list[tuple[Array, int, Array]] = []
        if not rules.unlimited_sixes:
            waits.append((no_six & (sixes < 2), 6, states + (1 << _SIXES)))
        if rules.three_tries and not places[0].all():
            trying = (places % _HOME == 0).all(0) & (states >> _WAITS & 3 < 2)
            failed = (roll for roll in FACES if roll not in rules.entry_rolls)
            waits += [(trying, roll, states & ~(3 << _SIXES)) for roll in failed]
        for where, roll, after in waits:
            if where.any():
                new = np.flatnonzero(where) * 6 + roll - 1
                at = slots.searchsorted(new)
                slots, taken = np.insert(slots, at, new), np.insert(taken, at, 0)
                reached = np.insert(reached, at, after[where] + (1 << _WAITS))
        return _Layer(states, 6 - (no_six & rules.unlimited_sixes), slots, taken, reached)


def bounds(position: Position, targets: list[int], floor: float) -> list[list[float]]:
    """The low figures and the high figures for the best chance to capture on each target step.

    States rarer than `floor` are cut. They count as a miss in the low figure and as a hit in the
    high one, so the true chance is sure to lie between.
    """
    turn = _Turn(position, targets)
    hit = np.tile(turn.hit, 2)
    in_reach = hit * np.repeat((0, 1), len(targets))
    values = _valued(_explore(turn, floor), hit, lambda prey, _: in_reach.take(prey, 0))
    return [side.tolist() for side in np.split(values, 2)]


def estimate(position: Position, targets: list[int], floor: float) -> list[float]:
    """As `bounds`, but each cut state is guessed from the kept one that is most like it."""
    turn = _Turn(position, targets)

    def guess(prey: Array, alike: Array) -> Array:
        guessed: Array = _GUESS_SLOPE * alike + _GUESS_BASE * (alike > 0)
        guessed *= turn.hit.take(prey, 0)
        return guessed

    return [*map(float, _valued(_explore(turn, floor), turn.hit, guess))]


def _valued(layers: list[_Layer], hit: Array, if_cut: Callable[[Array, Array], Array]) -> Array:
    """The first state's chances. `if_cut` gets the prey in reach, and the neighbors' best."""
    states = np.concatenate([*(layer.states for layer in layers), [np.iinfo(np.int64).max]])
    values, end = np.zeros((len(states), hit.shape[1])), len(states) - 1
    for layer in reversed(layers):
        index = end + states[end:].searchsorted(layer.reached)
        gains = values.take(index, 0)
        cut = np.flatnonzero(states[index] != layer.reached)
        alike = np.maximum(gains.take(cut, 0), values.take(index[cut] - 1, 0))
        gains[cut] = if_cut(layer.reached[cut] & _PREY, alike)
        np.maximum(gains, hit.take(layer.taken, 0), out=gains)
        rolls = np.flatnonzero(np.diff(layer.slots, prepend=-1))
        best = np.zeros((6, len(layer.states), gains.shape[1]))
        state, face = np.divmod(layer.slots[rolls], 6)
        best[face, state] = np.maximum.reduceat(gains, rolls)
        values[end - len(layer.states) : end] = best.sum(0) / layer.faces[:, None]
        end -= len(layer.states)
    first: Array = values[0]
    return first


def _explore(turn: _Turn, floor: float) -> list[_Layer]:
    """The states that a hunter who chose at random would reach with odds of `floor` or more."""
    layers = []
    waiting = turn.first[turn.first > 0]
    odds = np.ones(len(waiting))
    while len(waiting):
        is_next = waiting < ((waiting.min() >> _WAITS) + 1) << _WAITS
        now, later = np.flatnonzero(is_next), np.flatnonzero(~is_next)
        states, index = np.unique(waiting[now], return_inverse=True)
        chance = np.bincount(index, odds[now])
        waiting, odds = waiting[later], odds[later]
        likely = (chance >= floor) | (len(states) <= _FEW)
        if likely.any():
            layer = turn.layer(states[likely])
            layers.append(layer)
            alive = layer.reached > 0
            slots = layer.slots[alive]
            share = (chance[likely] / layer.faces)[slots // 6] / np.bincount(slots)[slots]
            waiting = np.concatenate([waiting, layer.reached[alive]])
            odds = np.concatenate([odds, share])
    return layers

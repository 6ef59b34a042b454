"""Sure bounds for the hunt of one turn, under rules that give it millions of ways to go.

Only the hunter moves, and only forward. So the states of its turn fall into layers by the sum of
its steps. They are listed from the first layer on, and valued from the last one back. Each layer is
one numpy array, cut down to its likeliest states so that the search stays within its budget.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo_access.engine.board import FACES, GOAL, PIECES, YARD
from ludo_access.engine.moves import moves_for
from ludo_access.engine.position import Position

Array = NDArray[Any]

# A layer this small costs no more to keep whole, and so sparse boards come out exact.
_SMALL_LAYER = 40
_LAYER_SHARE = 10  # A layer may spend one part in this many of the budget that is left.
_LAYER_COST = 100  # Handling a layer at all takes about as long as this many states.
_NEGLIGIBLE_ODDS = 1e-9

# A state is one integer. From the low end: a bit for each prey still in reach, the sixes, four
# places in order, the rolls in a row without a move, and the sum of the places. So the states of a
# layer sort together, and before those of any later layer.
_SIXES_SHIFT = 12
_PLACE_SHIFTS = np.array([[14], [20], [26], [32]])
_WAITS_SHIFT = 38
_SUM_SHIFT = 40
_PREY_MASK = (1 << _SIXES_SHIFT) - 1
_PLACE_MASK = 0b111111
_COUNT_MASK = 0b11
_HUNT_OVER = 0  # In place of a state.

# A place is a step counted from the yard, so that none is negative.
_YARD_PLACE = 0
_GOAL_PLACE = GOAL - YARD
_SIX = FACES.index(6)


def _prey_in(states: Array) -> Array:
    return (states & _PREY_MASK).astype(np.int16)


def _sixes_in(states: Array) -> Array:
    return (states >> _SIXES_SHIFT) & _COUNT_MASK


def _places_in(states: Array) -> Array:
    """The places by piece and state, the rearmost piece first."""
    places: Array = (states >> _PLACE_SHIFTS) & _PLACE_MASK
    return places


def _waits_in(states: Array) -> Array:
    return (states >> _WAITS_SHIFT) & _COUNT_MASK


def _has_none_in_play(places: Array) -> Array:
    is_out_of_play = (places == _YARD_PLACE) | (places == _GOAL_PLACE)
    return np.asarray(is_out_of_play.all(axis=0))


def _in_order(places: Array) -> tuple[Array, Array, Array, Array]:
    """Sort each state's four places. Five comparisons are far quicker than numpy's sort."""
    a, b, c, d = places
    a, b = np.minimum(a, b), np.maximum(a, b)
    c, d = np.minimum(c, d), np.maximum(c, d)
    a, c = np.minimum(a, c), np.maximum(a, c)
    b, d = np.minimum(b, d), np.maximum(b, d)
    return a, np.minimum(b, c), np.maximum(b, c), d


class _Options(NamedTuple):
    """What the hunter can do in a layer, in the order of the slots."""

    slots: Array  # The index of the state * 6 + the index of the face.
    taken: Array  # The bit of the prey that is captured, if any.
    reached: Array  # The state that follows.


class _Layer(NamedTuple):
    states: Array
    faces: Array  # How many faces count in each state.
    options: _Options


class _Hunt:
    """The moves from every place. A blockade cannot be captured, so they hold all turn."""

    def __init__(self, turn: Position, targets: list[int]) -> None:
        self.rules = turn.rules
        bits = self._tabulate_moves(turn, targets)
        out_of_reach = _PREY_MASK + 1  # A bit that no state has.
        target_bits = np.array([bits.get(target, out_of_reach) for target in targets])
        self.wanted = np.bitwise_or.reduce(target_bits)
        # By a set of prey and a target: 1 if the target is in the set.
        self.includes = (np.arange(_PREY_MASK + 1)[:, None] & target_bits > 0).astype(float)

        own = turn.steps[turn.seat]
        absent = (GOAL,) * (PIECES - len(own))
        self.first = self._pack(np.array(own + absent)[:, None] - YARD, _PREY_MASK, 0)

    def _tabulate_moves(self, turn: Position, targets: list[int]) -> dict[int, int]:
        """Fill in the tables by place and face. Returns the bit of each step that holds prey."""
        bits: dict[int, int] = {}
        ends = [[0] * len(FACES) for _ in range(_GOAL_PLACE + 1)]
        prey = [[0] * len(FACES) for _ in range(_GOAL_PLACE + 1)]
        reach = [0] * (_GOAL_PLACE + 1)  # All the prey that one turn could take from a place.
        steps = list(turn.steps)
        for step in reversed(range(YARD, GOAL)):
            steps[turn.seat] = (step,)
            alone = turn._replace(steps=tuple(steps))
            place = step - YARD
            for face, roll in enumerate(FACES):
                for move in moves_for(alone, roll):
                    end = ends[place][face] = move.to - YARD
                    if move.captures and (self.rules.capture_bonus or move.to in targets):
                        prey[place][face] = bits.setdefault(move.to, 1 << len(bits))
                        reach[place] |= prey[place][face]
                    if roll == 6 or (move.captures and self.rules.capture_bonus):
                        reach[place] |= reach[end]
        self.ends = np.array(ends)
        self.prey = np.array(prey, np.int16)
        self.reach = np.array(reach)
        self.keeps_turn = (self.ends > 0) & (np.array(FACES) == 6)
        if self.rules.goal_bonus:
            self.keeps_turn |= self.ends == _GOAL_PLACE
        return bits

    def _pack(self, places: Array, prey: Array | int, sixes: Array | int) -> Array:
        """Make states of their parts. The hunt is over in those with no target in reach."""
        a, b, c, d = _in_order(places)
        in_reach = prey & (self.reach[a] | self.reach[b] | self.reach[c] | self.reach[d])
        packed_places = (a | b << 6 | c << 12 | d << 18) << _PLACE_SHIFTS[0]
        states = (a + b + c + d) << _SUM_SHIFT | packed_places | sixes << _SIXES_SHIFT | in_reach
        return np.where(in_reach & self.wanted, states, _HUNT_OVER)

    def layer(self, states: Array) -> _Layer:
        """Every option in these states that captures or keeps the turn."""
        places = _places_in(states)
        may_use_a_six = _sixes_in(states) < 2
        # These two are by piece, state and face.
        taken = self.prey.take(places, 0) & _prey_in(states)[:, None]
        useful = self.keeps_turn.take(places, 0) | (taken > 0)
        useful[1:][places[1:] == places[:-1]] = False  # One piece stands for its whole stack.
        six_is_idle = ~useful[:, :, _SIX].any(axis=0)
        useful[:, :, _SIX] &= may_use_a_six
        options = self._moves(states, places, useful, taken)

        faces = np.full(len(states), len(FACES))
        if self.rules.unlimited_sixes:
            faces[six_is_idle] -= 1  # Such a 6 changes nothing, so it is as good as not rolled.
        else:
            one_more_six = states + (1 << _SIXES_SHIFT)
            options = _with_wait(options, six_is_idle & may_use_a_six, 6, one_more_six)
        if self.rules.three_tries and (places[0] == _YARD_PLACE).any():
            may_try_again = _has_none_in_play(places) & (_waits_in(states) < 2)
            without_sixes = states & ~(_COUNT_MASK << _SIXES_SHIFT)
            for roll in FACES:
                if roll not in self.rules.entry_rolls:
                    options = _with_wait(options, may_try_again, roll, without_sixes)
        return _Layer(states, faces, options)

    def _moves(self, states: Array, places: Array, useful: Array, taken: Array) -> _Options:
        """Make each useful move. Flat indexes are much quicker than indexing by several arrays."""
        chosen = np.flatnonzero(useful.reshape(PIECES, -1).T)
        slots = chosen // PIECES
        piece = chosen - slots * PIECES
        state = slots // 6
        face = slots - state * 6
        taken = taken.take(piece * 6 * len(states) + slots)

        moved = places.take(state, 1)
        mover = piece * len(slots) + np.arange(len(slots))
        moved.put(mover, self.ends.take(moved.take(mover) * 6 + face))
        before = states.take(state)
        sixes = (
            0 if self.rules.unlimited_sixes else np.where(face == _SIX, _sixes_in(before) + 1, 0)
        )
        reached = self._pack(moved, _prey_in(before) ^ taken, sixes)
        if not self.rules.capture_bonus:
            reached[(taken > 0) & (face != _SIX)] = _HUNT_OVER
        return _Options(slots, taken, reached)


def _with_wait(options: _Options, where: Array, roll: int, after: Array) -> _Options:
    """Add a roll that moves nothing and keeps the turn, in the states that `where` picks."""
    if not where.any():
        return options
    slots = np.flatnonzero(where) * 6 + FACES.index(roll)
    at = options.slots.searchsorted(slots)
    return _Options(
        np.insert(options.slots, at, slots),
        np.insert(options.taken, at, 0),
        np.insert(options.reached, at, after[where] + (1 << _WAITS_SHIFT)),
    )


def bounds(turn: Position, targets: list[int], budget: int) -> list[tuple[float, float]]:
    """For each target step, a low and a high figure for the best chance to capture there.

    The search looks at about `budget` states at most. Those that it cuts count as a miss in the low
    figure and as a hit in the high one, so the true chance is sure to lie between.
    """
    hunt = _Hunt(turn, targets)
    # Each row of values has the low figures, and then the high ones.
    if_taken = np.hstack([hunt.includes, hunt.includes])
    if_cut = np.hstack([np.zeros_like(hunt.includes), hunt.includes])
    low, high = np.split(_value_of_first(_explore(hunt, budget), if_taken, if_cut), 2)
    return list(zip(low.tolist(), high.tolist(), strict=True))


def _explore(hunt: _Hunt, budget: int) -> list[_Layer]:
    """The states that a hunter who chose at random would be likeliest to reach."""
    layers = []
    waiting = hunt.first[hunt.first != _HUNT_OVER]
    waiting_odds = np.ones(len(waiting))
    while len(waiting) and budget > 0:
        end_of_layer = ((waiting.min() >> _WAITS_SHIFT) + 1) << _WAITS_SHIFT
        now = np.flatnonzero(waiting < end_of_layer)
        later = np.flatnonzero(waiting >= end_of_layer)
        states, index = np.unique(waiting[now], return_inverse=True)
        odds = np.bincount(index, waiting_odds[now])
        waiting, waiting_odds = waiting[later], waiting_odds[later]

        kept = _likeliest(odds, most=max(budget // _LAYER_SHARE, _SMALL_LAYER))
        if not len(kept):
            continue
        layer = hunt.layer(states[kept])
        layers.append(layer)
        budget -= _LAYER_COST + len(kept)

        goes_on = layer.options.reached != _HUNT_OVER
        slots = layer.options.slots[goes_on]
        odds_of_a_face = odds[kept] / layer.faces
        odds_of_an_option = odds_of_a_face[slots // 6] / np.bincount(slots)[slots]
        waiting = np.concatenate([waiting, layer.options.reached[goes_on]])
        waiting_odds = np.concatenate([waiting_odds, odds_of_an_option])
    return layers


def _likeliest(odds: Array, most: int) -> Array:
    """The indexes, in order, of the states of a layer that are worth the work."""
    if len(odds) <= _SMALL_LAYER:
        return np.arange(len(odds))
    floor = _NEGLIGIBLE_ODDS
    if len(odds) > most:
        floor = max(floor, np.partition(odds, -most)[-most])
    return np.flatnonzero(odds >= floor)[:most]


def _value_of_first(layers: list[_Layer], if_taken: Array, if_cut: Array) -> Array:
    """The first state's row of values. The two tables give a row for each set of prey."""
    past_the_end = [np.iinfo(np.int64).max]  # So that every search finds an index.
    states = np.concatenate([*(layer.states for layer in layers), past_the_end])
    values = np.zeros((len(states), if_taken.shape[1]))
    end = len(states) - 1
    for layer in reversed(layers):
        slots, taken, reached = layer.options
        index = end + states[end:].searchsorted(reached)
        gains = values.take(index, 0)
        cut = np.flatnonzero(states[index] != reached)  # An ended hunt too: it has no prey.
        gains[cut] = if_cut.take(_prey_in(reached[cut]), 0)
        np.maximum(gains, if_taken.take(taken, 0), out=gains)

        first_of_each_slot = np.flatnonzero(np.diff(slots, prepend=-1))
        state, face = np.divmod(slots[first_of_each_slot], 6)
        best = np.zeros((len(FACES), len(layer.states), gains.shape[1]))
        best[face, state] = np.maximum.reduceat(gains, first_of_each_slot)
        start = end - len(layer.states)
        values[start:end] = best.sum(axis=0) / layer.faces[:, None]
        end = start
    first: Array = values[0]
    return first

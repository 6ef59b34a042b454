"""Gradient descent on the terms whose sum is the network for one kind of game."""

import numpy as np

from ludo_access.ai.features import ROWS, WIDTH
from tools.training.compiled import Floats, Ints, kernel
from tools.training.fast_engine import PLAYERS
from tools.training.fast_network import backward, forward, transpose_mix, workspace
from tools.training.rows import add, aligned, load, scale, store, zeros


@kernel
def _add_up(terms: Floats, chosen: Ints, weights: Floats) -> None:
    for row in range(ROWS):
        total = zeros()
        for term in chosen:
            total = add(total, load(terms[term], row))
        store(weights, row, total)


@kernel
def _find_gradient(
    weights: Floats,
    transposed: Floats,
    states: Ints,
    targets: Floats,
    work: tuple[Floats, Ints],
    errors: Floats,
    gradient: Floats,
) -> float:
    units, inputs = work
    squares = 0.0
    transpose_mix(weights, transposed)
    for index in range(len(states)):
        forward(weights, states[index], units, inputs, errors)
        for seat in range(states[index, PLAYERS]):
            errors[seat] -= targets[index, seat]
        squares += errors[0] ** 2
        backward(weights, transposed, states[index], units, inputs, errors, gradient)
    return squares / len(states)


@kernel
def _adam_step(terms: Floats, chosen: Ints, rates: Floats, moments: Floats, memory: float) -> None:
    """Take one step of Adam. `moments` holds two running means and the gradient, for all terms."""
    quick, slow, tiny = np.float32(1 - memory), np.float32(0.002), np.float32(1e-12)
    mean, square, gradient = moments[0], moments[1], moments[2]
    for row in range(1, ROWS):
        for unit in range(WIDTH):
            # The tiny terms keep unused rows out of subnormal numbers, which are slow.
            slope = gradient[row, unit] + tiny
            mean[row, unit] += quick * (slope - mean[row, unit])
            square[row, unit] += slow * (slope * slope + tiny - square[row, unit])
            gradient[row, unit] = mean[row, unit] / (np.sqrt(square[row, unit]) + np.float32(1e-4))
        step = load(gradient, row)
        store(gradient, row, zeros())
        for term in chosen:
            if rates[term]:
                store(terms[term], row, add(load(terms[term], row), scale(-rates[term], step)))


class Learner:
    """One network's terms, by [term, row, unit], and the state of their descent."""

    def __init__(self, terms: Floats, momentum: float) -> None:
        self.terms = aligned(terms)
        self.work = workspace()
        self._momentum = momentum
        self._weights = aligned(terms[0])
        self._transposed = aligned(terms[0, :WIDTH])
        self._errors = np.zeros(4, np.float32)
        self._moments = aligned(np.zeros((3, ROWS, WIDTH), np.float32))
        self._moments[1] = 1  # Small first steps, while the real spread is not yet known.

    def weights(self, chosen: Ints) -> Floats:
        """The sum of these terms, good until the next call."""
        _add_up(self.terms, chosen, self._weights)
        return self._weights

    def learn(self, chosen: Ints, states: Ints, targets: Floats, rates: Floats) -> float:
        """One step, with a rate for each term. Returns the mean squared error before it."""
        weights, gradient = self.weights(chosen), self._moments[2]
        error = _find_gradient(
            weights, self._transposed, states, targets, self.work, self._errors, gradient
        )
        _adam_step(self.terms, chosen, rates, self._moments, self._momentum)
        return error

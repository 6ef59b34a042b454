import sys
from itertools import islice

import numpy as np
import pytest

from ludo_access import choose_move, play
from ludo_access.ai.features import network_name
from ludo_access.ai.model import evaluate, load_weights
from tests.support.games import random_rolls
from tests.support.program import needs, said

pytestmark = needs(module="numba")


def flat(position):
    steps = [step for own in position.steps for step in own]
    return np.array(
        [*steps, *[-1] * (16 - len(steps)), position.seat, position.sixes, len(position.steps)]
    )


def test_the_fast_engine_plays_like_the_real_one():
    from ludo_access.ai.training import fast_engine

    scratch = fast_engine.opening(4)
    for position, roll, move in random_rolls(seed=7, games=30, house_rules=False):
        classic = choose_move(position, roll)
        assert fast_engine.classic_piece(flat(position), roll, scratch) + 1 == (
            classic.piece if classic else 0
        )
        fast_engine.apply(flat(position), move.piece - 1 if move else -1, roll, scratch)
        reached = play(position, roll, move)
        assert scratch.tolist() == flat(reached).tolist()
        assert fast_engine.winner(scratch) == (reached.seat if reached.is_over else -1)


def test_the_fast_network_agrees_with_numpy_and_with_its_own_gradient():
    from ludo_access.ai.training.fast_network import backward, forward, transpose_mix, workspace

    (units, inputs), rng = workspace(), np.random.default_rng(1)
    for position, _, _ in islice(random_rolls(seed=8, games=8, house_rules=False), 0, None, 61):
        state, players = flat(position), len(position.steps)
        weights, chances = load_weights(network_name(players)), np.zeros(players, np.float32)

        def loss(trial, state=state, chances=chances):
            forward(trial, state, units, inputs, chances)
            return -np.log(float(chances[0]))

        direction = rng.normal(0, 1e-4, weights.shape).astype(np.float32)
        slope = (loss(weights + direction) - loss(weights - direction)) / 2
        loss(weights)
        assert chances == pytest.approx(evaluate([position])[0], abs=1e-4)
        gradient, transposed = np.zeros_like(weights), np.zeros_like(weights[: weights.shape[1]])
        transpose_mix(weights, transposed)
        chances[0] -= 1
        backward(weights, transposed, units, inputs, chances, gradient)
        assert (gradient * direction).sum() == pytest.approx(slope, rel=0.1, abs=1e-4)


@pytest.mark.soak
def test_the_training_command_is_repeatable(tmp_path):
    for name in "ab":
        command = [sys.executable, "-m", "ludo_access.ai.training"]
        report = said("--scale", 0.002, "--output", tmp_path / name, command=command)
        assert "duel: round 4 of 4" in report
    with np.load(tmp_path / "a.npz") as first, np.load(tmp_path / "b.npz") as second:
        assert all((first[name] == second[name]).all() for name in ("duel", "crowd"))

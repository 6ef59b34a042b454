import sys
from itertools import islice
from random import Random

import numpy as np
import pytest

from ludo_access import Position, choose_move, legal_moves, play
from ludo_access.ai import expert, features, weights
from ludo_access.ai.model import evaluate
from ludo_access.engine.rules import Rules
from tests.support.games import crowded_positions, random_rolls
from tests.support.program import needs, said

pytestmark = [pytest.mark.soak, needs(module="numba")]  # Compiling takes long.


def rolls(seed, games):
    """Every rule but play-on, which training has no need of."""
    return (each for each in random_rolls(seed, games) if not each[0].rules.play_on)


def crowded_rolls(seed, count):
    """Blockades and captures are common here. Half of the positions are of teams."""
    rng = Random(seed)
    for position in islice(crowded_positions(seed), count):
        rules = Rules.named([*position.rules.names, *["teams"] * rng.randrange(2)])
        position, roll = position._replace(rules=rules), rng.randint(1, 6)
        yield position, roll, rng.choice(legal_moves(position, roll) or [None])


def test_the_fast_engine_plays_like_the_real_one():
    from tools.training.fast_engine import apply, classic_piece, flat, winner

    scratch = flat(Position.opening(4))
    for position, roll, move in [*rolls(seed=7, games=80), *crowded_rolls(seed=7, count=2000)]:
        classic = choose_move(position, roll)
        assert classic_piece(flat(position), roll, scratch) + 1 == (classic.piece if classic else 0)
        apply(flat(position), move.piece - 1 if move else -1, roll, scratch)
        reached = play(position, roll, move)
        assert scratch.tolist() == flat(reached).tolist()
        assert winner(scratch) == (reached.seat if reached.is_over else -1)


def test_the_fast_network_agrees_with_numpy_and_with_its_own_gradient():
    from tests.benchmarks.fast_expert import weights_for
    from tools.training.fast_engine import flat
    from tools.training.fast_network import backward, forward, transpose_mix, workspace

    (units, inputs), rng, slopes = workspace(), np.random.default_rng(1), []
    for position, _, _ in [*islice(rolls(seed=8, games=40), 0, None, 61), *crowded_rolls(8, 60)]:
        state, matrix = flat(position), weights_for(position)
        chances = np.zeros(len(position.steps), np.float32)

        def loss(trial, state=state, chances=chances):
            forward(trial, state, units, inputs, chances)
            return -np.log(float(chances[0]))

        direction = rng.normal(0, 1e-4, matrix.shape).astype(np.float32)
        direction[features.UNRELATED] = 0
        slope = (loss(matrix + direction) - loss(matrix - direction)) / 2
        loss(matrix)
        assert chances == pytest.approx(evaluate([position])[0], abs=1e-4)
        gradient, transposed = np.zeros_like(matrix), np.zeros_like(matrix[: matrix.shape[1]])
        transpose_mix(matrix, transposed)
        chances[list(position.side(0))] -= 1
        backward(matrix, transposed, state, units, inputs, chances, gradient)
        slopes.append(((gradient * direction).sum(), slope))
    # A step across the corner of a unit spoils the odd one.
    assert np.isclose(*np.transpose(slopes), rtol=0.01, atol=5e-6).mean() > 0.9


def test_two_neighbors_are_trained_as_play_on_meets_them():
    from tools.training.fast_engine import flat
    from tools.training.fast_network import forward, workspace

    # Blue is the neighbor before red, so it takes the first seat.
    position = Position.parse("red=5,30 green=56,56 yellow=56,56 blue=15,40 turn=red rules=play-on")
    state, chances = flat(Position(((15, 40), (5, 30)), 1), neighbors=True), np.zeros(2, np.float32)
    matrix = weights.summed("duel", features.terms_for((0, 1), 2, Rules()))
    forward(matrix, state, *workspace(), chances)
    assert evaluate([position])[0] == pytest.approx([chances[1], 0, 0, chances[0]], abs=1e-4)


def test_the_fast_expert_chooses_like_the_real_one():
    from tests.benchmarks.fast_expert import chances, expert_piece, weights_for
    from tools.training.fast_engine import flat
    from tools.training.fast_network import workspace

    work, choices = workspace(), 0
    for position, roll, _ in islice(rolls(seed=9, games=40), 0, None, 17):
        state, matrix = flat(position), weights_for(position)
        fast = chances(matrix, state, work)[: len(position.steps)]
        assert fast == pytest.approx(expert.chances([position])[0], abs=1e-3)
        if moves := legal_moves(position, roll):
            ranked = {move.piece: value for move, value in expert.ranked(position, roll, moves)}
            chosen = ranked[expert_piece(matrix, state, roll, work) + 1]
            assert chosen == pytest.approx(max(ranked.values()), abs=1e-5)  # Rounding breaks ties.
            choices += len(moves) > 1
    assert choices > 200


def test_the_training_command_is_repeatable(tmp_path):
    for name in "ab":
        command = [sys.executable, "-m", "tools.training"]
        report = said("--scale", 0.002, "--output", tmp_path / name, command=command)
        assert "duel, standard: round 4 of 4" in report
        assert "crowd, variants: round 2 of 2" in report
    with np.load(tmp_path / "a.npz") as first, np.load(tmp_path / "b.npz") as second:
        assert all((first[name] == second[name]).all() for name in first)

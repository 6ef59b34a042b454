import subprocess
from zipfile import ZipFile

import numpy as np
import pytest

from ludo_access.ai import features, weights
from tests.support.program import ROOT, needs
from tools.training.saving import save_weights


def test_the_weights_are_small():
    assert weights.PATH.stat().st_size < 2 * 10**6


def test_stored_corrections_lose_little(tmp_path):
    terms = np.random.default_rng(1).normal(0, 0.03, (2, features.ROWS, features.WIDTH))
    save_weights(tmp_path / "weights.npz", {"duel": terms.astype(np.float32)})
    with np.load(tmp_path / "weights.npz") as stored:
        assert abs(stored["duel 1"] * stored["duel 1 scales"] - terms[1]).max() < 0.001


@needs("uv")
@pytest.mark.soak
def test_the_wheel_has_the_weights_but_not_their_training(tmp_path):
    subprocess.run(["uv", "build", "--out-dir", tmp_path], cwd=ROOT, check=True)
    with ZipFile(*tmp_path.glob("*.whl")) as wheel:
        assert "ludo_access/ai/weights.npz" in wheel.namelist()
        assert not [name for name in wheel.namelist() if "training/" in name]

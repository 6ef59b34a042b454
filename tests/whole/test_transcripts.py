"""Whole games through the real program, against their recordings.

After a change of wording, record again with LUDO_RECORD=1, and read the difference.
"""

import os

import pytest

from tests.benchmarks.words import words_a_roll
from tests.support.program import ROOT, whole_game

GAMES = {
    "normal": ["--seed", "12"],
    "brief": ["--players", "2", "--seed", "5", "--verbosity", "brief"],
    "hot-seat": [
        "--players", "3", "--names", "Ann,はな", "--pieces", "2", "--seed", "7",
        "--verbosity", "full", "--rules", "blockades,easy-finish,three-tries,capture-bonus",
    ],
}  # fmt: skip


@pytest.mark.parametrize("name", GAMES)
def test_recorded_game(language, name):
    told, recording = (
        whole_game(*GAMES[name], "--lang", language),
        ROOT / f"tests/data/{name}-{language}.txt",
    )
    if os.environ.get("LUDO_RECORD"):
        recording.write_text(told, "utf-8")
    assert told.splitlines() == recording.read_text("utf-8").splitlines()
    assert all(len(line) >= 3 for line in told.splitlines())


@pytest.mark.parametrize(("verbosity", "budget"), [("normal", 11), ("brief", 5.5)])
def test_word_budget(verbosity, budget):
    assert words_a_roll(verbosity, games=5) <= budget

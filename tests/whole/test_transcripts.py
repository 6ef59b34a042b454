"""Whole games through the real program, against their recordings.

After a change of wording, record again with LUDO_RECORD=1, and read the difference.
"""

import io
import os
import re

import pytest

from ludo_access.audio.client import Audio
from ludo_access.cli import main
from ludo_access.narration.announcement import in_words, written
from tests.benchmarks.words import play, words_a_roll
from tests.support.program import FIXED_SEED, LUDO_WITH_FIXED_DICE, ROOT, Piped, quick_first

GAMES = {
    "normal": ["--seed", "12"],
    "ladder": ["ladder"],
    "brief": ["--players", "2", "--seed", "5", "--verbosity", "brief"],
    "minimal": ["--players", "3", "--pieces", "3", "--seed", "3", "--verbosity", "minimal"],
    "hot-seat": [
        "--players", "3", "--names", "Ann,はな", "--pieces", "2", "--seed", "7",
        "--verbosity", "full", "--rules", "blockades,easy-finish,three-tries,capture-bonus",
    ],
    "teams": ["--seats=classic,me,easy,classic", "--rules=teams", "--pieces=2", "--seed=3"],
    "play-on": ["--seats=Ann,easy,Ben,classic", "--rules=play-on", "--pieces=1", "--seed=2"],
}  # fmt: skip


def with_cues(flags, typed, monkeypatch):
    """The same game in this process, with each cue that is handed to the audio in brackets."""

    def note(_audio, announcement, _wanted):
        marked = (
            written(each, lambda s: f"[{s.cue}]" * bool(s.cue) + s.text)
            for each in in_words(announcement)
        )
        heard.extend(marked)

    heard = []
    monkeypatch.setattr(Audio, "announce", note)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    monkeypatch.setenv("LUDO_ACCESS_HOME", os.environ["LUDO_ACCESS_HOME"] + "-again")
    assert main(flags) == 0
    return "\n".join([*heard, ""])


@pytest.mark.parametrize("name", quick_first(GAMES, quick=2))
def test_recorded_game(language, name, monkeypatch):
    # The ladder takes no seed, so its dice are fixed where they are drawn.
    monkeypatch.setattr("ludo_access.game.game.random_seed", lambda: FIXED_SEED)
    flags, recording = (
        [*GAMES[name], "--lang", language],
        ROOT / f"tests/data/{name}-{language}.txt",
    )
    with Piped(*flags, command=LUDO_WITH_FIXED_DICE) as game:
        told = game.play_out()
    heard = with_cues(flags, game.typed, monkeypatch)
    if os.environ.get("LUDO_RECORD"):
        recording.write_text(heard, "utf-8")
    assert heard.splitlines() == recording.read_text("utf-8").splitlines()
    assert re.sub(r"\[\w+\]", "", heard) == told
    assert all(len(line) >= 3 for line in told.splitlines())


@pytest.mark.soak
@pytest.mark.parametrize(
    ("verbosity", "budget"), [("normal", 10.5), ("brief", 6.0), ("minimal", 3.5)]
)
def test_word_budget(verbosity, budget):
    assert words_a_roll([play(seed, verbosity=verbosity) for seed in range(20)]) <= budget

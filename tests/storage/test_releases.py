"""Files made by each release's own code give the same answers here as in version 0.4."""

import re
import shutil
from random import Random

import pytest

from ludo_access.storage import schema
from ludo_access.storage.paths import data_file
from tests.storage.files import execute, folder, launched, spare_file
from tests.storage.releases import COMMITS, extract, scripted
from tests.storage.scripted import PLAY_ONE, PLAY_OUT
from tests.support import wording
from tests.support.program import ROOT, Piped, quick_first

NAMES = ("Ann", "Ben", "はな", "José", "Cy")
SHORT = ["--pieces", "2", "--rules", "easy-finish,head-start"]


def sittings(rng, old_format):
    """One of each kind of launch that a release had, for people chosen at random."""
    one, other, third = rng.sample(NAMES, 3)
    level = rng.choice(("easy", "classic"))
    pair = ["--players", "2", "--humans", "2", "--names", f"{one},{other}", *SHORT]
    played = [
        pair,
        ["--players", "3", "--humans", "2", "--names", third, *SHORT],
        ["--players", "2", "--humans", "1", "--pieces", "4", "--level", level],
        ["--quick", "--dice", "6"],
    ]
    typed = [
        [f"new {rng.choice((2, 3, 4))} {rng.choice((1, 2))} pieces 2", PLAY_ONE],
        [f"set {rng.choice(('speech off', 'sounds off', 'rate 300', 'level easy', 'echo off'))}"],
        ["new quick", *[PLAY_ONE] * 4, "undo", PLAY_OUT],
    ]
    if old_format >= 2:
        played += [
            ["daily"],
            ["--seats", f"{level},{one},{other}", "--pieces", "1", "--rules", "play-on"],
            ["--seats", f"{one},{other},{third},easy", "--pieces", "1", "--rules", "teams"],
        ]
        typed += [
            [f"new {level} {one} {third} pieces 2", PLAY_ONE],
            ["puzzle", "1", "puzzle", "2"],
            [f"rename {one}", rng.choice(("Di", "Eve", "Flo"))],
            [f"remove {other}", "yes"],
        ]
    if old_format >= 3:
        played += [
            ["ladder"],
            ["--names", one, "--rivals", "hare,puppy,hare", *SHORT],
            ["--rivals", "tortoise", *SHORT],
            ["--names", other, "--rivals", "puppy,hare,hare", "--pieces", "1", "--rules", "teams"],
        ]
        typed += [[f"new {one} {other} {third} pieces 1", f"away {one}", PLAY_OUT]]
        typed += [[f"new {other} {one} pieces 2", f"away {other}"], ["new me hare fox"]]
        typed += [[f"ladder {one}", PLAY_OUT]]
    if old_format >= 4:
        typed += [["new quick", PLAY_ONE, "resign", "yes"]]
    launches = [(each, [PLAY_OUT]) for each in played] + [(["--new"], each) for each in typed]
    rng.shuffle(launches)
    return [*launches, (pair, [PLAY_ONE] * 5)]


def history(rng, old_format):
    launches = sittings(rng, old_format)
    if rng.random() < 0.4:
        launches.insert(rng.randrange(len(launches)), (["--new"], ["stats reset", "yes"]))
    alone = ["--players", "2", "--humans", "1", "--names", "Ann", "--level", "easy", *SHORT]
    return [(alone, [PLAY_OUT])] * rng.choice((2, 12)) + launches


QUESTIONS = [
    (["stats", "--json"], []),
    (["stats"], []),
    ([], ["position", "games 100", "set", "people", "dice", "skill", "stats ladder"]),
    (["--new"], ["position", "rules"]),
    # These come after a launch, since only then did 0.4 count format 3's games with animals.
    *((["stats", name], []) for name in (*NAMES, "Di", "Eve", "Flo")),
]


def without_play(text):
    """Drop the rolls and moves before a launch's first prompt, whose wording is free to change."""
    opening, *rest = re.split(r"(?m)(?=^.*:$)", text, maxsplit=1)
    if not rest:
        return text
    kept = [line for line in opening.splitlines(True) if re.match("Resuming|Last time", line)]
    return "".join(kept + rest)


def answers(launches, told):
    """The lines told to the questions, less those that 0.4 lacked or told wrongly."""
    texts = [text for launch, text in zip(launches, told, strict=True) if launch in QUESTIONS]
    changed = "Relay:|Look-for-friends:|Against .*, you have won"
    lines = "".join(map(without_play, texts)).splitlines()
    return [line for line in lines if not re.match(changed, line)]


@pytest.mark.parametrize("seed", quick_first(range(2)))
@pytest.mark.parametrize("formats", quick_first([(1, 3), (1,), (2,), (3,), (4,), (1, 2, 3, 4)]))
def test_an_old_file_answers_as_in_0_4_before_and_after_more_games(formats, seed, tmp_path, home):
    rng, twin = Random(f"{formats} {seed}"), tmp_path / "twin"
    for each in formats:
        scripted(extract(each, tmp_path), home, history(rng, each), 1000 * each + 100 * seed)
    assert execute("PRAGMA user_version") == [(formats[-1],)]
    shutil.copytree(home, twin)
    # Version 0.4 set other puzzles, and counted a daily game with the house rules.
    alike = [(a, b) for a, b in sittings(rng, 4) if not {"puzzle", "daily"} & {*a, *b}]
    more = [(["--quick"], []), ([], ["resume", PLAY_OUT]), *alike]
    launches = QUESTIONS + more + QUESTIONS
    theirs = scripted(extract(4, tmp_path), twin, launches)
    ours = scripted(ROOT, home, launches)
    assert answers(launches, ours) == answers(launches, theirs)


@pytest.mark.parametrize("old_format", COMMITS)
def test_a_running_release_leaves_the_migrated_file_alone(old_format, tmp_path):
    with Piped("--players", "2", "--seed", "6", cwd=extract(old_format, tmp_path)) as old:
        old.ask("roll")
        assert wording.RESUMING(number=1).is_in(launched(typed=["set rate 325"]))
        assert execute("PRAGMA user_version") == [(schema.FORMAT,)]
        before = folder(), data_file().read_bytes(), spare_file().read_bytes()
        told = "".join(map(old.ask, ["set verbosity full", "roll", "games", "stats", "quit"]))
        old.process.wait()
    assert "damaged" not in told and "Game saved" not in told
    assert (folder(), data_file().read_bytes(), spare_file().read_bytes()) == before

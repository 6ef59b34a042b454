import re
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import GameCategory, Result, Stats
from ludo_access.game.table import humans_first
from ludo_access.narration.announcement import as_text
from ludo_access.narration.records import dice
from ludo_access.storage import (
    games,
    mistakes,
    totals,
)
from ludo_access.storage.database import Database, data_file
from tests.storage.examples import (
    CHOICE,
    JUDGMENT,
    judged_win,
    known,
)
from tests.storage.files import execute
from tests.support.program import (
    stats,
    whole_game,
)
from tests.support.talk import Talk

MONDAY, TUESDAY = date(2027, 3, 1), date(2027, 3, 2)
WIN, LOSS = "red=55,56,56,56 yellow=1,1,1,1 turn=red", "red=1,1,1,1 yellow=55,56,56,56 turn=red"
NONE = {"played": 0, "won": 0}


def test_skill_and_puzzles_are_saved_with_the_result_and_only_once(database):
    saved = judged_win(database)
    assert games.save(database, saved)
    execute("DELETE FROM games")
    assert games.save(database, saved)
    assert totals.skills(database) == {"ann": (JUDGMENT.skill, [JUDGMENT.skill])}
    (mistake,) = mistakes.due(database, ["ann"], MONDAY)
    assert (mistake.key, mistake.puzzle) == ("ann", (CHOICE, 3))
    assert known(database)["Ann"] == (1, 1)


def test_only_the_latest_games_are_kept_for_a_trend(database):
    for _ in range(totals.RECENT_GAMES + 2):
        judged_win(database)
    overall, recent = totals.skills(database)["ann"]
    assert (overall.choices, len(recent)) == (24, 10)


def test_stats_count_standard_games_apart_from_the_rest():
    assert Talk(WIN, dice=(1,))("roll").endswith("first win against classic!")
    assert Talk(WIN, dice=(2, 1, 1), level="expert")("roll", "roll").endswith("against expert!")
    Talk(LOSS, dice=(1, 1))("roll")
    Talk(WIN, dice=(1,), practice=True)("roll")
    Talk(WIN, dice=(1,), humans=2)("roll")
    Talk(f"{WIN} rules=blockades", dice=(1,))("roll")
    Talk("red=55 yellow=1 turn=red", dice=(1,))("roll")
    none = {"played": 0, "won": 0}
    assert stats() == {
        "by_players": {"2": {"played": 3, "won": 2}, "3": none, "4": none},
        "daily_streak": 0,
        "by_level": {
            "easy": none,
            "classic": {"played": 2, "won": 1},
            "expert": {"played": 1, "won": 1},
        },
        "streak": {"current": 0, "best": 2},
        "captures": {"made": 0, "suffered": 0},
        "shortest_win_rolls": 1,
        "house_rules": {"played": 2, "won": 2},
        "several_humans": {"played": 1},
        "skill": None,
        "skill_by_person": {},
        "people": {},
    }
    talk = Talk()
    assert talk("stats reset", "no", "stats").startswith("With 2 players: 2 wins in 3 games.")
    assert talk("stats reset", "score", "yes", "stats").startswith("With 2 players")
    assert talk("stats reset", "maybe", "YES", "stats") == "No finished games yet."


def test_captures_and_faces_add_up_to_the_transcript():
    told = whole_game("--players", "2", "--seed", "3")
    made, suffered = (
        len(re.findall(r"captures .*yellow.*, at \d+\.", told)),
        told.count("captures your"),
    )
    assert stats()["captures"] == {"made": made, "suffered": suffered}
    assert made + suffered > 0
    database = Database(data_file())
    assert totals.face_counts(database)["red"] == [
        told.count(f"You roll {n}.") for n in range(1, 7)
    ]


def test_undoing_a_finished_game_does_not_count_it_twice():
    talk = Talk("red=54,55,56,56 yellow=1,1,1,1 turn=red", dice=(1,) * 9)
    for _ in range(2):
        assert "You win." in talk("roll", "2", "roll", "roll")
        talk("undo")
    assert stats()["by_players"]["2"] == {"played": 1, "won": 1}


def test_dice_verdicts():
    overall = {"red": [20] * 6, "green": [32, 8, 29, 11, 20, 20], "blue": [90, 6, 6, 6, 6, 6]}
    told = as_text(dice(Talk().game, overall))
    for verdict in (
        "You: 0 rolls, too few",
        "Red: 120 rolls, ordinary",
        "Green: 120 rolls, uneven",
        "Blue: 120 rolls, very uneven",
    ):
        assert verdict in told


def add(database, won, rolls=50, kind=GameCategory.STANDARD, players=2, level="classic"):
    result = Result(kind, players, level, won, 3, 2, rolls)
    database.write(lambda db: totals.add_result(db, result))


@pytest.mark.parametrize("levels", [["easy"] * 3, ["easy", "classic", "expert"]])
def test_the_shortest_win_is_the_shortest_and_a_win(database, levels):
    add(database, False, 10, level="easy")
    assert totals.stats(database).shortest_win is None
    for rolls, level in zip((60, 40, 70), levels, strict=True):
        add(database, True, rolls, level=level)
    add(database, False, 20, level="easy")
    add(database, True, 5, GameCategory.VARIANT)
    assert totals.stats(database).shortest_win == 40


def test_every_total(database):
    for won in (True, True, True, False):
        add(database, won)
    add(database, True, 45, players=4, level="expert")
    for kind, won in (
        (GameCategory.VARIANT, True),
        (GameCategory.VARIANT, False),
        (GameCategory.SHARED, False),
    ):
        add(database, won, 5, kind)
    three, one = {"played": 4, "won": 3}, {"played": 1, "won": 1}
    assert totals.as_json(totals.stats(database), [], {}) == {
        "by_players": {"2": three, "3": NONE, "4": one},
        "by_level": {"easy": NONE, "classic": three, "expert": one},
        "streak": {"current": 1, "best": 3},
        "captures": {"made": 15, "suffered": 10},
        "shortest_win_rolls": 45,
        "house_rules": {"played": 2, "won": 1},
        "several_humans": {"played": 1},
        "people": {},
        "skill": None,
        "skill_by_person": {},
    }
    assert totals.reset_stats(database)
    assert totals.as_json(totals.stats(database), [], {}) == totals.as_json(Stats(), [], {})


@pytest.mark.parametrize("practice", [False, True])
def test_each_roll_is_counted_once_unless_in_practice(database, practice):
    start = Position.parse("red=1 yellow=1 turn=red")
    saved = games.SavedGame(Game(start, Dice(1, (1, 6, 2, 1)), humans_first(2), practice))
    for _ in range(4):
        saved.game.roll()
        assert games.save(database, saved) and games.save(database, saved)
    none = {color: [0] * 6 for color in Position.opening(4).colors}
    counted = {"red": [2, 0, 0, 0, 0, 0], "yellow": [0, 1, 0, 0, 0, 1]}
    assert totals.face_counts(database) == (none if practice else none | counted)
    assert saved.revision == 4

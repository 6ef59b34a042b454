import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import Kind, Result, Stats
from ludo_access.game.table import humans_first
from ludo_access.storage import games, totals

NONE = {"played": 0, "won": 0}


def add(database, won, rolls=50, kind=Kind.STANDARD, players=2, level="classic"):
    result = Result(kind, players, level, won, 3, 2, rolls)
    database.write(lambda db: totals.add_result(db, result))


@pytest.mark.parametrize("levels", [["easy"] * 3, ["easy", "classic", "expert"]])
def test_the_shortest_win_is_the_shortest_and_a_win(database, levels):
    add(database, False, 10, level="easy")
    assert totals.stats(database).shortest_win is None
    for rolls, level in zip((60, 40, 70), levels, strict=True):
        add(database, True, rolls, level=level)
    add(database, False, 20, level="easy")
    add(database, True, 5, Kind.VARIANT)
    assert totals.stats(database).shortest_win == 40


def test_every_total(database):
    for won in (True, True, True, False):
        add(database, won)
    add(database, True, 45, players=4, level="expert")
    for kind, won in (Kind.VARIANT, True), (Kind.VARIANT, False), (Kind.SHARED, False):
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

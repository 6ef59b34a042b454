from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.game import Game
from ludo_access.game.table import Table
from ludo_access.storage import game_rows, games, listing
from tests.storage.files import execute, stored
from tests.support.games import finished_game


def forbid_replays(monkeypatch):
    listing._state_by_replay.cache_clear()
    monkeypatch.setattr(game_rows, "replay", lambda *_: pytest.fail("a game was replayed"))


def test_games_are_listed_latest_first_without_a_replay(database, monkeypatch):
    for game in Game.at(Table()), finished_game(1, Position.opening(2, 1)), Game.at(Table()):
        stored(database, game)
    forbid_replays(monkeypatch)
    today = date.today().isoformat()
    assert games.summaries(database, 2) == [(3, today, 4, False), (2, today, 2, True)]


def test_older_games_are_replayed_once(sample, database, monkeypatch):
    loaded = [games.load(database, number) for number in games.recent_numbers(database, 9)]
    expected = [(s.number, s.played_on, len(s.game.seats), s.game.is_over) for s in loaded]
    assert games.summaries(database, 9) == expected
    forbid_replays(monkeypatch)
    assert games.summaries(database, 9) == expected


@pytest.mark.parametrize("damage", ["record = '14 99'", "start = 'x'"])
def test_a_game_that_was_damaged_later_is_left_out(database, damage):
    stored(database, Game.at(Table()))
    execute(f"UPDATE games SET {damage}")
    assert games.summaries(database, 9) == []

"""One try at each day's game counts, whatever happens to the file."""

from datetime import date

import pytest

from ludo_access.game.game import Game
from ludo_access.game.table import Table
from ludo_access.storage import games, totals, training
from tests.storage.files import execute, root_page, stored, zero

DAY = date(2026, 12, 25)


def finished(game):
    while not game.is_over:
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    return game


@pytest.mark.parametrize(
    "other", [Game.at(Table()), Game.daily(DAY, practice=True)], ids=["ordinary", "practice"]
)
def test_a_lost_try_is_not_confused_with_the_game_that_got_its_number(database, other):
    assert not training.has_tried_daily(database, DAY)
    first = stored(database, Game.daily(DAY, practice=False))
    assert games.first_daily(database, DAY) == first
    zero(root_page("games"))
    assert stored(database, other).number == first.number
    assert games.first_daily(database, DAY) is None and training.has_tried_daily(database, DAY)
    assert games.save(database, first) and not first.game.practice
    assert games.first_daily(database, DAY) == first and games.load(database, 1).game == other


def test_the_try_is_known_without_the_list_of_days(database):
    first = stored(database, Game.daily(DAY, practice=False))
    execute("DELETE FROM dailies")
    assert games.first_daily(database, DAY) == first and training.has_tried_daily(database, DAY)


def test_the_second_of_two_first_tries_is_practice(database):
    first, second = (stored(database, finished(Game.daily(DAY, practice=False))) for _ in range(2))
    assert (first.game.practice, second.game.practice) == (False, True)
    assert totals.stats(database).variant.played == 1 and games.first_daily(database, DAY) == first


def test_a_reset_clears_the_streak_and_offers_no_new_try(database):
    saved = stored(database, finished(Game.daily(DAY, practice=False)))
    assert training.daily_streak(database, DAY) == 1
    assert totals.reset_stats(database) and games.save(database, saved)
    assert training.daily_streak(database, DAY) == 0 and training.has_tried_daily(database, DAY)


def test_a_lost_try_becomes_practice_if_another_has_been_counted_since(database):
    lost = stored(database, Game.daily(DAY, practice=False))
    for table in ("games", "game_details", "dailies"):
        execute(f"DELETE FROM {table}")
    stored(database, Game.at(Table()))
    counted = stored(database, Game.daily(DAY, practice=False))
    assert games.save(database, lost) and lost.game.practice
    assert games.first_daily(database, DAY) == counted


@pytest.mark.parametrize("is_saved_before_a_roll", [False, True])
def test_a_try_that_was_never_rolled_can_become_practice(database, is_saved_before_a_roll):
    stored(database, Game.daily(DAY, practice=False))
    late = games.first_daily(database, DAY)
    late.game.practice = True
    if is_saved_before_a_roll:
        assert games.save(database, late)
    finished(late.game)
    assert games.save(database, late) and games.is_stored(database, late)
    assert execute("SELECT number, practice FROM games") == [(1, 1)]
    assert training.daily_streak(database, DAY) == totals.stats(database).variant.played == 0
    assert games.first_daily(database, DAY) is None and training.has_tried_daily(database, DAY)


def test_another_window_cannot_count_a_try_that_has_become_practice(database):
    left_open = stored(database, Game.daily(DAY, practice=False))
    late = games.first_daily(database, DAY)
    late.game.practice = True
    assert games.save(database, late)
    finished(left_open.game)
    with pytest.raises(games.ChangedElsewhereError):
        games.save(database, left_open)
    assert execute("SELECT number, practice FROM games") == [(1, 1)]

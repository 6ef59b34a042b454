"""Games that are made from other games."""

from dataclasses import replace
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.game import Game
from ludo_access.storage import games
from ludo_access.storage.database import Database, data_file
from tests.support.games import finished_game


def relaunched(game):
    database, saved = Database(data_file(), durable=False), games.SavedGame(game)
    assert games.save(database, saved)
    loaded = games.load(database, saved.number).game
    assert loaded == game
    return loaded


def played(game, rolls=10_000):
    while not game.is_over and len(game.plays) < rolls:
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    return game


def choices(game):
    """The numbers of the plays that a human chose."""
    return [
        number
        for number, play in enumerate(game.plays)
        if game.is_local(play.before.seat) and len(play.options) > 1
    ]


def test_a_rematch_goes_by_the_first_game_through_any_chain():
    won = finished_game(2, Position.opening(3), humans=3)
    on = relaunched(played(won.played_on()))
    number = choices(on)[0]
    retry = relaunched(on.back_at(number))
    assert (won.mode, on.mode, retry.mode, retry.retried) == ("", "playing-on", "retry", number)
    for game in on, retry:
        assert (game.origin, game.table) == (won.start, won.table)
        assert replace(game.rematch(), dice=None) == replace(won.rematch(), dice=None)


@pytest.mark.parametrize(
    ("practice", "rolls", "keeps_dice"), [(False, 12, False), (True, 12, True), (False, 999, True)]
)
def test_a_retry_reveals_no_dice_that_are_still_to_count(practice, rolls, keeps_dice):
    game = played(Game.daily(date(2026, 12, 25), practice), rolls)
    number = choices(game)[-1]
    retry = relaunched(game.back_at(number))
    assert retry.rolls == game.rolls[: number + 1] and retry.practice
    alike = [retry.dice.roll(n) == game.dice.roll(n) for n in range(200)]
    assert all(alike[: number + 1])
    assert all(alike) if keeps_dice else sum(alike[number + 1 :]) < 60

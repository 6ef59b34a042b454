"""Whose result a game is."""

import pytest

from ludo_access import Position
from ludo_access.engine.rules import Rules
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import seat_results
from ludo_access.game.table import Seat


@pytest.mark.parametrize(("turns_away", "counts"), [(3, True), (40, False)])
def test_a_short_absence_counts_and_a_long_one_does_not(turns_away, counts):
    start = Position.opening(2, 4, Rules(running_start=True))
    game = Game(start, Dice(1), (Seat(name="Ann", person=1), Seat(name="Ben", person=2)))
    game.take_over(0, "classic")
    while not game.is_over:
        if game.seats[0].is_away and len(game.turns()) >= 2 * turns_away:
            game.hand_back(0)
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    assert game.seats[0].had_stand_in and not game.seats[0].is_away
    assert [each.person for each in seat_results(game)] == [1 if counts else None, 2]

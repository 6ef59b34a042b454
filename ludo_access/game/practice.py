"""Makes a practice game of another game: to try a choice again, or to play on after its win."""

from dataclasses import replace

from ludo_access.engine.moves import passed_on
from ludo_access.game.dice import Dice
from ludo_access.game.game import PLAYING_ON, RETRY, Game
from ludo_access.game.table import without_friends


def back_at(game: Game, number: int) -> Game:
    """A practice game that goes back to the choice that was made in this play."""
    dice = game.dice
    if not game.practice and not game.is_over:  # The dice to come must stay unknown.
        dice = dice.diverging_after([play.roll for play in game.plays[: number + 1]])
    return Game(
        game.start,
        dice,
        without_friends(game.seats),
        practice=True,
        quick=game.quick,
        plays=game.plays[:number],
        pending_roll=game.plays[number].roll,
        mode=RETRY,
        origin=game.first_start,
        retried=number,
    )


def can_play_on(game: Game) -> bool:
    is_won = game.position.is_over
    return is_won and len(game.seats) > 2 and not game.start.rules.outlasts_a_finish


def game_for_remaining_places(game: Game) -> Game:
    """A game for the places that a win left open. It is practice: the result is counted."""
    rules = replace(game.start.rules, play_on=True)
    start = passed_on(game.position._replace(rules=rules))
    return Game(
        start,
        Dice(game.dice.seed + 1),
        without_friends(game.seats),
        practice=True,
        quick=game.quick,
        mode=PLAYING_ON,
        origin=game.first_start,
    )

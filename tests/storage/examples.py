"""Small games that several tests store."""

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import Judgment, Skill
from ludo_access.game.table import Seat, humans_first
from ludo_access.storage import games, people, stats
from tests.storage.files import stored

ANN_AND_BEN = (Seat(name="Ann"), Seat(name="Ben"))
CHOICE = Position.parse("red=1,2 yellow=1,2 turn=red")
JUDGMENT = Judgment(Skill(2, 0.25, 0.5, 0.75), [(CHOICE, 3)])
START = "red=1,2 yellow=1,2 turn=red"


def known(database):
    return {each.name: each.record for each in stats.by_person(database).values() if each.name}


def person(database, name):
    (found,) = (seat.person for seat in people.everyone(database) if seat.name == name)
    return found


def finished(game):
    while not game.is_over:
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    return game


def two_rolls_from_a_win(seats=ANN_AND_BEN):
    return Game(Position.parse("red=54 yellow=1 turn=red"), Dice(1, (1, 1, 1)), seats)


def about_to_win(seats=ANN_AND_BEN):
    return Game(Position.parse("red=55 yellow=1 turn=red"), Dice(1, (1,)), seats)


def judged_win(database):
    game = about_to_win()
    game.roll()
    return stored(database, game, judged={0: JUDGMENT})


def part_played(database, seed=1, seats=None, quick=False):
    """A human's choice, a computer's, and a roll that waits."""
    seats = seats or humans_first(2, 1, "classic", ["Ann"])
    game = Game(Position.parse(START), Dice(seed, (3, 4, 2)), seats, quick=quick)
    while len(game.rolls) < 3:
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    saved = games.SavedGame(game)
    assert games.save(database, saved)
    return saved

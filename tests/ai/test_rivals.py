import subprocess
import sys
from functools import partial
from itertools import islice, pairwise
from random import Random

import pytest

from ludo_access import Position, choose_move, legal_moves
from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS, RIVALS, SEATABLE
from ludo_access.engine.moves import distinct
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, at_level
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.support.games import finished_game, random_rolls
from tests.support.habits import HABITS, choices, puts_to_the_test
from tests.support.program import stats

WEAKEST_FIRST = ("puppy", "easy", "hare", "tortoise", "classic", "fox", "expert", "owl")


@pytest.mark.parametrize("red", [39, 47], ids=["on a start square", "on a star"])
def test_the_fox_chases_a_piece_only_where_it_could_capture_it(red):
    behind = red - 26 - 7  # A 4 brings yellow's first piece to 3 behind red.
    notation = f"red={red},56 yellow={behind},31 turn=yellow"
    assert choose_move(Position.parse(notation), 4, "fox").piece == 2
    assert choose_move(Position.parse(f"{notation} rules=no-safe-squares"), 4, "fox").piece == 1


@pytest.mark.parametrize("rival", RIVALS)
def test_a_rival_moves_legally_and_has_a_reason_under_any_rules(rival):
    for position, roll, _ in islice(random_rolls(seed=4, games=12), 0, None, 7):
        move = choose_move(position, roll, rival, Random(1))
        assert move in (legal_moves(position, roll) or [None])
        if len(distinct(legal_moves(position, roll))) > 1:
            assert len(LEVELS[rival].explain(position, roll, move)) == 1
        if rival == "owl":
            assert move == choose_move(position, roll, "expert")


@pytest.mark.parametrize(("rival", "habit", "without_captures"), HABITS)
def test_a_habit_is_kept_often_enough_to_notice(rival, habit, without_captures):
    met = choices(Position.opening(2), partial(choose_move, level=rival), games=10, seed=1)
    tests = [each for each in met if puts_to_the_test(habit, without_captures, *each)]
    kept = sum(habit(*each, choose_move(*each, rival, Random(1))) for each in tests)
    assert kept > 0.7 * len(tests)


@pytest.mark.parametrize("levels", [*([rival] for rival in RIVALS), ["fox", "easy", "puppy"]])
def test_a_game_with_rivals_comes_back_as_it_was_stored(levels):
    database, seats = Database(data_file()), (Seat(), *map(Seat, levels))
    saved = games.SavedGame(finished_game(1, Position.opening(len(seats), 2), seats=seats))
    assert {play.level for play in saved.game.plays} == {None, *levels}
    assert games.save(database, saved)
    assert games.load(database, saved.number).game == saved.game


def test_a_game_counts_for_its_weakest_computer():
    assert set(WEAKEST_FIRST) == set(SEATABLE)
    for weaker, stronger in pairwise(WEAKEST_FIRST):
        game = Game(Position.opening(3), Dice(1), (Seat(), Seat(stronger), Seat(weaker)))
        assert game.level == game.easiest_level == weaker


def test_stats_list_a_rival_once_it_is_played():
    assert tuple(stats()["by_level"]) == PLAYING_LEVELS
    game = finished_game(1, Position.opening(2), level="fox")
    assert games.save(Database(data_file()), games.SavedGame(game))
    by_level = stats()["by_level"]
    assert tuple(by_level) == (*PLAYING_LEVELS, "fox")
    assert by_level["fox"] == {"played": 1, "won": int(game.winners == (0,))}


def test_a_change_of_level_leaves_rivals_alone():
    seats = (Seat(), Seat("fox"), Seat("easy"))
    assert at_level(seats, "expert") == (Seat(), Seat("fox"), Seat("expert"))


def test_only_the_owl_loads_numpy():
    script = """
import sys
from ludo_access import Position, choose_move
from ludo_access.ai.levels import RIVALS
for rival in RIVALS:
    choose_move(Position.parse("red=5,20 yellow=9,yard turn=red"), 4, rival)
    print("numpy" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False"] * 4 + ["True"]

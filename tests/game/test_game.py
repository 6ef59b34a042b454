"""Dice, the record, undo, autoroll, results, and games that are made from others."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest

from ludo_access import Position, choose_move, win_chances
from ludo_access.coach.review import review
from ludo_access.game.dice import Dice, chance_of_spread, random_seed
from ludo_access.game.game import Game, autoroll
from ludo_access.game.practice import back_at, game_for_remaining_places
from ludo_access.game.results import GameCategory, category_of, seat_results
from ludo_access.game.table import Seat, Table, at_level, humans_first, is_standard
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.support import wording
from tests.support.games import finished_game
from tests.support.talk import Talk

DICE_OF_ONE = [5, 5, 2, 5, 2, 6, 6, 2, 3, 1, 6, 6]


def test_the_dice_formula_never_changes():
    assert [Dice(1).roll(number) for number in range(12)] == DICE_OF_ONE
    assert [Dice(1, (6, 6)).roll(number) for number in range(4)] == [6, 6, *DICE_OF_ONE[2:4]]


def test_the_dice_are_fair():
    rolls = [Dice(seed).roll(number) for seed in range(60) for number in range(500)]
    assert chance_of_spread([rolls.count(face) for face in range(1, 7)]) > 0.01


def test_the_fairness_test_matches_the_chi_square_table():
    assert chance_of_spread([10] * 6) == pytest.approx(1)
    # Chi-square is 10 here, and 20 below.
    assert chance_of_spread([30, 10, 20, 20, 20, 20]) == pytest.approx(0.07524, abs=1e-5)
    assert chance_of_spread([30, 10, 30, 10, 20, 20]) == pytest.approx(0.00125, abs=1e-5)


def test_every_level_rolls_the_same_dice():
    games = [
        finished_game(3, Position.opening(2), level=level)
        for level in ("easy", "classic", "expert")
    ]
    assert len({tuple(play.roll for play in game.plays[:100]) for game in games}) == 1


def test_a_result_counts_for_the_easiest_level_that_played():
    game = finished_game(3, Position.opening(2), level="easy")
    game.seats = at_level(game.seats, "expert")
    assert seat_results(game)[0].level == "easy"


def test_undo_gives_the_same_dice_and_makes_the_game_practice():
    talk = Talk(dice=(3,))
    first = talk("roll", "2"), talk("roll")
    while talk.game.plays:
        assert wording.NOW_PRACTICE.is_in(talk("undo"))
    assert (talk.game.pending_roll, talk.game.practice) == (3, True)
    assert (talk("2"), talk("roll")) == first


def test_a_review_accounts_for_the_whole_game():
    game = finished_game(2, Position.opening(2))
    found, outcome = review(game, 0), float(game.position.seat == 0)
    explained = win_chances(game.start)["red"] + found.luck - found.cost + found.from_others
    assert explained == pytest.approx(outcome, abs=0.06)
    assert found.mistakes[0].skill.lost == max(each.skill.lost for each in found.mistakes) > 0.01


def game_at(notation, *rolls, seats=None):
    start = Position.parse(notation)
    return Game(start, Dice(1, rolls), seats or humans_first(len(start.steps), level="classic"))


def rolled_out(game):
    while not game.is_over:
        game.roll()
    return game


def result_of(game):
    (own,) = (each for each in seat_results(game) if each.is_main)
    counts = own.captures_made, own.captures_suffered, own.rolls
    return own.category, own.players, own.level, own.won, *counts


def test_a_result_is_from_the_players_side():
    # Red captures, and yellow enters and captures back. Then red runs the whole way on sixes.
    game = game_at("red=25 yellow=1 turn=red rules=unlimited-sixes", 2, 6, 1, *[6] * 10, 2)
    assert rolled_out(game).position.winners == (0,)
    assert result_of(game) == (GameCategory.VARIANT, 2, "classic", True, 1, 1, 12)


def test_captures_between_rivals_are_not_the_players():
    game = game_at("red=55 green=14 yellow=2 turn=green", 1, 1, 1)
    assert result_of(rolled_out(game)) == (GameCategory.VARIANT, 3, "classic", True, 0, 0, 1)


@pytest.mark.parametrize(("seat", "made", "suffered"), [(0, 1, 0), (1, 0, 1)])
def test_a_capture_is_made_by_one_side_and_suffered_by_the_other(seat, made, suffered):
    seats = tuple(Seat(None if each == seat else "easy") for each in range(2))
    game = rolled_out(game_at("red=49 yellow=24 turn=red", 1, 1, 6, seats=seats))
    assert result_of(game) == (GameCategory.VARIANT, 2, "easy", seat == 0, made, suffered, 2 - seat)


def test_a_computers_choice_depends_only_on_the_seed_and_the_rolls_number():
    for seed in range(20):
        start = Position.parse("red=1,1,1,1 yellow=1,5,9,14 turn=yellow")
        game = Game(start, Dice(seed, (2,)), humans_first(2, level="easy"))
        game.roll()
        move = choose_move(start, 2, "easy", Random(f"{seed} 0"))
        assert game.plays == [(start, 2, move, "easy")]


def test_a_forced_move_is_nobodys_choice():
    game = game_at("red=1,1 yellow=1,1 turn=red", 6, 2, 1)
    game.roll()
    assert [(*play.move[:3], play.level) for play in game.plays] == [(1, 1, 7, None)]
    assert not game.undo() and not game.practice


def test_undo_goes_past_a_computers_choice_to_the_humans():
    game = game_at("red=1,2 yellow=1,2 turn=red", 3, 4, 1, 2)
    for _ in range(2):
        game.roll()
        game.choose(game.pending_moves[0])
        game.play_computers()
    first_round = game.plays[:2]
    assert game.undo()
    assert (game.plays, game.pending_roll, game.practice) == (first_round, 1, True)


@pytest.mark.parametrize(
    ("notation", "rolls", "humans", "plays"),
    [
        ("red=yard yellow=yard turn=red", [1] * 20, 1, 8),  # Four rounds.
        ("red=yard yellow=yard turn=red", [1] * 20, 2, 8),
        ("red=yard,1 yellow=yard,yard turn=red", [1, 1, 6], 1, 2),  # A choice.
        ("red=4 yellow=29 turn=red", [1, 2], 1, 2),  # The human is captured.
        ("red=4 yellow=31 turn=red", [1] * 20, 1, 8),  # The computer is.
        ("red=55 yellow=1 turn=red", [1], 1, 1),
    ],
)
def test_where_autoroll_stops(notation, rolls, humans, plays):
    game = game_at(notation, *rolls, seats=humans_first(2, humans, "classic"))
    autoroll(game, 0)
    assert len(game.plays) == plays


def test_autoroll_looks_no_further_back_than_it_is_told():
    game = game_at("red=4 yellow=29 turn=red", 1, 2, *[1] * 20)
    autoroll(game, 0)
    autoroll(game, 2)
    assert len(game.plays) == 10


def test_seating():
    seats = humans_first(3, 2, "easy", ["Ann"])
    assert seats == (Seat(name="Ann"), Seat(), Seat("easy"))
    assert at_level(seats, "expert") == (*seats[:2], Seat("expert"))
    assert humans_first(2, level="easy", names=["Ann", "Bo"]) == (Seat(name="Ann"), Seat("easy"))
    assert is_standard(Table(seats).opening()) and not is_standard(Table(seats, 3).opening())


def test_a_random_seed_has_64_bits(monkeypatch):
    monkeypatch.setattr("os.urandom", lambda count: b"\xff" * count)
    assert random_seed() == 2**64 - 1


def test_a_turn_holds_all_its_rolls():
    game = rolled_out(game_at("red=48 yellow=1 turn=red", 6, 1, 2, 1))
    assert [[play.roll for play in turn] for turn in game.turns()] == [[6, 1], [2], [1]]


def test_only_a_move_on_offer_can_be_chosen():
    game = game_at("red=1,2 yellow=1,2 turn=red", 3)
    game.roll()
    with pytest.raises(AssertionError):
        game.choose(game.pending_moves[0]._replace(to=56))


@pytest.mark.parametrize(("humans", "kind"), [(1, GameCategory.STANDARD), (2, GameCategory.SHARED)])
def test_only_a_game_alone_is_standard(humans, kind):
    game = game_at("red=55,56,56,56 yellow=1,1,1,1 turn=red", 1, seats=humans_first(2, humans))
    assert category_of(rolled_out(game)) == kind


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
    on = relaunched(played(game_for_remaining_places(won)))
    number = choices(on)[0]
    retry = relaunched(back_at(on, number))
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
    retry = relaunched(back_at(game, number))
    assert retry.rolls == game.rolls[: number + 1] and retry.practice
    alike = [retry.dice.roll(n) == game.dice.roll(n) for n in range(200)]
    assert all(alike[: number + 1])
    assert all(alike) if keeps_dice else sum(alike[number + 1 :]) < 60

import pytest

from ludo_access import Position, choose_move, legal_moves
from ludo_access.coach import puzzles
from ludo_access.coach.reasons import reason_for
from ludo_access.coach.skill import choices
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.moves import distinct
from tests.support.skill import played_as


@pytest.mark.parametrize("seed", range(8, 16))
def test_a_hard_puzzle_can_explain_its_answer_against_every_wrong_one(seed):
    position, roll = puzzles.generate(seed, puzzles.HARDEST)
    best = choose_move(position, roll, "expert")
    wrong = [move for move in distinct(legal_moves(position, roll)) if move != best]
    assert wrong
    assert all(reason_for(position, roll, best, move) for move in wrong)


@pytest.mark.parametrize("patience", [0, puzzles._ROLLS_PER_DIFFICULTY])
def test_a_new_puzzle_avoids_the_last_theme_however_short_the_search(monkeypatch, patience):
    monkeypatch.setattr(puzzles, "_ROLLS_PER_DIFFICULTY", patience)
    for seed in range(3):
        last = puzzles.theme(puzzles.generate(seed, 0))
        assert puzzles.theme(puzzles.generate(seed, 0, [last])) != last


def test_a_games_puzzles_are_each_on_their_own_theme():
    games = (played_as("puppy", Position.opening(2), seed) for seed in range(3))
    themes = [[*map(puzzles.theme, puzzles.from_mistakes(choices(game, 0)))] for game in games]
    assert max(map(len, themes)) == 3 and all(len(set(each)) == len(each) for each in themes)


def test_in_the_hard_puzzles_the_obvious_move_is_wrong():
    def is_obvious(move):
        return bool(move.captures) or move.origin == YARD or move.to == GOAL

    themes, with_bait = [], 0
    for seed in range(12):
        puzzle = puzzles.generate(seed, puzzles.HARDEST - seed % 2, themes[-2:])
        themes.append(puzzles.theme(puzzle))
        best, usual = (choose_move(*puzzle, level) for level in ("expert", "classic"))
        assert best != usual and not is_obvious(best)
        with_bait += is_obvious(usual)
    assert with_bait >= 9

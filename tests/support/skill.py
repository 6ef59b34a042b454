"""Games in which the human chooses as one of the computers would."""

from random import Random

from ludo_access import Position, choose_move
from ludo_access.coach import skill
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, humans_first

TABLES = {
    "two, full": Position.opening(2),
    "four, full": Position.opening(4),
    "two, quick": QUICK_TABLE.opening(),
    "four, quick": Position.opening(4, QUICK_TABLE.pieces, QUICK_TABLE.rules),
}


def played_as(level, opening, seed):
    """A finished game against classic."""
    game, rng = Game(opening, Dice(seed), humans_first(len(opening.steps))), Random(seed)
    while not game.is_over:
        game.choose(choose_move(*game.pending, level, rng)) if game.pending else game.roll()
    return game


def skill_by_game(level, opening, choices, first_seed=0):
    """Of as many games as it takes to make that many choices."""
    by_game, made = [], 0
    while made < choices:
        game = played_as(level, opening, first_seed + len(by_game))
        by_game.append(skill.unaided(game, skill.choices(game, 0)))
        made += by_game[-1].choices
    return by_game

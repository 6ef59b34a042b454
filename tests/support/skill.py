"""Games in which the human chooses as one of the computers would."""

from itertools import count
from random import Random

from ludo_access import Position, choose_move
from ludo_access.coach import skill
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import Skill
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
    by_game = []
    for seed in count(first_seed):
        game = played_as(level, opening, seed)
        by_game.append(skill.unaided(game, skill.choices(game, 0)))
        if Skill.total(by_game).choices >= choices:
            return by_game

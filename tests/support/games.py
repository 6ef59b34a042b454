"""Seeded games and positions, made in this process."""

from random import Random

from ludo_access import Position, legal_moves, play
from ludo_access.engine.rules import RULE_NAMES, STANDARD, Rules
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import humans_first


def random_opening(rng, house_rules=True):
    rules = Rules.named(name for name in RULE_NAMES if rng.random() < 0.35)
    pieces = rng.choice((1, 2, 3, 4, 4, 4))
    return Position.opening(rng.randint(2, 4), *((pieces, rules) if house_rules else (4, STANDARD)))


def random_rolls(seed, games, house_rules=True):
    """Yield (position, roll, move) for every roll of random games."""
    rng = Random(seed)
    for _ in range(games):
        position = random_opening(rng, house_rules)
        while not position.is_over:
            roll = rng.randint(1, 6)
            move = rng.choice(legal_moves(position, roll) or [None])
            yield position, roll, move
            position = play(position, roll, move)


def finished_game(seed, start=None, humans=1, level="classic"):
    """The humans choose at random."""
    rng, start = Random(seed), start or Position.opening(4)
    game = Game(start, Dice(seed), humans_first(len(start.steps), humans, level))
    while not game.is_over:
        game.choose(rng.choice(game.pending_moves)) if game.pending_roll else game.roll()
    return game

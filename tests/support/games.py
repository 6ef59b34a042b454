"""Seeded games and positions, made in this process."""

from random import Random

from ludo_access import Position, legal_moves, play
from ludo_access.engine.board import COLORS, GOAL, RING, YARD, step_of_square
from ludo_access.engine.rules import RULE_NAMES, STANDARD, Rules
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, humans_first

# The rules that go together at any table. The benchmarks' seeded tables are drawn from these.
THE_NINE = tuple(name for name in RULE_NAMES if name not in ("play-on", "running-start", "teams"))


def random_opening(rng, house_rules=True):
    rules = Rules.named(name for name in THE_NINE if rng.random() < 0.35)
    pieces, players = rng.choice((1, 2, 3, 4, 4, 4)), rng.randint(2, 4)
    ending = rng.choice([(), (), ("play-on",), *[("teams",)] * 2 * (players == 4)])
    rules = Rules.named([*rules.names, *ending])
    return Position.opening(players, *((pieces, rules) if house_rules else (4, STANDARD)))


def random_seats(rng, players, humans=1):
    seats = [
        *[Seat()] * humans,
        *(Seat(rng.choice(("easy", "classic"))) for _ in range(players - humans)),
    ]
    rng.shuffle(seats)
    return tuple(seats)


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


def finished_game(seed, start=None, humans=1, level="classic", seats=None):
    """The humans choose at random."""
    rng, start = Random(seed), start or Position.opening(4)
    game = Game(start, Dice(seed), seats or humans_first(len(start.steps), humans, level))
    while not game.is_over:
        game.choose(rng.choice(game.pending_moves)) if game.pending_roll else game.roll()
    return game


def crowded_positions(seed, pieces=4):
    """Four colors, nine pieces in ten on the ring, without end. One in four has every rule."""
    rng = Random(seed)
    while True:
        share = rng.choice((0.3, 0.5, 0.8, 1))
        rules = Rules.named(name for name in THE_NINE if rng.random() < share)
        holders, steps = {}, [[] for _ in COLORS]
        for color in [*range(len(COLORS))] * pieces:
            square = rng.randrange(RING)
            while holders.setdefault(square, color) != color:
                square = (square + 1) % RING
            is_off_ring = rng.random() < 0.1
            off_ring = rng.choice((YARD, YARD, rng.randrange(51, GOAL)))
            steps[color].append(off_ring if is_off_ring else step_of_square(color, square))
        yield Position(tuple(map(tuple, steps)), rng.randrange(len(COLORS)), rules=rules)

"""Each rival's habits as a player would see them, told without the rivals' own code."""

from random import Random

from ludo_access import legal_moves, play
from ludo_access.engine.board import YARD
from ludo_access.engine.moves import distinct
from ludo_access.engine.threats import threats_against


def captures(position, roll, move):
    return bool(move.captures)


def spares(position, roll, move):
    return not move.captures


def leads(position, roll, move):
    return move.origin == max(other.origin for other in legal_moves(position, roll))


def is_out_of_danger(position, roll, move):
    return not threats_against(play(position, roll, move), position.seat)


def keeps_shelter(position, roll, move):
    return move.origin == YARD or not position.is_safe(move.origin) or position.is_safe(move.to)


def chases(position, roll, move):
    """It could then capture with its next roll."""
    again = play(position, roll, move).fresh_turn(position.seat)
    return any(each.captures for face in range(1, 7) for each in legal_moves(again, face))


# The rival, the habit, and whether it is only for choices with nothing to capture.
HABITS = (
    ("puppy", spares, False),
    ("hare", captures, False),
    ("hare", leads, True),
    ("tortoise", is_out_of_danger, False),
    ("tortoise", keeps_shelter, False),
    ("fox", captures, False),
    ("fox", chases, True),
)


def choices(opening, choose, games, seed):
    """Yield (position, roll) for each choice in games where every seat plays by `choose`."""
    rng = Random(seed)
    for _ in range(games):
        position = opening
        while not position.is_over:
            roll = rng.randint(1, 6)
            if len(distinct(legal_moves(position, roll))) > 1:
                yield position, roll
            position = play(position, roll, choose(position, roll, rng=rng))


def puts_to_the_test(habit, without_captures, position, roll):
    """Whether one move would keep the habit and another would break it."""
    moves = distinct(legal_moves(position, roll))
    if without_captures and any(move.captures for move in moves):
        return False
    return len({habit(position, roll, move) for move in moves}) == 2

"""Rates the humans' choices in a finished game."""

from ludo_access.coach import puzzles, skill
from ludo_access.game.game import Game
from ludo_access.game.results import Judgment


def judge(game: Game) -> dict[int, Judgment]:
    """By seat, for each human who had a choice."""
    judged = {}
    for seat in game.humans:
        if choices := list(skill.choices(game, seat)):
            judged[seat] = Judgment(skill.unaided(game, choices), puzzles.from_mistakes(choices))
    return judged

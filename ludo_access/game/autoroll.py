"""Rolls on for the humans until something needs their ears."""

from itertools import groupby

from ludo_access.game.game import Game

ROUNDS = 4


def roll_on(game: Game, first: int) -> None:
    """Stop at a choice, at the capture of a human's piece, or some rounds after play `first`."""
    while not game.is_over and not game.pending_roll:
        so_far = game.plays[first:]
        victims = (victim for play in so_far if play.move for victim in play.move.captures)
        seats = [play.before.seat for play in so_far] + [game.position.seat]
        turns = sum(game.is_human(seat) for seat, _ in groupby(seats))
        if any(game.is_human(each.seat) for each in victims) or turns > ROUNDS * len(game.humans):
            return
        game.roll()
        game.play_computers()

"""Rolls on for the humans until something needs their ears."""

from itertools import groupby

from ludo_access.game.game import Game, Play

ROUNDS = 4


def roll_on(game: Game, first: int) -> None:
    """Roll until a choice, the capture of a human's piece, or some rounds after play `first`."""
    while not game.is_over and not game.pending_roll and game.is_local(game.position.seat):
        so_far = game.plays[first:]
        if _has_lost_a_piece(game, so_far):
            return
        if _human_turns(game, so_far) > ROUNDS * len(game.local_seats):
            return
        game.roll()
        game.play_computers()


def _has_lost_a_piece(game: Game, plays: list[Play]) -> bool:
    victims = (victim for play in plays if play.move for victim in play.move.captures)
    return any(game.is_local(victim.seat) for victim in victims)


def _human_turns(game: Game, plays: list[Play]) -> int:
    """Count the humans' turns in these plays, and the one that is about to be played."""
    seats = [play.before.seat for play in plays] + [game.position.seat]
    turns = [seat for seat, _ in groupby(seats)]
    return len([seat for seat in turns if game.is_local(seat)])

"""Looks back over a game with the expert's eyes."""

from typing import NamedTuple

from ludo_access.ai import expert
from ludo_access.coach.advice import against_best
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game, Play

_BATCH = 20  # Positions evaluated at once, to bound memory.


class Mistake(NamedTuple):
    turn: int  # The player's own turn, from 1.
    play: Play
    better: Move
    cost: float


class Swing(NamedTuple):
    turn: int
    play: Play
    before: float
    after: float


class Review(NamedTuple):
    """Everything is a share of the player's chance to win."""

    choices: int
    mistakes: list[Mistake]  # Costliest first.
    turning_point: Swing
    luck: float
    rival_slips: float

    @property
    def cost(self) -> float:
        return sum(mistake.cost for mistake in self.mistakes)


def review(game: Game, seat: int) -> Review:
    """Split the change in a seat's chance into dice, its choices and its rivals' choices."""
    positions = [play.before for play in game.plays] + [game.position]
    by_roll = [
        [chances[seat] for chances in faces]
        for first in range(0, len(positions), _BATCH)
        for faces in expert.chances_by_roll(positions[first : first + _BATCH])
    ]
    chance = [sum(faces) / 6 for faces in by_roll]
    mistakes, swings, choices, turn, luck, slips = [], [], 0, 0, 0.0, 0.0
    for index, play in enumerate(game.plays):
        mine, rolled = play.before.seat == seat, by_roll[index][play.roll - 1]
        turn += mine and (index == 0 or game.plays[index - 1].before.seat != seat)
        luck += rolled - chance[index]
        swings.append(Swing(max(turn, 1), play, chance[index], chance[index + 1]))
        if play.move is None or len(play.options) < 2:
            continue
        if not mine:
            slips += chance[index + 1] - rolled
            continue
        choices += 1
        if (found := against_best(play.before, play.roll, play.move)).gap:
            mistakes.append(Mistake(turn, play, found.better, found.gap))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    turning_point = max(swings, key=lambda swing: abs(swing.after - swing.before))
    return Review(choices, mistakes, turning_point, luck, slips)

"""The ladder: each rival in turn, and then harder tables. A person's wins give their place."""

from typing import NamedTuple

from ludo_access.ai.levels import RIVALS
from ludo_access.engine.rules import Rules
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, Table

LADDER = "ladder"  # The mode's name.
WINS_TO_PASS = 2
_RULES = Rules(head_start=True)  # With two pieces, about five minutes one on one.


class Rung(NamedTuple):
    rivals: tuple[str, ...]
    pieces: int = 2

    def table(self, climber: Seat) -> Table:
        return Table((climber, *map(Seat, self.rivals)), self.pieces, _RULES)


# Stored wins count along this list, so it may only grow at its end.
RUNGS = (
    *(Rung((rival,)) for rival in RIVALS),
    Rung(("tortoise", "owl")),
    Rung(("fox", "owl")),
    Rung(("hare", "tortoise", "fox")),
    Rung(("hare", "fox", "owl")),
    Rung(("tortoise", "fox", "owl")),
    Rung(("tortoise", "fox", "owl"), pieces=3),
    Rung(("tortoise", "fox", "owl"), pieces=4),
)


class LadderProgress(NamedTuple):
    wins: int = 0

    @property
    def height(self) -> int:
        return min(self.wins // WINS_TO_PASS, len(RUNGS) - 1)

    @property
    def rung(self) -> Rung:
        return RUNGS[self.height]

    @property
    def wins_here(self) -> int:
        return self.wins - WINS_TO_PASS * self.height

    @property
    def is_at_the_top(self) -> bool:
        return self.wins_here >= WINS_TO_PASS

    def next_game(self, climber: Seat) -> Game:
        game = Game.at(self.rung.table(climber))
        game.mode = LADDER
        return game

    def is_raised_by(self, game: Game) -> bool:
        """A game that was begun on a lower rung, and finished late, earns nothing."""
        is_this_rung = game.mode == LADDER and game.table == self.rung.table(game.seats[0])
        return is_this_rung and not game.practice and 0 in game.winners

"""The ladder: each rival in turn, and then harder tables. A person's wins give their place."""

from typing import NamedTuple

from ludo_access.engine.rules import Rules
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, Table

LADDER = "ladder"  # The mode's name.
WINS_TO_PASS = 2
# With these, most rolls bring a choice, and no game ends in a long wait.
_ON_EVERY_TABLE = ("running-start", "easy-finish")


class Rung(NamedTuple):
    rivals: tuple[str, ...]
    pieces: int = 2
    rule: str = "easy-finish"  # The house rule that it teaches.

    def table(self, climber: Seat) -> Table:
        rules = Rules.named((*_ON_EVERY_TABLE, self.rule))
        return Table((climber, *map(Seat, self.rivals)), self.pieces, rules)

    def has(self, table: Table) -> bool:
        """Whether a ladder game is of this rung, even one that was stored with other rules."""
        rivals = tuple(seat.level for seat in table.seats[1:])
        return rivals == self.rivals and (len(rivals) == 1 or table.pieces == self.pieces)


# Stored wins count along this list, so it may only grow at its end.
RUNGS = (
    Rung(("puppy",), 3, "easy-finish"),
    Rung(("hare",), 4, "goal-bonus"),
    Rung(("tortoise",), 4, "blockades"),
    Rung(("fox",), 4, "capture-bonus"),
    Rung(("owl",), 3, "enter-on-one"),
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
        is_this_rung = game.mode == LADDER and self.rung.has(game.table)
        return is_this_rung and not game.practice and 0 in game.winners

"""What finished games add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ludo_access.engine.position import Position
from ludo_access.game.game import Game
from ludo_access.game.table import is_standard


class GameCategory(StrEnum):
    """How a game is counted. Only a standard one is in the player's main record."""

    STANDARD = auto()
    VARIANT = auto()
    SHARED = auto()


class Result(NamedTuple):
    """A finished game, from the first human's side."""

    kind: GameCategory
    players: int
    level: str
    won: bool
    captures_made: int
    captures_suffered: int
    own_rolls: int


def _kind_of(game: Game) -> GameCategory:
    if game.is_shared:
        return GameCategory.SHARED
    return GameCategory.STANDARD if is_standard(game.start) else GameCategory.VARIANT


def result_of(game: Game) -> Result:
    player = game.local_seats[0]
    captures = [
        (play.before.seat, victim.seat)
        for play in game.plays
        if play.move
        for victim in play.move.captures
    ]
    return Result(
        _kind_of(game),
        len(game.start.steps),
        game.easiest_level,
        won=player in game.winners,
        captures_made=sum(hunter == player for hunter, _ in captures),
        captures_suffered=sum(victim == player for _, victim in captures),
        own_rolls=sum(seat == player for seat, _ in game.rolls),
    )


class Tally(NamedTuple):
    played: int = 0
    won: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won


@dataclass
class Stats:
    """The standard record in detail, and the games that are counted apart."""

    by_players: dict[int, Tally] = field(default_factory=dict)
    by_level: dict[str, Tally] = field(default_factory=dict)
    streak: int = 0
    best_streak: int = 0
    captures_made: int = 0
    captures_suffered: int = 0
    shortest_win: int | None = None  # In the player's own rolls.
    variant: Tally = field(default_factory=Tally)
    shared_played: int = 0
    by_rival: dict[str, Tally] = field(default_factory=dict)  # A lone player's, under any rules.
    variant_without_rivals: Tally = field(default_factory=Tally)


class Skill(NamedTuple):
    """Shares of winning chance lost in some choices: by the player, and had a level chosen."""

    choices: int = 0
    lost: float = 0.0
    classic_lost: float = 0.0
    random_lost: float = 0.0

    @classmethod
    def total(cls, parts: Iterable["Skill"]) -> "Skill":
        by_field = zip(*parts, strict=True)
        return cls(*(sum(values) for values in by_field))

    @property
    def points_per_100(self) -> float:
        """Percentage points of winning chance lost in 100 choices."""
        return 100 * 100 * self.lost / self.choices


class Judgment(NamedTuple):
    """What the coach makes of one person's play in a finished game."""

    skill: Skill
    puzzles: Sequence[tuple[Position, int]]  # The position and roll of each mistake to practice.


class SkillRecord(NamedTuple):
    overall: Skill = Skill()
    recent: Sequence[Skill] = ()  # By game, the latest last.

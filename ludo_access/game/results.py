"""The result of a finished game, and what results add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ludo_access.ai.levels import PLAYING_LEVELS, RIVALS
from ludo_access.engine.board import TABLES
from ludo_access.engine.position import Position
from ludo_access.game.game import FRIENDS, Game, Play
from ludo_access.game.ladder import LadderProgress
from ludo_access.game.table import UNNAMED, is_standard

_SHORT_ABSENCE = 4  # Choices made by a stand-in. A long game allows a third of its choices.


class GameCategory(StrEnum):
    """How a game is counted. Only a standard one is in the player's main record."""

    STANDARD = auto()
    VARIANT = auto()
    SHARED = auto()


def category_of(game: Game) -> GameCategory:
    if game.is_shared:
        return GameCategory.SHARED
    return GameCategory.STANDARD if is_standard(game.start) else GameCategory.VARIANT


@dataclass(frozen=True)
class SeatResult:
    """How a finished game went for one seat."""

    seat: int
    category: GameCategory
    players: int
    level: str  # Of the easiest computer in the game.
    is_main: bool  # The first seat at this keyboard, from whose side the overall stats count.
    person: int | None  # Whose record it counts for, if anyone's.
    rival: str | None  # The animal who played it, if one did.
    place: int  # From 0. Only a finish earns one: all the other seats share the last.
    won: bool
    captures_made: int
    captures_suffered: int
    rolls: int


def seat_results(game: Game) -> list[SeatResult]:
    sides = game.ranking if game.start.rules.play_on else [game.winners]
    places = {seat: place for place, side in enumerate(sides) for seat in side}
    captures = [(p.before.seat, v.seat) for p in game.plays if p.move for v in p.move.captures]
    rollers = [seat for seat, _ in game.rolls]
    people = [_person_credited(game, seat) for seat in range(len(game.seats))]
    return [
        SeatResult(
            seat,
            category_of(game),
            len(game.seats),
            game.easiest_level,
            is_main=seat == game.local_seats[0] and not _never_joined(game, seat),
            person=None if people[seat] in people[:seat] else people[seat],
            rival=sitter.level if sitter.level in RIVALS else None,
            place=places.get(seat, len(sides)),
            won=seat in game.winners,
            captures_made=sum(hunter == seat for hunter, _ in captures),
            captures_suffered=sum(victim == seat for _, victim in captures),
            rolls=rollers.count(seat),
        )
        for seat, sitter in enumerate(game.seats)
    ]


def _person_credited(game: Game, seat: int) -> int | None:
    """The seat's person, if they took part, were there at the end, and were away only briefly.

    Copies may differ on who was there at the end, so among friends only the record counts.
    """
    sitter = game.seats[seat]
    if not sitter.is_person or (sitter.is_away and game.mode != FRIENDS):
        return None
    if (not sitter.is_local and sitter.person == UNNAMED) or _never_joined(game, seat):
        return None
    choices = _choices(game, seat) if sitter.had_stand_in else []
    if len([play for play in choices if play.level]) > max(_SHORT_ABSENCE, len(choices) // 3):
        return None
    return sitter.person


def _never_joined(game: Game, seat: int) -> bool:
    return game.seats[seat].is_late and all(play.level for play in _choices(game, seat))


def _choices(game: Game, seat: int) -> list[Play]:
    return [play for play in game.plays if play.before.seat == seat and len(play.options) > 1]


class Tally(NamedTuple):
    played: int = 0
    won: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won


NO_GAMES = Tally()


class Total(NamedTuple):
    """The sum of the main seat's results in one kind of game."""

    category: str
    players: int
    level: str
    played: int
    won: int
    captures_made: int
    captures_suffered: int
    shortest_win: int | None  # In the player's own rolls.


def tally(totals: Iterable[Total]) -> Tally:
    listed = list(totals)
    return Tally(sum(each.played for each in listed), sum(each.won for each in listed))


class Stats:
    """The standard record in detail, and the games that are counted apart."""

    def __init__(
        self,
        totals: Sequence[Total] = (),
        streak: int = 0,
        best_streak: int = 0,
        daily: Tally = NO_GAMES,
    ) -> None:
        self.totals, self.streak, self.best_streak, self.daily = totals, streak, best_streak, daily
        standard, variant, shared = (
            [each for each in totals if each.category == category] for category in GameCategory
        )
        met = {each.level for each in standard}
        levels = [*PLAYING_LEVELS, *(rival for rival in RIVALS if rival in met)]
        self.by_players = {n: tally(t for t in standard if t.players == n) for n in TABLES}
        self.by_level = {name: tally(t for t in standard if t.level == name) for name in levels}
        self.captures_made = sum(each.captures_made for each in standard)
        self.captures_suffered = sum(each.captures_suffered for each in standard)
        self.shortest_win = min((t.shortest_win for t in standard if t.shortest_win), default=None)
        self.variant = tally(variant)
        # The rivals' games and the daily ones are told under their own names.
        played, won = tally(each for each in variant if each.level not in RIVALS)
        self.other_variants = Tally(played - daily.played, won - daily.won)
        self.shared_played = tally(shared).played
        alone = standard + variant
        self.by_rival = {name: tally(t for t in alone if t.level == name) for name in RIVALS}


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


class PersonStats(NamedTuple):
    name: str = ""
    record: Tally = Tally()
    skill: SkillRecord = SkillRecord()
    ladder: LadderProgress = LadderProgress()

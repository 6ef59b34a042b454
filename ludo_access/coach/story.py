"""The notable events of a game. All is measured in steps, so play never loads the network."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.neighbors import progress_by_side, steps_left
from ludo_access.engine.position import Position
from ludo_access.game.game import Game, Play

Side = tuple[int, ...]

_CLOSE = 12  # Steps: two good rolls.
_RECENT_ROLLS = 3  # Of the humans' rolls.
_LONG_WAIT = 8  # Failed entries in a row.


@dataclass(frozen=True)
class Lead:
    side: Side
    steps: int


@dataclass(frozen=True)
class PastResults:
    """What the stored results prove, with this game counted. By default, nothing."""

    is_first_win: bool = False
    best_streak: int = 0  # The wins in a row, if no run was ever longer.


@dataclass(frozen=True)
class FirstWin:
    level: str


@dataclass(frozen=True)
class Comeback:
    steps: int  # The furthest that the winners were behind the leader.


@dataclass(frozen=True)
class BestStreak:
    wins: int


@dataclass(frozen=True)
class Margin:
    runner_up: Side
    steps: int

    @property
    def is_close(self) -> bool:
        return self.steps <= _CLOSE


@dataclass(frozen=True)
class Win:
    side: Side
    highlight: FirstWin | Comeback | BestStreak | Margin


@dataclass(frozen=True)
class Loss:
    """A lost game, as told to the side here that came nearest."""

    side: Side
    steps_short: int
    best_lead: int | None  # Only one that was clear.
    # If no person won: every side with a person, nearest first, and the steps that it needed.
    people: tuple[tuple[Side, int], ...] = ()

    @property
    def is_close(self) -> bool:
        return self.steps_short <= _CLOSE


def _clear_lead(position: Position) -> int:
    """A lead that one ordinary turn does not undo. It grows with the pieces of a side."""
    pieces = len(position.steps[0]) * len(position.side(0))
    return 10 + 4 * pieces


def _ahead_by(position: Position, side: Side) -> int:
    """A side's lead in steps over the best other side. It is negative if it is behind."""
    steps = progress_by_side(position)
    own = steps.pop(side)
    return own - max(steps.values())


def _clear_leader(position: Position) -> Side | None:
    steps = progress_by_side(position)
    first, second, *_ = sorted(steps, key=steps.__getitem__, reverse=True)
    return first if steps[first] - steps[second] >= _clear_lead(position) else None


def _has_human(game: Game, side: Side) -> bool:
    return any(map(game.is_local, side))


def _has_person(game: Game, side: Side) -> bool:
    return any(game.seats[seat].is_person for seat in side)


def new_lead(game: Game, first: int) -> Lead | None:
    """A clear lead that has passed to or from a human's side, in the plays from `first` on."""
    position = game.position
    is_decided = position.is_over or (position.rules.play_on and position.finished)
    leader = _clear_leader(position)
    if leader is None or is_decided or first == len(game.plays):
        return None
    # A lead that came and went between two of the humans' rolls was never theirs to hear of.
    seen = [p.before for p in reversed(game.plays[: first + 1]) if game.is_local(p.before.seat)]
    if all(_ahead_by(each, leader) > 0 for each in seen[:_RECENT_ROLLS]):  # It has only grown.
        return None
    former = next(filter(None, map(_clear_leader, seen)), None)
    if former is None or former == leader or not _has_human(game, former + leader):
        return None
    return Lead(leader, _ahead_by(position, leader))


def failed_entries(plays: Iterable[Play]) -> Iterator[tuple[Play, int]]:
    """Each play, with its seat's run of failures to enter while it had nothing else to move."""
    failures: Counter[int] = Counter()
    for play in plays:
        seat = play.before.seat
        has_failed = not play.move and set(play.before.steps[seat]) <= {YARD, GOAL}
        failures[seat] = failures[seat] + 1 if has_failed else 0
        yield play, failures[seat]


def has_waited_long(game: Game) -> bool:
    """Whether the seat on turn is in a long run of failed entries."""
    by_seat = {play.before.seat: failures for play, failures in failed_entries(game.plays)}
    return by_seat.get(game.position.seat, 0) >= _LONG_WAIT


def _race(game: Game) -> list[Position]:
    """The positions up to the win. Under `play-on`, more follow it."""
    race = []
    for position in (*(play.before for play in game.plays), game.position):
        race.append(position)
        if position.rules.play_on and position.finished:
            break
    return race


def ending(game: Game, record: PastResults) -> Win | Loss:
    """The one thing most worth telling of a finished game."""
    race, winners = _race(game), tuple(sorted(game.winners))
    left = {side: sum(steps_left(race[-1], seat) for seat in side) for side in game.ranking}
    losers = sorted((side for side in left if side != winners), key=left.__getitem__)
    clear = _clear_lead(game.start)
    if not _has_human(game, winners):
        side = next(side for side in losers if _has_human(game, side))
        best_lead = max(_ahead_by(position, side) for position in race)
        people = tuple((each, left[each]) for each in losers if _has_person(game, each))
        if _has_person(game, winners):
            people = ()
        return Loss(side, left[side], best_lead if best_lead >= clear else None, people)
    deficit = -min(_ahead_by(position, winners) for position in race)
    if record.is_first_win:  # It comes first, as it never comes again.
        return Win(winners, FirstWin(game.easiest_level))
    if deficit >= 2 * clear:
        return Win(winners, Comeback(deficit))
    if record.best_streak > 1:
        return Win(winners, BestStreak(record.best_streak))
    return Win(winners, Margin(losers[0], left[losers[0]]))

"""The daily game: the same dice for everyone, and only the first try counts."""

from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple

from ludo_access.game.game import Game
from ludo_access.language import mark, tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.session import Policy
from ludo_access.storage import stats
from ludo_access.storage.database import Database

_LAST_ZONE, _FIRST_ZONE = timezone(timedelta(hours=-12)), timezone(timedelta(hours=14))


class Dates(NamedTuple):
    """The date here, and the span of those that it is somewhere on earth."""

    today: date
    earliest: date
    latest: date


def _now() -> datetime:
    return datetime.now().astimezone()


def dates_now() -> Dates:
    now = _now()
    dates = [now.date(), now.astimezone(_LAST_ZONE).date(), now.astimezone(_FIRST_ZONE).date()]
    return Dates(now.date(), min(dates), max(dates))


def standing_streak(database: Database) -> int:
    """Days in a row up to now. Today's game may be still to play, or tomorrow's played already."""
    dates = dates_now()
    days_ahead = (dates.latest - dates.today).days
    ends = (dates.today + timedelta(days=days) for days in range(-1, days_ahead + 1))
    return max(stats.daily_streak(database, last) for last in ends)


def expire(game: Game) -> Announcement:
    """Make a daily game practice if its day has passed before its first roll, and say so."""
    if not game.day or game.practice or game.rolls or game.day >= dates_now().earliest:
        return []
    game.practice = True
    day = records.daily_date(game.day)
    return lines(tr("The daily game of {day}. It no longer counts.", day=day))


class DailyMode(Mode):
    policy = Policy(
        has_fixed_level=True,
        undo_refusal=mark("The daily game has no undo. Once it is over, you can play it again."),
    )

    def roll(self) -> Announcement:
        return expire(self.session.game) + super().roll()

    def after_play(self) -> Announcement:
        """At the end, add the streak, and then the line to send, so that it is easy to copy."""
        game, told = self.session.game, super().after_play()
        if not game.is_over:
            return told
        days = 0 if game.practice else standing_streak(self.session.services.database)
        return told + lines(*records.daily_streak(days), records.daily_result(game))

"""The daily game: the same dice for everyone, and only the first try counts."""

from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple

from ludo_access.game.game import DAILY
from ludo_access.language import tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Mode
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import totals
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
    return max(totals.daily_streak(database, last) for last in ends)


class DailyMode(Mode):
    name = DAILY
    has_fixed_level = True
    allows_undo = False

    @property
    def text_to_copy(self) -> str:
        return records.daily_result(self.game) if self.game.is_over else ""

    def resume(self) -> Announcement:
        return self._expire() + super().resume()

    def roll(self) -> Announcement:
        return self._expire() + super().roll()

    def undo(self) -> Announcement:
        raise Refusal(tr("The daily game has no undo. Once it is over, you can play it again."))

    def _expire(self) -> Announcement:
        """Make it practice if its day has passed before its first roll."""
        game = self.game
        if not game.day or game.practice or game.rolls or game.day >= dates_now().earliest:
            return []
        game.practice = True
        self.save()
        day = records.daily_date(game.day)
        return lines(tr("The daily game of {day}. It no longer counts.", day=day))

    def _rating(self) -> Announcement:
        """The streak, and the line to send, which comes last so that it is easy to copy."""
        days = 0 if self.game.practice else standing_streak(self.services.database)
        return lines(*records.daily_streak(days), records.daily_result(self.game))

"""The command for the daily game, of today or of another date."""

from contextlib import suppress
from datetime import date, timedelta

from ludo_access.dialog.commands.registry import command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import PromptEffect
from ludo_access.game.game import Game
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.records import daily_date, daily_result
from ludo_access.playing.modes.daily import dates_now
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, as_typed
from ludo_access.reading.dates import DATE_WORDS, DAYS_FROM_TODAY, is_little_word, read_date
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import stats

_MOST_WORDS_IN_A_DATE = 8


def day_to_play(typed: str) -> date:
    """The date that was typed, or else today. The dice of a date to come stay unknown."""
    dates = dates_now()
    day = read_date(typed, dates.today, dates.latest) if typed else dates.today
    if day > dates.latest:
        text = mark("{day} has not begun anywhere on earth. The latest daily game is of {latest}.")
        raise Refusal(tr(text, day=daily_date(day), latest=daily_date(dates.latest)))
    return day


def play_daily(day: date, context: Context) -> Announcement:
    """Begin or resume a day's game. Practice shows the dice, so it comes only after the try."""
    open_games, dates, first = context.open_games, dates_now(), None
    with suppress(Refusal):  # A damaged try has still been had.
        first = context.services.saver.first_daily(day)
    if first and not first.game.is_over:
        return open_games.resume(first)
    if first:
        return lines(daily_result(first.game)) + open_games.begin(Game.daily(day, practice=True))

    is_practice = day < dates.earliest or str(day) in stats.dailies_tried(context.database, day)
    if is_practice:
        text = mark("The daily game of {day}. It no longer counts.")
    elif day == dates.today:
        text = mark("The daily game. Your first try counts.")
    else:
        text = mark("The daily game of {day}. Your first try counts.")
    return lines(tr(text, day=daily_date(day))) + open_games.begin(Game.daily(day, is_practice))


def is_todays_game_offered(context: Context) -> bool:
    """Whether to offer today's game: it waits, and another was tried in the past week."""
    if context.game.pending or not context.mode.policy.is_stored:
        return False
    today = dates_now().today
    tried = stats.dailies_tried(context.database, since=today - timedelta(weeks=1))
    return bool(tried) and str(today) not in tried


@command(
    mark("typed: daily"),
    mark(
        "daily is a short game against the expert, with the same dice for everyone today. "
        "daily yesterday, or daily 2026-12-25, plays that date's."
    ),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(
        most=_MOST_WORDS_IN_A_DATE, known_words=lambda: DATE_WORDS, numbers=Numbers.ANY
    ),
    completes=lambda _: DAYS_FROM_TODAY,
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def daily(context: Context, arguments: Arguments) -> Announcement:
    words = [word for word in arguments.words if not is_little_word(word)]
    typed = as_typed(words) if words else ""
    return play_daily(day_to_play(typed), context)

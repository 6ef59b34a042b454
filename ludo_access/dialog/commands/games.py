"""Commands about whole games: saved ones, stats and dice."""

from collections.abc import Callable, Mapping
from functools import partial

from ludo_access.dialog.commands.people import name_in, person_items, person_named
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.diagnostics import not_saved
from ludo_access.dialog.responses import (
    MenuItem,
    Response,
    ResponseLike,
    Then,
    replacing_the_game,
    yes_or_no,
)
from ludo_access.game.results import PersonStats, Tally
from ludo_access.game.table import UNNAMED, Seat
from ludo_access.language import mark, tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.cast import called
from ludo_access.narration.questions import status
from ludo_access.playing.modes.daily import standing_streak
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import find_exact, number_in
from ludo_access.settings.values import Settings
from ludo_access.storage import games, stats
from ludo_access.storage.database import Database

GAME_NUMBERS = range(1, 10**9)
_LISTED = 5
_IN_THE_MENU = 30
_RESET, _LADDER = mark("typed: reset"), mark("typed: ladder")


def saved_game_items(
    action: Callable[[int, Context], ResponseLike], context: Context, finished_too: bool
) -> list[MenuItem]:
    """A list of the recent games, in which each item runs the action with its game's number."""
    return [
        MenuItem(
            status.saved_label(game.table, game.number, game.last_played_date),
            partial(action, game.number),
        )
        for game in games.summaries(context.database, _IN_THE_MENU)
        if finished_too or not game.is_over
    ]


def _saving(context: Context, _arguments: Arguments) -> Announcement:
    if not context.services.saver.has_saved:
        return not_saved()
    return lines(tr("The game is saved by itself, after every roll."))


@command(
    mark("typed: games"),
    mark("games lists the five games played last. games 20 lists twenty."),
    cost=Cost.FREE,
    accepts=ArgumentSpec(most=1, numbers=Numbers.ANY),
    aliases=[Alias("save", run=_saving)],
)
def list_games(context: Context, arguments: Arguments) -> Announcement:
    count = number_in(arguments.text, range(1, 101)) if arguments.words else _LISTED
    told = []
    for number in games.recent_numbers(context.database, count):
        try:
            saved = context.services.saver.load(number)
            told.append(status.saved_game(saved.game, number, saved.last_played_date))
        except Refusal as refusal:
            told += lines(*refusal.args)
    return told or lines(tr("No games are saved."))


def _resume(number: int, context: Context) -> Announcement:
    saved = context.services.saver.load(number)
    if saved.game.is_over:
        text = mark("Game {number} is finished. Type review {number} to look back at it.")
        raise Refusal(tr(text, number=number))
    return context.open_games.resume(saved)


def _ask_to_resume(number: int, context: Context) -> ResponseLike:
    return replacing_the_game(partial(_resume, number))(context)


resumable_items = partial(saved_game_items, _ask_to_resume, finished_too=False)


def has_earlier(context: Context) -> bool:
    return context.open_games.earlier is not None


def go_back(context: Context) -> Announcement:
    """Resume the game that was set aside, as another window may since have left it."""
    saved = context.open_games.earlier
    assert saved
    if saved.number is not None:
        saved = context.services.saver.load(saved.number)
    return context.open_games.resume(saved)


@command(
    mark("typed: resume"),
    mark("resume 3 continues game 3. resume alone goes to the other recent game."),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(most=1, numbers=Numbers.PICKS),
)
def resume(context: Context, arguments: Arguments) -> Announcement:
    context.database.queue.flush()
    if arguments.words:
        return _resume(number_in(arguments.text, GAME_NUMBERS), context)
    for game in games.summaries(context.database, _LISTED):
        if game.number != context.session.saved.number and not game.is_over:
            return _resume(game.number, context)
    raise Refusal(tr("No other recent game is unfinished. Type games for the list, or new."))


def told_stats(database: Database, name: str) -> Announcement:
    """One person's, or with no name, everything."""
    if name:
        return _stats_of(person_named(database, name), database)
    stored = Settings(database)
    puzzles = Tally(stored.puzzles_answered, stored.puzzles_solved)
    everyone = stats.by_person(database)
    by_name, streak = _scores_by_name(UNNAMED, everyone, database), standing_streak(database)
    return records.stats(stats.overall(database), [*everyone.values()], by_name, streak, puzzles)


def _scores_by_name(
    person: int, everyone: Mapping[int, PersonStats], database: Database
) -> dict[str, Tally]:
    scores = stats.scores(database, person)
    return {each.name: scores[other] for other, each in everyone.items() if other in scores}


def _stats_of(who: Seat, database: Database) -> Announcement:
    everyone = stats.by_person(database)
    by_name = _scores_by_name(who.person, everyone, database)
    own = everyone.get(who.person, PersonStats(who.name))
    return records.person(own, by_name, stats.rival_scores(database, who.person))


def record_items(context: Context) -> list[MenuItem]:
    return person_items(lambda who, c: _stats_of(who, c.database), context, Then.ASK_AGAIN)


def _skill(context: Context, _arguments: Arguments) -> Announcement:
    """Tell the skill of the humans at the table."""
    here = {seat.person: seat.name for seat in context.open_games.own_game.seats if seat.is_local}
    known = stats.by_person(context.database)
    return [records.rated(called(n), known.get(i, PersonStats()).skill) for i, n in here.items()]


def ask_to_reset(_context: Context) -> Response:
    def clear(context: Context) -> Announcement:
        if not stats.reset(context.database):
            return lines(tr("The data file cannot be written, so your stats are kept."))
        context.settings.remember(puzzles_answered=0, puzzles_solved=0)
        return lines(tr("Your stats are cleared."))

    def keep(_context: Context) -> Announcement:
        return lines(tr("Your stats are kept."))

    return Response(
        lines(tr("This clears all wins, streaks, captures and skill. Saved games stay.")),
        yes_or_no(tr("Clear stats, yes or no:"), clear, keep),
    )


@command(
    mark("typed: stats"),
    mark(
        "stats tells your record, and stats Ann tells Ann's. stats reset clears all, after asking."
    ),
    cost=Cost.FREE,
    accepts=ArgumentSpec(most=ROOM_FOR_NAMES, known_words=lambda: [_RESET, _LADDER], names=True),
    aliases=[Alias("skill", run=_skill)],
)
def tell_stats(context: Context, arguments: Arguments) -> ResponseLike:
    if not arguments.words:
        return told_stats(context.database, "")
    if find_exact(arguments.text, [_RESET]):
        return ask_to_reset(context) if arguments.is_plain else told_stats(context.database, "")
    if arguments.of_kind(WordKind.KNOWN) and find_exact(arguments.text, [_LADDER]):
        person = context.game.seats[context.viewer].person
        return lines(records.place(stats.ladder_progress(context.database, person)))
    return told_stats(context.database, name_in(arguments.words))


@command(
    mark("typed: dice"),
    mark("dice tells how often each face came, and whether that is ordinary."),
    cost=Cost.FREE,
)
def dice(context: Context, _arguments: Arguments) -> Announcement:
    return records.dice(context.game, stats.face_counts(context.database))

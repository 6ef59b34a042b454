"""Commands about whole games: saved ones, stats and dice."""

from collections.abc import Callable
from functools import partial

from ludo_access.dialog.commands.people import anyone_is_known, each_person, name_in, person_named
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.diagnostics import not_saved
from ludo_access.dialog.menu_sections import (
    ERASING,
    GAMES,
    PEOPLE,
    WAY_BACK,
    offer,
    question,
    sublist,
)
from ludo_access.dialog.responses import (
    ListMaker,
    MenuItem,
    Response,
    ResponseLike,
    Then,
    replacing_the_game,
    yes_or_no,
)
from ludo_access.game.people import key_of
from ludo_access.game.results import Tally
from ludo_access.language import mark, tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines, sanitized
from ludo_access.narration.questions import status
from ludo_access.narration.records import place_of
from ludo_access.playing.modes.daily import standing_streak
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import find_exact, number_in
from ludo_access.settings.values import Settings
from ludo_access.storage import games, people, totals
from ludo_access.storage.database import Database

GAME_NUMBERS = range(1, 10**9)
_LISTED = 5
_IN_THE_MENU = 30
_RESET, _LADDER = mark("typed: reset"), mark("typed: ladder")


def each_saved_game(
    action: Callable[[int, Context], ResponseLike], finished_too: bool
) -> ListMaker:
    """A list of the recent games, in which each item runs the action with its game's number."""

    def items(context: Context) -> list[MenuItem]:
        return [
            MenuItem(
                status.saved_label(game.table, game.number, game.played_on),
                partial(action, game.number),
            )
            for game in games.summaries(context.database, _IN_THE_MENU)
            if finished_too or not game.is_over
        ]

    return items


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
    menu=[question(GAMES, mark("List of saved games"))],
)
def list_games(context: Context, arguments: Arguments) -> Announcement:
    count = number_in(arguments.text, range(1, 101)) if arguments.words else _LISTED
    told = []
    for number in games.recent_numbers(context.database, count):
        try:
            saved = context.services.saver.load(number)
            told.append(status.saved_game(saved.game, number, saved.played_on))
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


def _has_earlier(context: Context) -> bool:
    return context.open_games.earlier is not None


def _resume_earlier(context: Context) -> Announcement:
    return context.open_games.resume_earlier()


@command(
    mark("typed: resume"),
    mark("resume 3 continues game 3. resume alone goes to the other recent game."),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(most=1, numbers=Numbers.PICKS),
    menu=[
        offer(
            WAY_BACK,
            mark("Back to your earlier game"),
            action=_resume_earlier,
            when=_has_earlier,
            guard=replacing_the_game,
        ),
        sublist(
            GAMES, mark("Resume a saved game"), each_saved_game(_ask_to_resume, finished_too=False)
        ),
    ],
)
def resume(context: Context, arguments: Arguments) -> Announcement:
    context.services.saver.catch_up()
    if arguments.words:
        return _resume(number_in(arguments.text, GAME_NUMBERS), context)
    for game in games.summaries(context.database, _LISTED):
        if game.number != context.mode.saved.number and not game.is_over:
            return _resume(game.number, context)
    raise Refusal(tr("No other recent game is unfinished. Type games for the list, or new."))


def told_stats(database: Database, name: str) -> Announcement:
    """One person's, or with no name, everything."""
    skills = totals.skills(database)
    if name:
        person = person_named(database, name)
        told = records.person(person, people.rival_scores(database, person.name), skills)
        return told + _places_on_the_ladder(database, [person.name])
    everyone = people.everyone(database)
    stored = Settings(database)
    puzzles = Tally(stored.puzzles_answered, stored.puzzles_solved)
    days = standing_streak(database)
    told = records.stats(totals.stats(database), everyone, skills, days, puzzles)
    return told + _places_on_the_ladder(database, ["", *(person.name for person in everyone)])


def _places_on_the_ladder(database: Database, names: list[str]) -> Announcement:
    standings = totals.ladder_standings(database)
    told: Announcement = []
    for name in names:
        if key_of(name) in standings:
            told += lines(place_of(sanitized(name), standings[key_of(name)]))
    return told


def _record_of(name: str, context: Context) -> Announcement:
    return told_stats(context.database, name)


def _skill(context: Context, _arguments: Arguments) -> Announcement:
    """Tell the skill of the humans at the table."""
    names = dict.fromkeys(seat.name for seat in context.open_games.own_game.seats if seat.is_local)
    return records.skill_of_each(list(names), totals.skills(context.database))


def _ask_to_reset(_context: Context) -> Response:
    def clear(context: Context) -> Announcement:
        if not totals.reset_stats(context.database):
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
    menu=[
        question(GAMES, mark("Stats")),
        sublist(
            PEOPLE,
            mark("One person's record"),
            each_person(_record_of, Then.ASK_AGAIN),
            when=anyone_is_known,
        ),
        offer(ERASING, mark("Clear stats"), action=_ask_to_reset),
    ],
)
def stats(context: Context, arguments: Arguments) -> ResponseLike:
    if not arguments.words:
        return told_stats(context.database, "")
    if find_exact(arguments.text, [_RESET]):
        return _ask_to_reset(context) if arguments.is_plain else told_stats(context.database, "")
    if arguments.of_kind(WordKind.KNOWN) and find_exact(arguments.text, [_LADDER]):
        name = context.game.seats[context.viewer].name
        return lines(records.place(totals.ladder_standing(context.database, name)))
    return _record_of(name_in(arguments.words), context)


@command(
    mark("typed: dice"),
    mark("dice tells how often each face came, and whether that is ordinary."),
    cost=Cost.FREE,
    menu=[question(GAMES, mark("Dice counts"))],
)
def dice(context: Context, _arguments: Arguments) -> Announcement:
    return records.dice(context.game, totals.face_counts(context.database))

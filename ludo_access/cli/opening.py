"""Which game a launch plays, and its first words."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.cli.arguments import TABLE_FLAGS, Call, read_position
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.practicing import daily
from ludo_access.dialog.puzzle import Puzzle
from ludo_access.dialog.seating import refuse_unplayable, seats_of
from ludo_access.dialog.session import Session
from ludo_access.dialog.tutorial import Tutorial
from ludo_access.engine.board import PIECES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice, random_seed
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seats, Table, humans_first
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.reading import vocabulary
from ludo_access.reading.vocabulary import Refusal
from ludo_access.storage import games

_NEW_GAME_FLAGS = (*TABLE_FLAGS, "--new", "--seed", "--dice", "--position")


def _given_position(call: Call, table: Table) -> Position:
    start = read_position(call.flags["--position"])
    for flag, actual in (("--players", len(start.steps)), ("--pieces", len(start.steps[0]))):
        if call.number(flag, range(1, 5), actual) != actual:
            raise Refusal(tr("{flag} disagrees with the position. Leave it out.", flag=flag))
    rules = call.rules(start.rules)
    rules = rules.named({*rules.names, *table.rules.names})
    # Read again, since a rule can make a position impossible.
    return read_position(str(start._replace(rules=rules)))


def _seats(call: Call, table: Table, players: int) -> Seats:
    if not call.flags.keys() & {*TABLE_FLAGS} and players == len(table.seats):
        return table.seats
    names = call.names()
    humans = call.number("--humans", range(1, players + 1), min(len(names), players) or 1)
    if len(names) > humans:
        raise Refusal(tr("There are more names than humans. Check --humans and --players."))
    level = call.choice("--level", vocabulary.LEVEL_WORDS) or table.seats[-1].level
    return humans_first(players, humans, level or DEFAULT_LEVEL, names)


def _given_seats(call: Call, known: Sequence[str]) -> Seats:
    seats = seats_of(call.parted("--seats"), known)
    for flag in call.flags.keys() & {"--humans", "--names", "--level"}:
        raise Refusal(tr("{flag} does not go with --seats. Leave it out.", flag=flag))
    return seats


def game_from_flags(
    call: Call, table: Table, level: str = DEFAULT_LEVEL, known: Sequence[str] = ()
) -> Game:
    """The table and the level are the remembered ones, which any table flag sets aside."""
    if call.flags.keys() & {*TABLE_FLAGS}:
        table = QUICK_TABLE if "--quick" in call.flags else Table()
    elif "--position" in call.flags:
        table = Table(humans_first(4, level=level))
    seats = _given_seats(call, known) if "--seats" in call.flags else ()
    if "--position" in call.flags:
        start = _given_position(call, table)
    else:
        players = call.number("--players", range(2, 5), len(seats or table.seats))
        pieces = call.number("--pieces", range(1, PIECES + 1), table.pieces)
        start = Position.opening(players, pieces, call.rules(table.rules))
        refuse_unplayable(start.rules, players)
    if seats and len(seats) != len(start.steps):
        raise Refusal(tr("--seats needs one seat for each color in play."))
    seed = call.seed()
    return Game(
        start,
        Dice(random_seed() if seed is None else seed, call.dice()),
        seats or _seats(call, table, len(start.steps)),
        practice=bool(call.flags.keys() & {"--dice", "--position"}),
        quick="--quick" in call.flags,
    )


def open_game(session: Session, call: Call) -> Announcement:
    settings, told = session.settings, []
    if not call.flags.keys() & {*_NEW_GAME_FLAGS}:
        for number in games.recent_numbers(session.database, 1):
            try:
                if not (saved := session.saver.load(number)).game.is_over:
                    return session.resume(saved)
            except Refusal as refusal:
                told = lines(*refusal.args)
    game = game_from_flags(call, settings.table, settings.level, known_names(session.database))
    opening, *play = session.begin(game)
    told.append(opening)
    is_long = len(game.start.steps) > 2 and len(game.start.steps[0]) == PIECES
    if session.has_keys:
        told += lines(tr("The Down key opens the menu."))
    elif is_long:
        told += lines(tr("Type new for a shorter game, or menu."))
    elif not game.is_over:
        told += lines(tr("Type menu or help."))
    if not settings.welcomed:
        settings.remember(welcomed=True)
        if session.has_keys:
            told += lines(tr("It has a three-minute tutorial, and shorter games."))
        else:
            told += lines(tr("For a three-minute lesson, type tutorial, or run ludo tutorial."))
        if not settings.speech:
            told += lines(tr("To have the game speak, press F2 or type set speech on."))
    return told + play


def _open_puzzles(session: Session, _call: Call) -> Announcement:
    table = Game.at(session.settings.table)
    for number in games.recent_numbers(session.database, 1):
        with suppress(Refusal):  # It says that it is damaged when it is resumed.
            table = session.saver.load(number).game
    return Puzzle(table, None).pose(session)


# The subcommands that play.
OPENINGS: dict[str, Callable[[Session, Call], Announcement]] = {
    "": open_game,
    "tutorial": lambda session, _: Tutorial().teach(session),
    "puzzle": _open_puzzles,
    "daily": lambda session, _: daily(session, []),
}

"""Which game a launch plays."""

from collections.abc import Sequence
from dataclasses import replace

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.cli.call import Call, read_position
from ludo_access.cli.flags import NEW_GAME_FLAGS, TABLE_FLAGS, help_for
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.context import Context
from ludo_access.dialog.greeting import greeting
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seats, Table, humans_first
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.reading import vocabulary
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import refuse_unplayable, seated_with, seats_of
from ludo_access.storage import games, people, totals


def _given_position(call: Call, table: Table) -> Position:
    start = read_position(call.flags["--position"])
    for flag, actual in (("--players", len(start.steps)), ("--pieces", len(start.steps[0]))):
        if call.number(flag, range(1, 5), actual) != actual:
            raise Refusal(tr("{flag} disagrees with the position. Leave it out.", flag=flag))
    rules = call.rules(start.rules)
    rules = rules.named({*rules.names, *table.rules.names})
    # Read again, since a rule can make a position impossible.
    return read_position(str(start._replace(rules=rules)))


def _rivals(call: Call) -> list[str]:
    rivals = call.choices("--rivals", vocabulary.RIVAL_WORDS)
    if "--rivals" in call.flags and not rivals:
        raise Refusal(tr("{flag} needs a value.", flag="--rivals"), help_for("--rivals"))
    return rivals


def _usual_players(call: Call, table: Table) -> int:
    """The size of the table, where no flag gives it. Rivals sit with only the humans."""
    if rivals := _rivals(call):
        humans = call.number("--humans", range(1, max(TABLES)), len(call.names()) or 1)
        return min(humans + len(rivals), max(TABLES))
    return len(table.seats)


def _seats(call: Call, table: Table, players: int) -> Seats:
    if not call.has_any(*TABLE_FLAGS) and players == len(table.seats):
        return table.seats
    names = call.names()
    humans = call.number("--humans", range(1, players + 1), min(len(names), players) or 1)
    if len(names) > humans:
        raise Refusal(tr("There are more names than humans. Check --humans and --players."))
    level = call.choice("--level", vocabulary.LEVEL_WORDS) or table.seats[-1].level
    seated = humans_first(humans, humans, names=names)
    return seated_with(seated, _rivals(call), players, level or DEFAULT_LEVEL)


def _given_seats(call: Call, known: Sequence[str]) -> Seats:
    seats = seats_of(call.parted("--seats"), known)
    for flag in ("--humans", "--names", "--level", "--rivals"):
        if flag in call.flags:
            raise Refusal(tr("{flag} does not go with --seats. Leave it out.", flag=flag))
    return seats


def game_from_flags(
    call: Call, table: Table, level: str = DEFAULT_LEVEL, known: Sequence[str] = ()
) -> Game:
    """A new game as the flags ask. Any table flag sets aside the remembered table and level."""
    if call.has_any(*TABLE_FLAGS):
        table = QUICK_TABLE if "--quick" in call.flags else Table()
    elif "--position" in call.flags:
        table = Table(humans_first(4, level=level))
    seats = _given_seats(call, known) if "--seats" in call.flags else ()
    if "--position" in call.flags:
        start = _given_position(call, table)
    else:
        players = call.number("--players", range(2, 5), len(seats) or _usual_players(call, table))
        pieces = call.number("--pieces", range(1, PIECES + 1), table.pieces)
        start = Position.opening(players, pieces, call.rules(table.rules))
        refuse_unplayable(start.rules, players)
    if seats and len(seats) != len(start.steps):
        raise Refusal(tr("--seats needs one seat for each color in play."))
    return Game(
        start,
        Dice(call.seed(), call.dice()),
        seats or _seats(call, table, len(start.steps)),
        practice=call.has_any("--dice", "--position"),
        quick="--quick" in call.flags,
    )


def check_game_flags(call: Call) -> None:
    game_from_flags(call, Table())


def open_game(call: Call, context: Context) -> Announcement:
    """Resume the last game if it is unfinished, unless a flag asks for a new one."""
    hand, database = context.hand, context.database
    damage: Announcement = []
    if not call.has_any(*NEW_GAME_FLAGS):
        for number in games.recent_numbers(database, 1):
            try:
                saved = context.desk.saver.load(number)
            except Refusal as refusal:
                damage = lines(*refusal.args)
                continue
            if not saved.game.is_over:
                return hand.resume(saved)
    game = game_from_flags(
        call, context.desk.remembered_table, context.settings.level, known_names(database)
    )
    opening, *play = hand.begin(replace(game, seats=people.enrolled(database, game.seats)))
    return [*damage, opening, *greeting(context), *play]


def open_ladder(context: Context) -> Announcement:
    """Resume an unfinished game on the ladder, or begin the next for whoever played last."""
    last = context.hand.own_mode
    if last.climber and not last.game.is_over:
        return context.hand.resume(last.saved)
    climber = next(seat for seat in context.hand.own_game.table.seats if seat.is_human)
    return context.hand.begin(
        totals.ladder_standing(context.database, climber.name).next_game(climber)
    )

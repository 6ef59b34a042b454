"""The subcommands that play, and which game each begins with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.cli import wiring
from ludo_access.cli.command_line import (
    NEW_GAME_FLAGS,
    TABLE_FLAGS,
    CommandLine,
    help_for,
    read_position,
)
from ludo_access.dialog.commands.daily import day_to_play, play_daily
from ludo_access.dialog.commands.friends import (
    FRIEND_COUNTS,
    checked_code,
    digits_of_code,
    friend_named,
    invite_to,
    join_with,
    meet,
    no_such_friend,
    unfinished_games,
    usual_player,
)
from ludo_access.dialog.commands.ladder import begin_next_game, last_climber
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.registry import bare
from ludo_access.dialog.context import Context
from ludo_access.dialog.greeting import greeting
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seat, Seats, Table, humans_first
from ludo_access.language import tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.reading import vocabulary
from ludo_access.reading.numbers import digits_in
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import known_as, refuse_unplayable, seated_with, seats_of
from ludo_access.storage import games


def _given_position(command_line: CommandLine, table: Table) -> Position:
    start = read_position(command_line.flags["--position"])
    for flag, actual in (("--players", len(start.steps)), ("--pieces", len(start.steps[0]))):
        if command_line.number(flag, range(1, 5), actual) != actual:
            raise Refusal(tr("{flag} disagrees with the position. Leave it out.", flag=flag))
    rules = command_line.rules(start.rules)
    rules = rules.named({*rules.names, *table.rules.names})
    # Read again, since a rule can make a position impossible.
    return read_position(str(start._replace(rules=rules)))


def _rivals(command_line: CommandLine) -> list[str]:
    rivals = command_line.choices("--rivals", vocabulary.RIVAL_WORDS)
    if "--rivals" in command_line.flags and not rivals:
        raise Refusal(tr("{flag} needs a value.", flag="--rivals"), help_for("--rivals"))
    return rivals


def _usual_players(command_line: CommandLine, table: Table) -> int:
    """The size of the table, where no flag gives it. Rivals sit with only the humans."""
    if _rivals(command_line):
        return min(_humans_and_rivals(command_line), max(TABLES))
    return len(table.seats)


def _humans_and_rivals(command_line: CommandLine) -> int:
    humans = command_line.number("--humans", range(1, max(TABLES)), len(command_line.names()) or 1)
    return humans + len(_rivals(command_line))


def _seats(command_line: CommandLine, table: Table, players: int, known: Sequence[str]) -> Seats:
    if not command_line.has_any(*TABLE_FLAGS) and players == len(table.seats):
        return table.seats
    names = [known_as(name, known) or name for name in command_line.names()]
    humans = command_line.number("--humans", range(1, players + 1), min(len(names), players) or 1)
    if len(names) > humans:
        raise Refusal(tr("There are more names than humans. Check --humans and --players."))
    level = command_line.choice("--level", vocabulary.LEVEL_WORDS) or table.seats[-1].level
    seated = humans_first(humans, humans, names=names)
    return seated_with(seated, _rivals(command_line), players, level or DEFAULT_LEVEL)


def _given_seats(command_line: CommandLine, known: Sequence[str]) -> Seats:
    if "--seats" not in command_line.flags:
        return ()
    seats = seats_of(command_line.parted("--seats"), known)
    for flag in ("--humans", "--names", "--level", "--rivals"):
        if flag in command_line.flags:
            raise Refusal(tr("{flag} does not go with --seats. Leave it out.", flag=flag))
    return seats


def game_from_flags(
    command_line: CommandLine, table: Table, level: str = DEFAULT_LEVEL, known: Sequence[str] = ()
) -> Game:
    """A new game as the flags ask. Any table flag sets aside the remembered table and level."""
    if command_line.has_any(*TABLE_FLAGS):
        table = QUICK_TABLE if "--quick" in command_line.flags else Table()
    elif "--position" in command_line.flags:
        table = Table(humans_first(4, level=level))
    seats = _given_seats(command_line, known)
    if "--position" in command_line.flags:
        start = _given_position(command_line, table)
    else:
        players = command_line.number(
            "--players", range(2, 5), len(seats) or _usual_players(command_line, table)
        )
        pieces = command_line.number("--pieces", range(1, PIECES + 1), table.pieces)
        start = Position.opening(players, pieces, command_line.rules(table.rules))
        refuse_unplayable(start.rules, players)
    if seats and len(seats) != len(start.steps):
        raise Refusal(tr("--seats needs one seat for each color in play."))
    return Game(
        start,
        Dice(command_line.seed(), command_line.dice()),
        seats or _seats(command_line, table, len(start.steps), known),
        practice=command_line.has_any("--dice", "--position"),
        quick="--quick" in command_line.flags,
    )


def open_game(command_line: CommandLine, context: Context) -> Announcement:
    """Resume the last game, or go on up the ladder after it, unless a flag asks for a new one."""
    told: Announcement = []
    try:
        saved = None if command_line.has_any(*NEW_GAME_FLAGS) else context.services.saver.latest()
    except Refusal as refusal:
        saved, told = None, lines(*refusal.args)
    if saved:
        told = _last_time(context, saved.game)
        if not saved.game.is_over:
            resumed = context.open_games.resume(saved)
            return told + unfinished_games(context) + resumed
        if climber := last_climber(context):
            opening = begin_next_game(climber, context)
            return told + unfinished_games(context) + opening + greeting(context)
    game = game_from_flags(
        command_line,
        context.services.remembered_table,
        context.settings.level,
        known_names(context.database),
    )
    seating, *play = context.open_games.begin(game)
    return [*told, *unfinished_games(context), seating, *greeting(context), *play]


def _last_time(context: Context, last: Game) -> Announcement:
    """Recall the last game in which somebody rolled, if it is over."""
    for number in [] if last.rolls else games.recent_numbers(context.database, 1):
        with suppress(Refusal):  # It says that it is damaged when it is opened.
            last = context.services.saver.load(number).game
    return lines(*records.last_time(last)) if last.is_over and last.rolls else []


def open_ladder(context: Context) -> Announcement:
    """Resume an unfinished game on the ladder, or begin the next for whoever played last."""
    last = context.open_games.own_mode.session
    if last.climber and not last.game.is_over:
        return context.open_games.resume(last.saved)
    return begin_next_game(next(seat for seat in last.game.table.seats if seat.is_local), context)


def invitation_from_flags(command_line: CommandLine, player: Seat) -> Game:
    """The table of ludo invite. The friends take the first computers' seats."""
    friends = command_line.number("--friends", FRIEND_COUNTS, 1)
    rivals = [Seat(rival) for rival in _rivals(command_line)]
    given = _given_seats(command_line, ())
    players = friends + (len(given) or _humans_and_rivals(command_line))
    # Without the friends, the given seats would not fill the table.
    flags = {name: value for name, value in command_line.flags.items() if name != "--seats"}
    if players <= max(TABLES):
        flags.setdefault("--players", str(players))
    game = game_from_flags(CommandLine([], flags), Table())
    people_here = [seat for seat in given or game.seats if seat.is_local]
    others = [seat for seat in given if not seat.is_local] or rivals
    if len(people_here) == 1 and not command_line.has_any("--names", "--seats"):
        people_here = [player]
    seats = (*people_here, *[Seat(is_remote=True)] * friends, *others)
    if len(seats) > len(game.seats):
        raise Refusal(tr("There are not enough seats for so many friends."))
    level = command_line.choice("--level", vocabulary.LEVEL_WORDS) or DEFAULT_LEVEL
    return replace(game, seats=seated_with(seats, (), len(game.seats), level))


def open_invitation(command_line: CommandLine, context: Context) -> Announcement:
    if not command_line.words:
        return invite_to(invitation_from_flags(command_line, usual_player(context)), context)
    return _meet(" ".join(command_line.words), context)


def check_joining(command_line: CommandLine) -> None:
    """Refuse a wrong call before anything is stored. A friend's name may hold a digit or two."""
    if not command_line.words:
        raise Refusal(tr("Give the code, as in ludo join 123 456 789, or a friend's name."))
    if len(command_line.names()) > 1:
        raise Refusal(tr("{flag} takes one value.", flag="--names"))
    typed = " ".join(command_line.words)
    if not any(each.isalpha() for each in typed.replace("ー", "")):
        checked_code(digits_of_code(typed))


def open_joining(command_line: CommandLine, context: Context) -> Announcement:
    typed = " ".join(command_line.words)
    if friend_named(typed, context) or len(digits_in(typed)) < 3:
        return _meet(typed, context)
    names = command_line.names()
    player = Seat(name=names[0]) if names else usual_player(context)
    return join_with(checked_code(digits_of_code(typed)), player, context)


def _meet(name: str, context: Context) -> Announcement:
    if friend := friend_named(name, context):
        return meet(friend, context)
    raise no_such_friend(name)


def run_play(command_line: CommandLine) -> None:
    game_from_flags(command_line, Table())  # A wrong call must leave nothing behind.
    wiring.play(command_line, partial(open_game, command_line))


def run_tutorial(command_line: CommandLine) -> None:
    wiring.play(command_line, bare("tutorial"))


def run_puzzle(command_line: CommandLine) -> None:
    wiring.play(command_line, bare("puzzle"))


def run_daily(command_line: CommandLine) -> None:
    day = day_to_play(" ".join(command_line.words))  # A wrong call must leave nothing behind.
    wiring.play(command_line, partial(play_daily, day))


def run_ladder(command_line: CommandLine) -> None:
    wiring.play(command_line, open_ladder)


def run_invite(command_line: CommandLine) -> None:
    if command_line.words and command_line.has_any("--friends", *TABLE_FLAGS):
        raise Refusal(tr("A friend's name plays your last table. For another, leave the name out."))
    invitation_from_flags(command_line, Seat())  # A wrong call must leave nothing behind.
    wiring.play(command_line, partial(open_invitation, command_line))


def run_join(command_line: CommandLine) -> None:
    check_joining(command_line)
    wiring.play(command_line, partial(open_joining, command_line))

"""Makes a new game of the flags that describe a table."""

from collections.abc import Sequence
from dataclasses import replace

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.cli.command_line import TABLE_FLAGS, CommandLine, help_for, read_position
from ludo_access.dialog.commands.friends import FRIEND_COUNTS
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seat, Seats, Table, humans_first
from ludo_access.language import tr
from ludo_access.reading import vocabulary
from ludo_access.reading.refusal import Refusal, refuse_unplayable
from ludo_access.reading.seating import known_as, seated_with, seats_of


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

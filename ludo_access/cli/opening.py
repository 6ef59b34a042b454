"""Which game a launch plays, and its first words."""

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.cli.arguments import TABLE_FLAGS, Call, read_position
from ludo_access.dialog import vocabulary
from ludo_access.dialog.session import Session
from ludo_access.dialog.vocabulary import Refusal
from ludo_access.engine.board import PIECES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice, random_seed
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Table, humans_first
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.language import tr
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


def game_from_flags(call: Call, remembered: Table, remembered_level: str = DEFAULT_LEVEL) -> Game:
    table, level = remembered, remembered_level
    if call.flags.keys() & {*TABLE_FLAGS}:
        table, level = QUICK_TABLE if "--quick" in call.flags else Table(), DEFAULT_LEVEL
    elif "--position" in call.flags:
        table = Table()
    if "--position" in call.flags:
        start = _given_position(call, table)
    else:
        players = call.number("--players", range(2, 5), len(table.seats))
        pieces = call.number("--pieces", range(1, PIECES + 1), table.pieces)
        start = Position.opening(players, pieces, call.rules(table.rules))
    names, seed = call.names(), call.seed()
    most = len(start.steps)
    usual = min(len(names), most) or sum(seat.is_human for seat in table.seats)
    humans = call.number("--humans", range(1, most + 1), usual)
    if len(names) > humans:
        raise Refusal(tr("There are more names than humans. Check --humans and --players."))
    return Game(
        start,
        Dice(random_seed() if seed is None else seed, call.dice()),
        humans_first(most, humans, call.choice("--level", vocabulary.LEVEL_WORDS) or level, names),
        quick="--quick" in call.flags,
        practice=bool(call.flags.keys() & {"--dice", "--position"}),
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
    game = game_from_flags(call, settings.table, settings.level)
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

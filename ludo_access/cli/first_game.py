"""The subcommands that play, and which game each begins with.

Each checks its flags before the data file is opened, so that a wrong call leaves nothing behind.
"""

from contextlib import suppress
from functools import partial

from ludo_access.cli import wiring
from ludo_access.cli.command_line import NEW_GAME_FLAGS, TABLE_FLAGS, CommandLine
from ludo_access.cli.table_flags import game_from_flags, invitation_from_flags
from ludo_access.dialog.commands.daily import day_to_play, play_daily
from ludo_access.dialog.commands.friends import (
    friend_named,
    invite_to,
    meet_by_name,
    unfinished_games,
    usual_player,
)
from ludo_access.dialog.commands.invitation_codes import checked_code, digits_of_code, join_with
from ludo_access.dialog.commands.ladder import begin_next_game, last_climber
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.registry import bare
from ludo_access.dialog.context import Context
from ludo_access.dialog.greeting import greeting
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, Table
from ludo_access.language import tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.reading.numbers import digits_in
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import games

_DIGITS_OF_NO_NAME = 3  # A friend's name may hold a digit or two.


def run_play(command_line: CommandLine) -> None:
    game_from_flags(command_line, Table())
    wiring.play(command_line, partial(open_game, command_line))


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


def run_tutorial(command_line: CommandLine) -> None:
    wiring.play(command_line, bare("tutorial"))


def run_puzzle(command_line: CommandLine) -> None:
    wiring.play(command_line, bare("puzzle"))


def run_daily(command_line: CommandLine) -> None:
    day = day_to_play(" ".join(command_line.words))
    wiring.play(command_line, partial(play_daily, day))


def run_ladder(command_line: CommandLine) -> None:
    wiring.play(command_line, _open_ladder)


def _open_ladder(context: Context) -> Announcement:
    """Resume an unfinished game on the ladder, or begin the next for whoever played last."""
    last = context.open_games.own_mode.session
    if last.climber and not last.game.is_over:
        return context.open_games.resume(last.saved)
    return begin_next_game(next(seat for seat in last.game.table.seats if seat.is_local), context)


def run_invite(command_line: CommandLine) -> None:
    def invite(context: Context) -> Announcement:
        return invite_to(invitation_from_flags(command_line, usual_player(context)), context)

    name = " ".join(command_line.words)
    if name and command_line.has_any("--friends", *TABLE_FLAGS):
        raise Refusal(tr("A friend's name plays your last table. For another, leave the name out."))
    invitation_from_flags(command_line, Seat())
    wiring.play(command_line, partial(meet_by_name, name) if name else invite)


def run_join(command_line: CommandLine) -> None:
    def join(context: Context) -> Announcement:
        if friend_named(typed, context) or len(digits_in(typed)) < _DIGITS_OF_NO_NAME:
            return meet_by_name(typed, context)
        player = Seat(name=names[0]) if names else usual_player(context)
        return join_with(checked_code(digits_of_code(typed)), player, context)

    typed, names = " ".join(command_line.words), command_line.names()
    if not typed:
        raise Refusal(tr("Give the code, as in ludo join 123 456 789, or a friend's name."))
    if len(names) > 1:
        raise Refusal(tr("{flag} takes one value.", flag="--names"))
    if not any(each.isalpha() for each in typed.replace("ー", "")):
        checked_code(digits_of_code(typed))
    wiring.play(command_line, join)

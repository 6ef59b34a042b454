"""What is to be done, whether a key named it or a line was typed."""

from functools import partial
from typing import NamedTuple

from ludo_access.dialog.answers import Action
from ludo_access.dialog.commands import playing, settings
from ludo_access.dialog.commands.registry import OpenQuestion, command_named
from ludo_access.dialog.inputs import Press


class Request(NamedTuple):
    action: Action
    question: OpenQuestion


def plain(name: str) -> Request:
    """A command with no arguments."""
    command = command_named(name)
    return Request(command.run_plain, command.question)


def moving(piece: int) -> Request:
    return Request(partial(playing.move_piece, piece), OpenQuestion.IS_CANCELLED)


OF_KEYS = {
    Press.ROLL: plain("roll"),
    Press.HELP: plain("help"),
    Press.QUIT: plain("quit"),
    Press.SWITCH_SPEECH: Request(settings.switch_speech, OpenQuestion.STAYS),
    Press.SWITCH_VIEW: Request(settings.switch_view, OpenQuestion.STAYS),
}

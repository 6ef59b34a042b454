"""What is to be done, whether a key named it or a line was typed."""

from functools import partial
from typing import NamedTuple

from ludo_access.dialog.answers import Deed
from ludo_access.dialog.commands import playing, settings
from ludo_access.dialog.commands.registry import OpenQuestion, command_named
from ludo_access.dialog.inputs import Press


class Order(NamedTuple):
    deed: Deed
    question: OpenQuestion


def plain(name: str) -> Order:
    """A command with no arguments."""
    command = command_named(name)
    return Order(command.run_plain, command.question)


def moving(piece: int) -> Order:
    return Order(partial(playing.move_piece, piece), OpenQuestion.IS_CANCELLED)


OF_KEYS = {
    Press.ROLL: plain("roll"),
    Press.HELP: plain("help"),
    Press.QUIT: plain("quit"),
    Press.SWITCH_SPEECH: Order(settings.switch_speech, OpenQuestion.STAYS),
    Press.SWITCH_VIEW: Order(settings.switch_view, OpenQuestion.STAYS),
}

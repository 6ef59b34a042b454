"""Builds the menu from what the commands declare, and opens it."""

from functools import partial

from ludo_access.dialog.commands.registry import COMMANDS, OpenQuestion, command
from ludo_access.dialog.menu import AGAIN, TOP, Item, Menu, Place, listed
from ludo_access.dialog.session import Session
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement


def _list(session: Session, place: Place) -> list[Item]:
    offered = [pair for each in COMMANDS.values() for pair in each.offered(session)]
    if asked := session.last_asked:
        label = tr("{question}, ask again", question=asked.label)
        offered.append((AGAIN, Item(label, asked.typed)))
    return listed(place, offered, partial(_list, session))


def _top(session: Session) -> list[Item]:
    if session.question:
        return [*session.question.answers, Item(tr("Cancel"), "cancel")]
    return session.mode.offered(session, _list(session, TOP))


def open_menu(session: Session, moves_only: bool = False) -> Menu:
    session.menu = Menu(partial(_top, session), moves_only)
    return session.menu


@command(
    mark("typed: menu"),
    mark("menu, or the Down key, opens a list of all that you can do. Enter chooses."),
    question=OpenQuestion.STAYS,
    menu=(),
)
def menu(session: Session, _words: list[str]) -> Announcement:
    open_menu(session)
    return []

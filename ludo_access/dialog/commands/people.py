"""Commands about the people who play."""

from collections.abc import Callable
from dataclasses import replace

from ludo_access.dialog.commands.registry import command
from ludo_access.dialog.menu import PEOPLE, Item, Then, question, sublist
from ludo_access.dialog.seating import vetted
from ludo_access.dialog.session import Question, Session
from ludo_access.game.people import Person, key_of
from ludo_access.game.table import Seats
from ludo_access.language import all_of, mark, tr, writing
from ludo_access.narration.announcement import Announcement, harmless, lines, quoted
from ludo_access.reading.vocabulary import Refusal
from ludo_access.storage import people
from ludo_access.storage.database import Database


def known_names(database: Database) -> list[str]:
    return [person.name for person in people.everyone(database)]


def person_named(database: Database, typed: str) -> Person:
    if found := people.person(database, typed) or people.person(database, writing().bare(typed)):
        return found
    if not typed:
        raise Refusal(tr("Say whom you mean. Type people for the list."))
    raise Refusal(tr("Nobody is called {name}. Type people for the list.", name=quoted(typed)))


def each_person(session: Session, name: str, then: Then = Then.CLOSE) -> list[Item]:
    return [Item(harmless(each), f"{name} {each}", then) for each in known_names(session.database)]


def anyone_is_known(session: Session) -> bool:
    return bool(known_names(session.database))


def ask_for_a_name(session: Session, then: Callable[[str], Announcement]) -> None:
    session.question = Question(tr("Name:"), lambda typed: then(typed[0]), takes_any_text=True)


def _must(has_worked: bool) -> None:
    if not has_worked:
        raise Refusal(tr("The data file cannot be written, so nothing was changed."))


def _reseat(session: Session, old: str, new: str) -> None:
    """At the table in hand and the remembered one."""

    def renamed(seats: Seats) -> Seats:
        return tuple(replace(s, name=new) if key_of(s.name) == key_of(old) else s for s in seats)

    table = session.settings.table
    if renamed(table.seats) != table.seats:
        session.settings.remember_table(replace(table, seats=renamed(table.seats)))
    for game in (each.saved.game for each in session.in_hand):
        game.seats = renamed(game.seats)
    session.last_asked = None


@command(
    mark("typed: people"),
    mark("people lists who has played. stats Ann tells Ann's record and scores."),
    menu=[question(PEOPLE, mark("List of people"))],
)
def list_people(session: Session, _words: list[str]) -> Announcement:
    if names := known_names(session.database):
        return lines(tr("People: {names}.", names=all_of(map(harmless, names))))
    return lines(tr("Nobody is known by name yet. Seat people in a new game, as in new Ann Ben."))


@command(
    mark("typed: rename"),
    mark("rename Ann asks for a new name. Her record and games go with it."),
    200,
    menu=[sublist(PEOPLE, mark("Rename a person"), each_person, anyone_is_known)],
)
def rename(session: Session, _words: list[str]) -> Announcement:
    old = person_named(session.database, session.arguments_as_typed).name

    def answer(typed: str) -> Announcement:
        others = [name for name in known_names(session.database) if name != old]
        if (new := vetted(typed, others)) in others:
            raise Refusal(
                tr("Someone is already called {name}.", name=new), tr("Choose another name.")
            )
        _must(people.rename(session.database, old, new))
        _reseat(session, old, new)
        return lines(tr("{old} is now called {new}.", old=harmless(old), new=new))

    ask_for_a_name(session, answer)
    return lines(tr("What is the new name for {name}?", name=harmless(old)))


@command(
    mark("typed: remove"),
    mark("remove Ann forgets her and her record, after asking. Saved games stay."),
    200,
    menu=[sublist(PEOPLE, mark("Remove a person"), each_person, anyone_is_known)],
)
def remove(session: Session, _words: list[str]) -> Announcement:
    name = person_named(session.database, session.arguments_as_typed).name

    def answer(is_yes: bool) -> Announcement:
        if not is_yes:
            return lines(tr("{name} is kept.", name=harmless(name)))
        _must(people.remove(session.database, name))
        _reseat(session, name, "")
        return lines(tr("{name} is removed.", name=harmless(name)))

    session.question = Question.yes_or_no(tr("Remove, yes or no:"), answer)
    return lines(tr("This forgets {name}, with their record and scores.", name=harmless(name)))

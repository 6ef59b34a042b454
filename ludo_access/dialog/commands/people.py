"""Commands about the people who play."""

from collections.abc import Callable, Sequence
from functools import partial

from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, Question, Response, ResponseLike, Then, yes_or_no
from ludo_access.game.people import key_of
from ludo_access.game.table import Seat
from ludo_access.language import all_of, mark, tr, writing
from ludo_access.narration.announcement import Announcement, lines, quoted, sanitized
from ludo_access.narration.cast import called
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Word, WordKind, as_typed
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import checked_name, known_as, without_chatter
from ludo_access.storage import people
from ludo_access.storage.database import Database


def known_names(database: Database) -> list[str]:
    return [person.name for person in people.everyone(database)]


def anyone_is_known(context: Context) -> bool:
    return bool(known_names(context.database))


def person_named(database: Database, typed: str) -> Seat:
    by_key = {key_of(each.name): each for each in people.everyone(database)}
    typed = known_as(typed, [each.name for each in by_key.values()]) or typed
    if found := by_key.get(key_of(typed)) or by_key.get(key_of(writing().bare(typed))):
        return found
    if not typed:
        raise Refusal(tr("Say whom you mean. Type people for the list."))
    raise Refusal(tr("Nobody is called {name}. Type people for the list.", name=quoted(typed)))


def name_in(words: Sequence[Word]) -> str:
    """The known name that the words are, or else the words as they were typed."""
    if len(words) == 1 and words[0].kind == WordKind.NAME:
        return str(words[0])
    return as_typed(words) if words else ""


def person_items(
    action: Callable[[Seat, Context], ResponseLike], context: Context, then: Then = Then.CLOSE
) -> list[MenuItem]:
    """A list of the people, in which each item runs the action for that one."""
    everyone = people.everyone(context.database)
    return [MenuItem(sanitized(each.name), partial(action, each), then) for each in everyone]


def asking_for_a_name(action: Callable[[str, Context], ResponseLike]) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        return action(without_chatter(arguments.line), context)

    return Question(tr("Name:"), answer, accepts_any_text=True)


def _cannot_write() -> Refusal:
    return Refusal(tr("The data file cannot be written, so nothing was changed."))


@command(
    mark("typed: people"),
    mark("people lists who has played. stats Ann tells Ann's record and scores."),
    cost=Cost.FREE,
)
def list_people(context: Context, _arguments: Arguments) -> Announcement:
    if names := known_names(context.database):
        return lines(tr("People: {names}.", names=all_of(map(called, names))))
    return lines(tr("Nobody is known by name yet. Seat people in a new game, as in new Ann Ben."))


def _rename(old: Seat, typed: str, context: Context) -> Announcement:
    others = [name for name in known_names(context.database) if name != old.name]
    new = checked_name(typed, others)
    if new in others:
        raise Refusal(tr("Someone is already called {name}.", name=new), tr("Choose another name."))
    if not people.rename(context.database, old.person, new):
        raise _cannot_write()
    context.open_games.refresh_names()
    return lines(tr("{old} is now called {new}.", old=called(old.name), new=called(new)))


def _ask_to_rename(old: Seat, _context: Context) -> Response:
    told = lines(tr("What is the new name for {name}?", name=called(old.name)))
    return Response(told, asking_for_a_name(partial(_rename, old)))


rename_items = partial(person_items, _ask_to_rename)
_NEW_NAME = ArgumentSpec(most=ROOM_FOR_NAMES, names=True, new_names=True)


def _has_friends_in_view(context: Context) -> bool:
    return context.session.is_waiting or context.mode.policy.needs_meeting


def _name_myself(context: Context, arguments: Arguments) -> Announcement:
    """Rename the player. One who has no name stays so here, and gives the name to friends."""
    player, meeting = context.game.seats[context.viewer], context.open_games.meeting
    if player.name:
        return _rename(player, as_typed(arguments.words), context)
    name = checked_name(as_typed(arguments.words), [])
    context.settings.remember(name_for_friends=name)
    told = lines(tr("Your friends will know you as {name}.", name=called(name)))
    return told + (meeting.update() if meeting else [])


@command(
    mark("typed: rename"),
    mark("rename Ann asks for a new name. Her record and games go with it."),
    cost=Cost.PLAY,
    accepts=_NEW_NAME,
    aliases=[Alias("giving my name", _has_friends_in_view, _name_myself, accepts=_NEW_NAME)],
)
def rename(context: Context, arguments: Arguments) -> ResponseLike:
    words = arguments.words
    if len(words) > 1 and words[0].kind == WordKind.NAME:
        return _rename(person_named(context.database, words[0]), as_typed(words[1:]), context)
    return _ask_to_rename(person_named(context.database, name_in(words)), context)


def _ask_to_remove(who: Seat, _context: Context) -> Response:
    name = called(who.name)

    def forget(context: Context) -> Announcement:
        if not people.remove(context.database, who.person):
            raise _cannot_write()
        meeting, told = context.open_games.meeting, lines(tr("{name} is removed.", name=name))
        if meeting and meeting.involves(who):
            told += lines(tr("The meeting is ended.")) + context.open_games.end_meeting()
        context.open_games.refresh_names()
        return told

    def keep(_context: Context) -> Announcement:
        return lines(tr("{name} is kept.", name=name))

    told = lines(tr("This forgets {name}, with their record and scores.", name=name))
    return Response(told, yes_or_no(tr("Remove, yes or no:"), forget, keep))


remove_items = partial(person_items, _ask_to_remove)


@command(
    mark("typed: remove"),
    mark("remove Ann forgets her and her record, after asking. Saved games stay."),
    cost=Cost.HIGH,
    accepts=_NEW_NAME,
)
def remove(context: Context, arguments: Arguments) -> Response:
    return _ask_to_remove(person_named(context.database, name_in(arguments.words)), context)

"""Commands that talk to distant friends."""

from functools import partial
from typing import TYPE_CHECKING

from ludo_access.dialog.commands.games import go_back, has_earlier
from ludo_access.dialog.commands.people import name_in, person_named
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, bare, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import (
    MenuItem,
    Question,
    Response,
    ResponseLike,
    ask_first,
    yes_or_no,
)
from ludo_access.game.table import Seat
from ludo_access.game.text import tidied
from ludo_access.language import all_of, mark, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.narration.cast import called
from ludo_access.reading.arguments import Arguments, ArgumentSpec
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal

if TYPE_CHECKING:
    from ludo_access.playing.meeting.chat import TableChat

_A_NAME = ArgumentSpec(most=ROOM_FOR_NAMES, names=True)
_GOODBYE = "goodbye"


def can_talk(context: Context) -> bool:
    """Whether a table of friends is in view. Its messages wait for those who are away."""
    meeting = context.open_games.meeting
    if meeting and meeting.is_attended:
        return bool(meeting.table_id)
    return context.mode.policy.needs_meeting


def is_heard(context: Context) -> bool:
    """Whether the player sits with friends, to whom any line may be speaking."""
    meeting = context.open_games.meeting
    return bool(meeting and meeting.is_attended and meeting.sitting)


def listeners(context: Context) -> list[Seat]:
    """The distant people at the table in view."""
    if not can_talk(context):
        return []
    meeting, seats = context.open_games.meeting, context.game.seats
    if meeting and context.session.is_waiting:
        seats = meeting.shelf.current_seats(meeting.table_id)
    return [seat for seat in seats if seat.name and not seat.is_local]


def _chat(context: Context) -> tuple["TableChat", str]:
    """The messages of this copy, and the id of the table in view."""
    from ludo_access.playing.meeting.chat import TableChat
    from ludo_access.playing.meeting.shelf import Shelf

    if can_talk(context):
        meeting = context.open_games.meeting
        chat = meeting.chat if meeting else TableChat(Shelf(context.services))
        if meeting and meeting.is_attended:
            return chat, meeting.table_id
        if table_id := chat.shelf.table_of(context.game):
            return chat, table_id
    raise nobody_to_talk_to()


def nobody_to_talk_to() -> Refusal:
    return Refusal(tr("That is for a game with distant friends. Type invite or join."))


def _send(text: str, is_phrase: bool, context: Context) -> Announcement:
    (chat, table_id), meeting = _chat(context), context.open_games.meeting
    chat.say(table_id, text, is_phrase)
    told = line(tr("You say: {words}", words=tr(words.PHRASES[text]) if is_phrase else text))
    news = meeting.update() if meeting else []
    if meeting and meeting.is_connected_to(table_id):
        return [told, *news]
    return [told, *lines(words.message_waits()), *news]


def _say(text: str, context: Context) -> Announcement:
    from ludo_access.friends.messages import CHAT_LIMIT

    text = tidied(text)
    if not text or len(text) > CHAT_LIMIT:
        raise Refusal(tr("Say at most {limit} characters at a time.", limit=CHAT_LIMIT))
    return _send(text, False, context)


def phrase_items(context: Context) -> list[MenuItem]:
    if not can_talk(context):
        return []
    phrases = {name: text for name, text in words.PHRASES.items() if name != _GOODBYE}
    ready = [MenuItem(tr(text), partial(_send, name, True)) for name, text in phrases.items()]
    return [*ready, MenuItem(tr("Type a message"), bare("say"))]


def say_goodbye(context: Context, _arguments: Arguments | None = None) -> ResponseLike:
    sitting = context.open_games.sitting
    is_alone = sitting is not None and not sitting.roster.present
    told = [] if is_alone else _send(_GOODBYE, True, context)
    question = yes_or_no(tr("Yes or no:"), leave_table, lambda _: lines(tr("You stay.")))
    return Response(told + lines(tr("Leave your friends' table?")), question)


def ask_to_leave(_context: Context) -> ResponseLike:
    return ask_first(leave_table, tr("Leave your friends' table?"))


def leave_table(context: Context) -> Announcement:
    told = line(tr("You have left the table."), tr("The game with them is kept."))
    context.open_games.close_meeting()
    return [told, *(go_back(context) if has_earlier(context) else [])]


@command(
    mark("typed: say"),
    mark("say hello talks to your distant friends. If they are away, it waits for them."),
    cost=Cost.PLAY,
    aliases=[
        # Among friends, thanks are meant for them.
        Alias("thanks", is_heard, lambda context, _: _send("thanks", True, context)),
        Alias(
            "thanks", lambda c: not is_heard(c), lambda *_: lines(tr("You are welcome.")), Cost.FREE
        ),
        Alias("goodbye", is_heard, say_goodbye),
    ],
    takes_text=can_talk,
)
def say(context: Context, arguments: Arguments) -> ResponseLike:
    _chat(context)
    if arguments.is_text and arguments.line.strip():
        return _say(arguments.line, context)

    def answer(context: Context, arguments: Arguments) -> Announcement:
        return _say(arguments.line, context)

    return Response([], Question(tr("Message:"), answer, accepts_any_text=True))


@command(
    mark("typed: chat"),
    mark("chat tells the latest messages at your friends' table."),
    cost=Cost.FREE,
    aliases=[Alias("what a friend said", can_talk, accepts=_A_NAME)],
)
def chat(context: Context, _arguments: Arguments) -> Announcement:
    messages, table_id = _chat(context)
    return messages.latest(table_id) or lines(tr("Nobody has said anything yet."))


@command(
    mark("typed: connected"),
    mark("connected tells which of your distant friends are here."),
    cost=Cost.FREE,
    aliases=[Alias("whether a friend is there", can_talk, accepts=_A_NAME)],
)
def connected(context: Context, _arguments: Arguments) -> Announcement:
    meeting = context.open_games.meeting
    here = meeting.connected_people if meeting else []
    missing = [
        called(s.name) for s in listeners(context) if s.person not in {p.person for p in here}
    ]
    told = [tr("Connected: {who}.", who=all_of(called(s.name) for s in here))] if here else []
    told += [tr("Not connected: {who}.", who=all_of(missing))] if missing else []
    return lines(*told or [tr("No friend is connected.")])


def _switch_muting(friend: Seat, context: Context) -> Announcement:
    muted, name = context.settings.muted, called(friend.name)
    if friend.person in muted:
        context.settings.remember(muted=[each for each in muted if each != friend.person])
        return lines(tr("You hear {name}'s messages again.", name=name))
    context.settings.remember(muted=[*muted, friend.person])
    return lines(tr("{name}'s messages are muted. The same again undoes it.", name=name))


def mute_items(context: Context) -> list[MenuItem]:
    items = []
    for friend in listeners(context):
        is_muted = friend.person in context.settings.muted
        text = mark("Hear {name}'s messages") if is_muted else mark("Mute {name}'s messages")
        label = tr(text, name=called(friend.name))
        items.append(MenuItem(label, partial(_switch_muting, friend)))
    return items


@command(
    mark("typed: mute unmute"),
    mark("mute Ben stops telling Ben's messages, or tells them again."),
    cost=Cost.PLAY,
    accepts=_A_NAME._replace(fewest=1),
    only_when=lambda context: can_talk(context) or bool(context.settings.muted),
)
def mute(context: Context, arguments: Arguments) -> Announcement:
    return _switch_muting(person_named(context.database, name_in(arguments.words)), context)

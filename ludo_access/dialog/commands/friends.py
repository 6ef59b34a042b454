"""Commands that meet distant friends, and talk to them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ludo_access.dialog.commands.people import known_names, name_in
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, bare, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import (
    Action,
    MenuItem,
    PromptEffect,
    Question,
    Response,
    ResponseLike,
)
from ludo_access.dialog.table_setup import table_for
from ludo_access.engine.board import TABLES
from ludo_access.friends import codes
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.table import Seat, Table
from ludo_access.language import mark, tr, trn
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line, lines, quoted, sanitized
from ludo_access.narration.cast import called
from ludo_access.narration.records import daily_result
from ludo_access.playing.session import Awaits
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.numbers import digits_in
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Failure, Refusal
from ludo_access.reading.seating import checked_name, tidy_name, without_chatter
from ludo_access.reading.table_request import OPTIONS, TableRequest, read_table_request
from ludo_access.reading.vocabulary import number_in
from ludo_access.settings.setting_types import check_relay
from ludo_access.storage import friends, people
from ludo_access.storage.friends import Friend

# The meeting and its messages are imported only when needed, so that launch does not wait for them.
if TYPE_CHECKING:
    from ludo_access.playing.meeting import Meeting

FRIEND_COUNTS = range(1, max(TABLES))
_AsPlayer = Callable[[Seat, Context], ResponseLike]


def _check_means(context: Context) -> None:
    if not find_spec("wormhole"):
        raise Failure(tr("Playing with friends is an extra. Run uv run --extra friends ludo."))
    check_relay(context.services.relay)


def invite_to(plan: Game, context: Context) -> Announcement:
    """Open a table, with a code for each of its remote seats."""
    from ludo_access.playing.modes.friends.host import Host

    _check_means(context)
    plan = replace(plan, seats=people.enrolled(context.database, plan.seats))
    games = context.open_games
    return games.wait_for(Host.inviting(context.services, games.switch_to, plan), plan)


def join_with(code: str, player: Seat, context: Context) -> Announcement:
    (player,) = people.enrolled(context.database, (player,))
    return _visit(player, context, code=code)


def meet(friend: Friend, context: Context) -> Announcement:
    """Meet a remembered friend, with whichever copy was the host before as the host."""
    from ludo_access.playing.modes.friends.host import Host

    if friend.is_host:
        return _visit(friend.player, context, friend)
    _check_means(context)
    host = Host.again(context.services, context.open_games.switch_to, friend)
    return context.open_games.wait_for(host, host.plan)


def _visit(
    player: Seat, context: Context, host: Friend | None = None, code: str = ""
) -> Announcement:
    from ludo_access.playing.meeting import Peer
    from ludo_access.playing.modes.friends.guest import Guest

    _check_means(context)
    guest = Guest(context.services, context.open_games.switch_to, player, Peer(host, code=code))
    return context.open_games.wait_for(guest, Game.at(Table((player, Seat(is_remote=True)))))


def friend_named(name: str, context: Context) -> Friend | None:
    known = friends.everyone(context.database)
    return next((each for each in known if key_of(each.seat.name) == key_of(name)), None)


def no_such_friend(name: str) -> Refusal:
    text = mark("No friend is called {name}. The first time, one invites and the other joins.")
    return Refusal(tr(text, name=quoted(name)))


def checked_code(digits: str) -> str:
    if len(digits) != codes.DIGITS:
        raise Refusal(tr("A code has nine digits, and that has {digits}.", digits=len(digits)))
    if not codes.is_valid(digits):
        text = mark("There is a slip in {code}. Ask to hear it again. Nothing was spent.")
        raise Refusal(tr(text, code=words.written_code(digits)))
    return digits


def usual_player(context: Context) -> Seat:
    """Whoever played here last, if that was one person, or else the unnamed player."""
    here = [seat for seat in context.open_games.own_game.table.seats if seat.is_local]
    return Seat(name=here[0].name, person=here[0].person) if len(here) == 1 else Seat()


def _as_someone(action: _AsPlayer, context: Context) -> ResponseLike:
    """Run an action for the usual player, after asking for a name if friends would hear none."""
    player = usual_player(context)
    has_met = any(not each.player.name for each in friends.everyone(context.database))
    if player.name or has_met or not context.services.has_keys:
        return action(player, context)
    distant = {each.seat.name for each in friends.everyone(context.database)}
    names = [name for name in known_names(context.database) if name not in distant]

    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        return action(Seat(name=checked_name(without_chatter(arguments.line), names)), context)

    choices = [MenuItem(sanitized(name), partial(action, Seat(name=name))) for name in names]
    choices.append(MenuItem(tr("No name"), partial(action, Seat())))
    usual = tr("Type the name that your friend will hear, or press Down.")
    told = lines(
        context.services.for_keys(usual, tr("Choose the name that your friend will hear."))
    )
    return Response(told, Question(tr("Name:"), answer, choices, accepts_any_text=True))


def _invite_as(request: TableRequest, count: int, player: Seat, context: Context) -> Announcement:
    seats = (player, *[Seat(is_remote=True)] * count, *map(Seat, request.rivals))
    if len(seats) not in TABLES:
        raise Refusal(tr("There are not enough seats for so many rivals."))
    return invite_to(Game.at(table_for(request, seats, Table()), quick=request.is_quick), context)


def _invite_here(count: int, context: Context) -> Announcement:
    """Invite to the table in play, where the friends take the first computers' seats."""
    game = context.open_games.own_game
    seats = list(game.table.seats)
    for seat in _free_seats(context)[:count]:
        seats[seat] = Seat(is_remote=True)
    return invite_to(Game.at(replace(game.table, seats=tuple(seats)), quick=game.quick), context)


def _free_seats(context: Context) -> list[int]:
    seats = context.open_games.own_game.seats
    if any(seat.is_remote for seat in seats):
        return []
    return [index for index, seat in enumerate(seats) if not seat.is_local]


def table_items(context: Context) -> list[MenuItem]:
    def table(label: str, most: int, invite: Callable[[int], Action]) -> MenuItem:
        counts = [
            MenuItem(trn("{count} friend", "{count} friends", count), invite(count))
            for count in FRIEND_COUNTS[:most]
        ]
        return MenuItem(label, opens=lambda _context: counts, title=tr("How many friends"))

    def new_table(label: str, request: TableRequest) -> MenuItem:
        most = len(FRIEND_COUNTS)
        return table(label, most, lambda n: partial(_as_someone, partial(_invite_as, request, n)))

    items = [
        new_table(tr("Short game"), TableRequest(is_quick=True)),
        new_table(tr("Full length"), TableRequest()),
    ]
    if free := len(_free_seats(context)):
        items.append(table(tr("At this game's table"), free, lambda n: partial(_invite_here, n)))
    return items


def friend_items(context: Context) -> list[MenuItem]:
    return [_play_with(friend) for friend in _friends_to_meet(context)]


def seated_friend_items(context: Context) -> list[MenuItem]:
    """The friends whose game this is, while it cannot go on without them."""
    if context.session.awaits not in (Awaits.COMMAND, Awaits.NEW_GAME):
        return []
    seated = {seat.person for seat in context.game.seats if not seat.is_local}
    return [_play_with(each) for each in _friends_to_meet(context) if each.seat.person in seated]


def latest_friend_items(context: Context) -> list[MenuItem]:
    return friend_items(context)[:1] if context.is_between_games else []


def _friends_to_meet(context: Context) -> list[Friend]:
    return [] if context.open_games.meeting else friends.everyone(context.database)


def _play_with(friend: Friend) -> MenuItem:
    return MenuItem(tr("Play with {name}", name=called(friend.seat.name)), partial(meet, friend))


@command(
    mark("typed: invite"),
    mark(
        "invite tells a code for a friend far away. invite 2 quick asks two friends to a short "
        "game. invite Ben meets Ben again, with no code."
    ),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(
        most=ROOM_FOR_NAMES, known_words=lambda: OPTIONS, numbers=Numbers.ANY, names=True
    ),
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def invite(context: Context, arguments: Arguments) -> ResponseLike:
    if named := arguments.of_kind(WordKind.NAME, WordKind.UNKNOWN):
        if friend := friend_named(name_in(named), context):
            return meet(friend, context)
        raise no_such_friend(name_in(named))
    request = read_table_request(arguments.words, [])
    if request.seats:
        raise Refusal(tr("Set that table with new. Then invite to it from the menu."))
    count = number_in(" ".join(request.numbers) or "1", FRIEND_COUNTS)
    return _as_someone(partial(_invite_as, request, count), context)


def _how_to_give_digits(context: Context) -> str:
    return context.services.for_keys(
        tr("Type the code's nine digits, or choose each with Down and Enter."),
        tr("Press Space when you hear each of the code's nine digits."),
    )


def _with_digits(digits: str, context: Context) -> ResponseLike:
    """Join once there are nine digits. Until then, ask for more, typed or from the menu."""
    if len(digits) >= codes.DIGITS:
        try:
            return _as_someone(partial(join_with, checked_code(digits)), context)
        except Refusal as refusal:
            return Response([line(*refusal.args)], _asking_for_digits(""))
    if not digits:
        return Response(lines(_how_to_give_digits(context)), _asking_for_digits(""))
    last = lines(tr("Digit {digit}", digit=digits[-1]))
    so_far = words.code_slowly(digits)[-1:] if len(digits) % 3 == 0 else last
    return Response(so_far, _asking_for_digits(digits))


def _asking_for_digits(digits: str) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        if not (more := digits_in(arguments.line)):
            raise Refusal(_how_to_give_digits(context))
        return _with_digits(more if len(more) == codes.DIGITS else digits + more, context)

    choices = [
        MenuItem(tr("Digit {digit}", digit=digit), partial(_with_digits, digits + digit))
        for digit in "1234567890"
    ]
    if digits:
        choices.append(MenuItem(tr("Delete the last"), partial(_with_digits, digits[:-1])))
    prompt = tr("Code, place {place}:", place=len(digits) + 1) if digits else tr("Code:")
    return Question(prompt, answer, choices, accepts_any_text=True)


@command(
    mark("typed: join"),
    mark("join 123 456 789 takes a seat at a friend's table. join Ben needs no code."),
    cost=Cost.HIGH,
    takes_text=lambda _context: True,
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def join(context: Context, arguments: Arguments) -> ResponseLike:
    typed = arguments.line if arguments.is_text else ""
    if friend := friend_named(without_chatter(typed), context):
        return meet(friend, context)
    if digits := digits_in(typed):
        return _as_someone(partial(join_with, checked_code(digits)), context)
    return _with_digits("", context)


def has_codes(context: Context) -> bool:
    return bool(context.session.meeting and context.session.meeting.open_codes)


@command(
    mark("typed: code"),
    mark("code says your invitation's code again, slowly."),
    cost=Cost.FREE,
)
def hear_code(context: Context, _arguments: Arguments) -> Announcement:
    meeting = context.open_games.meeting
    if not meeting or not meeting.open_codes:
        raise Refusal(tr("No code is waiting. Type invite to get one."))
    told: Announcement = []
    for code in meeting.open_codes:
        told += lines(tr("The next code.")) if told else []
        told += words.code_slowly(code)
    return told


def text_to_copy(context: Context) -> str:
    """What there is to send to a friend: the open codes, or a daily game's result."""
    if meeting := context.session.meeting:
        return ", ".join(map(words.written_code, meeting.open_codes))
    return daily_result(context.game) if context.game.day and context.game.is_over else ""


@command(
    mark("typed: copy"),
    mark("copy puts the invitation's code, or the daily game's line, on the clipboard."),
    cost=Cost.SLIGHT,
)
def copy(context: Context, _arguments: Arguments) -> Announcement:
    import pyperclip

    if not (text := text_to_copy(context)):
        raise Refusal(tr("There is something to copy after invite, or after the daily game."))
    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException:
        raise Refusal(
            tr("There is no clipboard. On Linux, install xclip or wl-clipboard.")
        ) from None
    return lines(tr("Copied. Paste it into a message."))


def _can_talk(context: Context) -> bool:
    """Whether a meeting has seats, as it does even while it waits to resume a game."""
    meeting = context.open_games.meeting
    return bool(meeting and meeting.saved)


def _is_alone(context: Context) -> bool:
    return not _can_talk(context)


def _table_talk(context: Context) -> "Meeting":
    if not context.open_games.meeting or not _can_talk(context):
        raise Refusal(tr("That is for a game with distant friends. Type invite or join."))
    return context.open_games.meeting


def _say(text: str, context: Context) -> Announcement:
    from ludo_access.friends.messages import CHAT_LIMIT

    text = tidy_name(text)
    if len(text) > CHAT_LIMIT:
        raise Refusal(tr("Say at most {limit} characters at a time.", limit=CHAT_LIMIT))
    _table_talk(context).say(text)
    return lines(tr("You say: {words}", words=text))


def _say_phrase(name: str, context: Context) -> Announcement:
    _table_talk(context).say(name, is_ready_phrase=True)
    return lines(tr("You say: {words}", words=tr(words.PHRASES[name])))


def phrase_items(context: Context) -> list[MenuItem]:
    if not _can_talk(context):
        return []
    ready = [MenuItem(tr(text), partial(_say_phrase, name)) for name, text in words.PHRASES.items()]
    return [*ready, MenuItem(tr("Type a message"), bare("say"))]


@command(
    mark("typed: say"),
    mark("say hello talks to your distant friends. Page Up recalls what was said."),
    cost=Cost.PLAY,
    aliases=[
        # Among friends, thanks are meant for them.
        Alias("thanks", _can_talk, lambda context, _: _say_phrase("thanks", context)),
        Alias("thanks", _is_alone, lambda *_: lines(tr("You are welcome.")), Cost.FREE),
    ],
    takes_text=_can_talk,
)
def say(context: Context, arguments: Arguments) -> ResponseLike:
    _table_talk(context)
    if arguments.is_text and arguments.line.strip():
        return _say(arguments.line, context)

    def answer(context: Context, arguments: Arguments) -> Announcement:
        return _say(arguments.line, context)

    return Response([], Question(tr("Message:"), answer, accepts_any_text=True))

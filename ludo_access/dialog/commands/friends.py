"""Commands that meet distant friends."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import combinations
from typing import TYPE_CHECKING

from ludo_access.dialog.commands.people import known_names, name_in
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, command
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
from ludo_access.language import all_of, mark, tr, trn
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line, lines, quoted, sanitized
from ludo_access.narration.cast import called
from ludo_access.narration.records import daily_result
from ludo_access.playing.session import Awaits
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.numbers import digits_in
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Failure, Refusal, SuggestedCommand, Suggestion
from ludo_access.reading.seating import checked_name, without_chatter
from ludo_access.reading.table_request import OPTIONS, TableRequest, read_table_request
from ludo_access.reading.vocabulary import LINE_LIMIT, number_in
from ludo_access.storage import friends, people
from ludo_access.storage.friends import Friend

# The meeting and its messages are imported only when needed, so that launch does not wait for them.
if TYPE_CHECKING:
    from ludo_access.playing.meeting.meeting import Meeting

FRIEND_COUNTS = range(1, max(TABLES))
_MOST_NUMBERS = 30  # In a message that is searched for a code.
_AsPlayer = Callable[[Seat, Context], ResponseLike]


def _new_meeting(context: Context) -> "Meeting":
    if not find_spec("wormhole") or not find_spec("noise"):
        raise Failure(tr("Playing with friends is an extra. Run uv run --extra friends ludo."))
    return context.open_games.new_meeting()


def _attend(meeting: "Meeting", game: Game, context: Context) -> Announcement:
    told = []
    if not context.settings.knows_what_is_sent:
        context.settings.remember(knows_what_is_sent=True)
        told = lines(words.what_is_sent(meeting.peers.servers.hosts))
    return told + context.open_games.wait_for(meeting, game)


def invite_to(plan: Game, context: Context) -> Announcement:
    """Open a table, with a code for each of its remote seats."""
    meeting = _new_meeting(context)
    plan = replace(plan, seats=people.enrolled(context.database, plan.seats))
    meeting.invite(plan)
    return _attend(meeting, plan, context)


def join_with(code: str, player: Seat, context: Context) -> Announcement:
    meeting = _new_meeting(context)
    (player,) = people.enrolled(context.database, (player,))
    meeting.join(code, player)
    return _attend(meeting, _for_two(player), context)


def meet(friend: Friend, context: Context) -> Announcement:
    """Go to a friend who has come, or else begin to wait for them."""
    meeting = context.open_games.meeting
    if context.open_games.sitting or not (meeting and meeting.turn_to(friend.seat)):
        meeting = _new_meeting(context)
        meeting.meet(friend.seat)
    return _attend(meeting, _for_two(friend.player), context)


def _for_two(player: Seat) -> Game:
    """A game to look at, until the table is known."""
    return Game.at(Table((player, Seat(is_remote=True))))


def friend_named(name: str, context: Context) -> Friend | None:
    known = friends.everyone(context.database)
    return next((each for each in known if key_of(each.seat.name) == key_of(name)), None)


def no_such_friend(name: str) -> Refusal:
    text = mark("No friend is called {name}. The first time, one invites and the other joins.")
    return Refusal(tr(text, name=quoted(name)))


def digits_of_code(text: str) -> str:
    """The digits in a text. If it has others too, such as a time, only those of its one code."""
    digits, groups = digits_in(text), [digits_in(each) for each in re.findall(r"\d+", text)]
    runs = ("".join(groups[first:last]) for first, last in combinations(range(len(groups) + 1), 2))
    found = set(filter(codes.is_valid, runs)) if len(groups) < _MOST_NUMBERS else set()
    if len(found) > 1:
        raise Refusal(tr("That has several codes. Each friend types just one."))
    return found.pop() if found and len(digits) > codes.DIGITS else digits


def offer_to_join(line: str) -> Suggestion | None:
    """A line that holds a whole code is a pasted invitation."""
    code = digits_of_code(line) if sum(map(str.isdecimal, line)) >= codes.DIGITS else ""
    if not codes.is_valid(code):
        return None
    question = tr("Join with the code {code}?", code=words.written_code(code))
    return Suggestion([SuggestedCommand("", f"join {code}")], question)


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


def _as_someone(action: _AsPlayer, context: Context, by_menu: bool = False) -> ResponseLike:
    """Run an action for the usual player, after asking for a name if friends would hear none."""
    player = usual_player(context)
    has_met = any(not each.player.name for each in friends.everyone(context.database))
    if player.name or has_met or context.settings.name_for_friends or not context.services.has_keys:
        return action(player, context)
    distant = {each.seat.name for each in friends.everyone(context.database)}
    names = [name for name in known_names(context.database) if name not in distant]

    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        return action(Seat(name=checked_name(without_chatter(arguments.line), names)), context)

    offered = dict.fromkeys([*names, *(n for n in map(tr, words.READY_NAMES) if n not in distant)])
    choices = [MenuItem(sanitized(name), partial(action, Seat(name=name))) for name in offered]
    choices.append(MenuItem(tr("No name"), partial(action, Seat())))
    question = Question(tr("Name:"), answer, choices, accepts_any_text=True)
    if not (by_menu or context.services.scans):
        return Response(
            lines(tr("Type the name that your friend will hear, or press Down.")), question
        )
    choices.append(MenuItem(tr("Type a name"), partial(_as_someone, action)))
    told = lines(tr("Choose the name that your friend will hear."))
    return Response(told, question, opens_menu=True)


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


def _new_table(request: TableRequest, count: int) -> Action:
    return partial(_as_someone, partial(_invite_as, request, count), by_menu=True)


short_game_for_two = _new_table(TableRequest(is_quick=True), 1)


def table_items(context: Context) -> list[MenuItem]:
    def table(label: str, invite: Callable[[int], Action], most: int | None = None) -> MenuItem:
        counts = FRIEND_COUNTS[:most]
        items = [MenuItem(trn("{count} friend", "{count} friends", n), invite(n)) for n in counts]
        return MenuItem(label, opens=lambda _context: items, title=tr("How many friends"))

    items = [
        table(tr("Short game"), partial(_new_table, TableRequest(is_quick=True))),
        table(tr("Full length"), partial(_new_table, TableRequest())),
    ]
    if free := len(_free_seats(context)):
        items.append(table(tr("At this game's table"), lambda n: partial(_invite_here, n), free))
    return items


def friend_items(context: Context) -> list[MenuItem]:
    return [_play_with(friend) for friend in _friends_to_meet(context)]


def arrived_friend_items(context: Context) -> list[MenuItem]:
    """The friends who have come while the player is not with them."""
    meeting = context.open_games.meeting
    if not meeting or context.open_games.sitting:
        return []
    arrived = {peer.friend.secret for peer in meeting.peers if peer.friend and peer.has_come}
    return [
        _play_with(each) for each in friends.everyone(context.database) if each.secret in arrived
    ]


def unfinished_games(context: Context) -> Announcement:
    """Mention the games with friends that are not over, unless one of them is in play."""
    if context.mode.policy.needs_meeting:
        return []
    names = [called(each.seat.name) for each in friends.with_unfinished_games(context.database)]
    text = mark("You have an unfinished game with {who}.")
    return lines(tr(text, who=all_of(dict.fromkeys(names)))) if names else []


def seated_friend_items(context: Context) -> list[MenuItem]:
    """The friends whose game this is, while it cannot go on without them."""
    if context.session.awaits not in (Awaits.COMMAND, Awaits.NEW_GAME):
        return []
    seated = {seat.person for seat in context.game.seats if not seat.is_local}
    return [_play_with(each) for each in _friends_to_meet(context) if each.seat.person in seated]


def latest_friend_items(context: Context) -> list[MenuItem]:
    return friend_items(context)[:1] if context.is_between_games else []


def _friends_to_meet(context: Context) -> list[Friend]:
    """Those who have come are left out, as they head the menu."""
    meeting = context.open_games.meeting
    if meeting and meeting.is_attended:
        return []
    here = {seat.person for seat in meeting.connected_people} if meeting else set()
    known = (each for each in friends.everyone(context.database) if each.seat.person not in here)
    return list({each.seat.person: each for each in known}.values())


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


def _with_digits(digits: str, context: Context, by_menu: bool = False) -> ResponseLike:
    """Join once there are nine digits. Until then, ask for more, typed or from the menu."""
    if len(digits) >= codes.DIGITS:
        try:
            return _as_someone(partial(join_with, checked_code(digits)), context, by_menu)
        except Refusal as refusal:
            return Response([line(*refusal.args)], _asking_for_digits(""))
    if not digits:
        return Response(lines(_how_to_give_digits(context)), _asking_for_digits(""))
    last = lines(tr("Digit {digit}", digit=digits[-1]))
    so_far = words.code_slowly(digits)[-1:] if len(digits) % 3 == 0 else last
    return Response(so_far, _asking_for_digits(digits), opens_menu=by_menu)


def _join_by_clipboard(context: Context) -> ResponseLike:
    import pyperclip

    try:
        digits = digits_of_code(pyperclip.paste()[:LINE_LIMIT])
    except pyperclip.PyperclipException:
        raise _no_clipboard() from None
    if not digits:
        raise Refusal(tr("The clipboard holds no code. Copy your friend's message first."))
    return _with_digits(checked_code(digits), context, by_menu=True)


def _no_clipboard() -> Refusal:
    if sys.platform == "linux":
        return Refusal(tr("There is no clipboard. On Linux, install xclip or wl-clipboard."))
    return Refusal(tr("Another program is using the clipboard. Try again in a moment."))


def _asking_for_digits(digits: str) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        if not (more := digits_of_code(arguments.line)):
            raise Refusal(_how_to_give_digits(context))
        return _with_digits(more if len(more) == codes.DIGITS else digits + more, context)

    choices = [
        MenuItem(
            tr("Digit {digit}", digit=digit), partial(_with_digits, digits + digit, by_menu=True)
        )
        for digit in "1234567890"
    ]
    if digits:
        choices.append(MenuItem(tr("Delete the last"), partial(_with_digits, digits[:-1])))
    else:
        choices.append(MenuItem(tr("Take it from the clipboard"), _join_by_clipboard))
    prompt = tr("Code, place {place}:", place=len(digits) + 1) if digits else tr("Code:")
    return Question(prompt, answer, choices, accepts_any_text=True, is_about_the_game=True)


@command(
    mark("typed: join"),
    mark("join 123 456 789 takes a seat at a friend's table. join Ben needs no code."),
    cost=Cost.HIGH,
    aliases=[Alias("having a code", cost=Cost.SLIGHT)],
    takes_text=lambda _context: True,
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def join(context: Context, arguments: Arguments) -> ResponseLike:
    typed = arguments.line if arguments.is_text else ""
    if friend := friend_named(without_chatter(typed), context):
        return meet(friend, context)
    if digits := digits_of_code(typed):
        return _as_someone(partial(join_with, checked_code(digits)), context)
    return _with_digits("", context)


def has_codes(context: Context) -> bool:
    meeting = context.open_games.meeting
    return bool(meeting and meeting.peers.open_codes)


def is_waiting(context: Context) -> bool:
    return context.session.is_waiting


def play_meanwhile(context: Context) -> Announcement:
    return context.open_games.leave()


def has_late_codes(context: Context) -> bool:
    """Whether the game has begun, and a friend can still join it."""
    return has_codes(context) and context.open_games.sitting is not None


def is_inviting(context: Context) -> bool:
    return has_codes(context) and context.session.is_waiting


@command(
    mark("typed: code"),
    mark("code says your invitation's code again, slowly."),
    cost=Cost.FREE,
    aliases=[Alias("the code again", when=has_codes)],
)
def hear_code(context: Context, _arguments: Arguments) -> Announcement:
    meeting = context.open_games.meeting
    if not meeting or not meeting.peers.open_codes:
        raise Refusal(tr("No code is waiting. Type invite to get one."))
    told: Announcement = []
    for code in meeting.peers.open_codes:
        told += lines(tr("The next code.")) if told else []
        told += words.code_slowly(code)
    return told


def text_to_copy(context: Context) -> str:
    """What there is to send to a friend: the open codes, or a daily game's result."""
    meeting = context.open_games.meeting
    if meeting and (meeting.is_attended or not context.game.day):
        return ", ".join(map(words.written_code, meeting.peers.open_codes))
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
        is_copied = pyperclip.paste() == text  # It ignores a program that fails.
    except pyperclip.PyperclipException:
        is_copied = False
    if not is_copied:
        raise _no_clipboard()
    return lines(tr("Copied. Paste it into a message."))

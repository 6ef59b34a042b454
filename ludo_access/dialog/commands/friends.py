"""Commands that invite distant friends, and meet those who are known."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ludo_access.dialog.commands.people import known_names, name_in
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, command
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
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.table import Seat, Table
from ludo_access.language import all_of, mark, tr, trn
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, lines, quoted, sanitized
from ludo_access.narration.cast import called
from ludo_access.playing.session import Awaits
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Failure, Refusal
from ludo_access.reading.seating import checked_name, without_chatter
from ludo_access.reading.table_request import OPTIONS, TableRequest, read_table_request
from ludo_access.reading.vocabulary import number_in
from ludo_access.storage import friends, people
from ludo_access.storage.friends import Friend

# The meeting and its messages are imported only when needed, so that launch does not wait for them.
if TYPE_CHECKING:
    from ludo_access.playing.meeting.meeting import Meeting

FRIEND_COUNTS = range(1, max(TABLES))
_AsPlayer = Callable[[Seat, Context], ResponseLike]


def new_meeting(context: Context) -> "Meeting":
    if not find_spec("wormhole") or not find_spec("noise"):
        raise Failure(tr("Playing with friends is an extra. Run uv run --extra friends ludo."))
    return context.open_games.new_meeting()


def attend(meeting: "Meeting", game: Game, context: Context) -> Announcement:
    told = []
    if not context.settings.knows_what_is_sent:
        context.settings.remember(knows_what_is_sent=True)
        told = lines(words.what_is_sent(meeting.peers.servers.hosts))
    return told + context.open_games.wait_for(meeting, game)


def invite_to(plan: Game, context: Context) -> Announcement:
    """Open a table, with a code for each of its remote seats."""
    meeting = new_meeting(context)
    plan = replace(plan, seats=people.enrolled(context.database, plan.seats))
    meeting.invite(plan)
    return attend(meeting, plan, context)


def meet(friend: Friend, context: Context) -> Announcement:
    """Go to a friend who has come, or else begin to wait for them."""
    meeting = context.open_games.meeting
    if context.open_games.sitting or not (meeting and meeting.turn_to(friend.seat)):
        meeting = new_meeting(context)
        meeting.meet(friend.seat)
    return attend(meeting, game_for_two(friend.player), context)


def game_for_two(player: Seat) -> Game:
    """A game to look at, until the table is known."""
    return Game.at(Table((player, Seat(is_remote=True))))


def friend_named(name: str, context: Context) -> Friend | None:
    known = friends.everyone(context.database)
    return next((each for each in known if key_of(each.seat.name) == key_of(name)), None)


def meet_by_name(name: str, context: Context) -> Announcement:
    if friend := friend_named(name, context):
        return meet(friend, context)
    text = mark("No friend is called {name}. The first time, one invites and the other joins.")
    raise Refusal(tr(text, name=quoted(name)))


def usual_player(context: Context) -> Seat:
    """Whoever played here last, if that was one person, or else the unnamed player."""
    here = [seat for seat in context.open_games.own_game.table.seats if seat.is_local]
    return Seat(name=here[0].name, person=here[0].person) if len(here) == 1 else Seat()


def as_someone(action: _AsPlayer, context: Context, by_menu: bool = False) -> ResponseLike:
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
    choices.append(MenuItem(tr("Type a name"), partial(as_someone, action)))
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
    return partial(as_someone, partial(_invite_as, request, count), by_menu=True)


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
        return meet_by_name(name_in(named), context)
    request = read_table_request(arguments.words, [])
    if request.seats:
        raise Refusal(tr("Set that table with new. Then invite to it from the menu."))
    count = number_in(" ".join(request.numbers) or "1", FRIEND_COUNTS)
    return as_someone(partial(_invite_as, request, count), context)


def is_waiting(context: Context) -> bool:
    return context.session.is_waiting


def play_meanwhile(context: Context) -> Announcement:
    return context.open_games.leave()

"""What the host and a guest do alike in a meeting: keep the links, check messages, and talk."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex
from typing import TYPE_CHECKING

from ludo_access.friends import codes, messages
from ludo_access.friends.events import (
    Connected,
    Dropped,
    GaveUp,
    LinkEvent,
    Received,
    ServerReached,
    Trouble,
)
from ludo_access.friends.messages import (
    PROOFS,
    PROTOCOL,
    Again,
    BadMessageError,
    Bye,
    Chat,
    Hello,
    Helped,
    Message,
    Ping,
    ReadyPhrase,
    TableTalk,
)
from ludo_access.game.game import Game
from ludo_access.game.people import NAME_LIMIT, key_of
from ludo_access.game.record import replay
from ludo_access.game.table import Seat
from ludo_access.language import mark, noun, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line, lines, quoted
from ludo_access.narration.cast import Cast, called
from ludo_access.playing.services import Services
from ludo_access.reading.refusal import Failure, Refusal
from ludo_access.reading.seating import tidy_name
from ludo_access.storage import friends
from ludo_access.storage.database import Database
from ludo_access.storage.friends import Friend
from ludo_access.storage.games import ChangedElsewhereError, SavedGame

if TYPE_CHECKING:
    from ludo_access.friends.link import Link

_MOST_FAULTS = 5
_WINDOW_SECONDS = 10
_MOST_SAID = 10  # By one player, in that time.
_MOST_HELP_TOLD = 5  # Likewise. With that talk and the pings, it is still no flood.
_MOST_QUEUED = 5000  # Events, while this copy is too busy to read them.


@dataclass(eq=False)
class Peer:
    """One other copy of the game."""

    friend: Friend | None = None  # Unknown until it has said hello.
    code: str = ""
    link: "Link" = field(init=False)
    connection: Connected | None = None
    has_said_hello: bool = False  # On this connection.
    has_been_here: bool = False
    faults: int = 0
    talked_at: deque[float] = field(default_factory=deque)

    @property
    def name(self) -> str:
        return called(self.friend.seat.name) if self.friend else noun("your friend")

    def send(self, message: Message) -> None:
        if self.connection:
            self.connection.send(message)

    def count_message(self, at: float, limit: int) -> None:
        if _count_recent(self.talked_at, at) > limit:
            raise BadMessageError("a flood")

    def note_game(self, database: Database, game: Game) -> None:
        """Make this the last game with the friend, and them the friend who was played last."""
        assert self.friend
        self.friend = replace(self.friend, seed=str(game.dice.seed))
        friends.remember(database, self.friend)


class Meeting:
    """The links to distant friends. `take_news` acts on what they bring, on the game's thread."""

    is_host: bool
    most_messages: int  # From one peer within the window, other than moves.

    def __init__(self, services: Services, player: Seat, peers: list[Peer]) -> None:
        from ludo_access.friends.link import Link  # Only now is any network code loaded.

        self.services, self.player, self.peers = services, player, peers
        self.saved: SavedGame | None = None
        self.wants_new_game = False
        self._events: deque[tuple[Peer, LinkEvent]] = deque()
        self._said_at: deque[float] = deque()
        self._help_told_at: deque[float] = deque()
        self._helped_at: tuple[int, int] | None = None  # A seed, and a play's number.
        self._untold_failure: Failure | None = None
        self._reached: set[Peer] = set()
        self._make_link = partial(Link, services.relay, is_host=self.is_host)

    @property
    def open_codes(self) -> list[str]:
        """The codes that this copy gave out, and that nobody has used yet."""
        return [peer.code for peer in self.peers if self.is_host and not peer.friend]

    @property
    def waiting_for_peers(self) -> str:
        return words.waiting_for(list(dict.fromkeys(peer.name for peer in self.peers)))

    @property
    def own_seat(self) -> int:
        """The seat that speaks for this copy."""
        assert self.saved
        return self.saved.game.local_seats[0]

    @property
    def can_play(self) -> bool:
        """Whether a move made here now is sure to stand."""
        return True

    @property
    def _has_table(self) -> bool:
        """Whether the seats are known. A friend may well talk before that, and is not heard."""
        return self.saved is not None

    @property
    def absent_seats(self) -> list[int]:
        """The seats of the friends who are not connected just now."""
        raise NotImplementedError

    def start(self) -> None:
        for peer in self.peers:
            secret = peer.friend.secret if peer.friend else ""
            peer.link = self._make_link(partial(self._queue, peer), peer.code, secret)

    def close(self) -> None:
        for peer in self.peers:
            peer.link.close()

    def take_news(self) -> Announcement:
        """Act on all that has come, and tell it. A Failure ends the meeting."""
        told: Announcement = []
        while self._events and not self._untold_failure:
            try:
                told += self._on_event(*self._events.popleft())
            except ChangedElsewhereError:
                text = tr("This game is open in another window. Play on there.")
                self._untold_failure = Failure(text)
            except Failure as failure:
                self._untold_failure = failure
        if self._untold_failure:
            if not told:
                raise self._untold_failure
            self.services.on_news()  # What came before it has happened, and is told first.
        return told

    def share(self) -> None:
        """Send what has been stored since the last time."""
        raise NotImplementedError

    def say(self, text: str, is_ready_phrase: bool = False) -> None:
        """Send the player's words, or the name of a phrase that each copy translates."""
        if not any(peer.has_said_hello for peer in self.peers):
            raise Refusal(tr("Nobody is connected to hear that just now."))
        if _count_recent(self._said_at, time.monotonic()) > _MOST_SAID:
            raise Refusal(tr("That is a lot of talk at once. Wait a moment, and say it again."))
        self._broadcast((ReadyPhrase if is_ready_phrase else Chat)(self.own_seat, text))

    def tell_of_help(self, seat: int) -> None:
        """Let the table know that the coach was asked, once for each roll."""
        assert self.saved
        now = self.saved.game.dice.seed, len(self.saved.game.plays)
        if self._helped_at != now:
            self._helped_at = now
            if _count_recent(self._help_told_at, time.monotonic()) <= _MOST_HELP_TOLD:
                self._broadcast(Helped(seat))

    def ask_for_new_game(self) -> Announcement:
        if not self.wants_new_game:
            self.wants_new_game = True
            for peer in self.peers:  # Even before its hello: ours has gone, and said otherwise.
                peer.send(Again(self.own_seat))
        return lines(tr("The next game begins once everyone has chosen Play again."))

    def _broadcast(self, message: Message, but: Peer | None = None) -> None:
        for peer in self.peers:
            if peer.has_said_hello and peer is not but:
                peer.send(message)

    def _queue(self, peer: Peer, event: LinkEvent) -> None:
        if len(self._events) < _MOST_QUEUED:
            self._events.append((peer, event))
        elif len(self._events) == _MOST_QUEUED:
            self._events.append((peer, GaveUp(Trouble.FLOOD)))
        self.services.on_news()

    def _on_event(self, peer: Peer, event: LinkEvent) -> Announcement:
        match event:
            case ServerReached():
                self._reached.add(peer)
                return self.tell_codes() if len(self._reached) == len(self.peers) else []
            case Connected():
                peer.connection = event
                peer.send(self._hello(peer, event))
            case Dropped():
                return self._lose(peer, mark("The connection with {who} is lost."))
            case Received(data, at):
                return self._receive(peer, data, at)
            case GaveUp(trouble, detail):
                raise self._failure(peer, trouble, detail)
        return []

    def tell_codes(self) -> Announcement:
        if not self.open_codes:
            return []
        numbered = enumerate(self.peers, 1) if len(self.peers) > 1 else [(0, self.peers[0])]
        told = [[words.code_sentence(peer.code, n)] for n, peer in numbered if not peer.friend]
        return [*told, line(tr("Your friend chooses Join with a code, under New game."))]

    def _failure(self, peer: Peer, trouble: Trouble, detail: str) -> Failure:
        if trouble == Trouble.NO_SERVER:
            text = mark(
                "The server {server} cannot be reached. Check the internet connection, "
                "and try again."
            )
        elif trouble == Trouble.SPENT_CODE and self.is_host:
            text = mark("Someone gave a wrong code, so this one is spent. Invite again.")
        elif trouble == Trouble.SPENT_CODE:
            text = mark("Nobody is waiting with that code, or it is spent. Ask for a new one.")
        elif trouble == Trouble.OTHER_PROTOCOL:
            text = mark(
                "The two games differ: yours has protocol {ours}, and the other has {theirs}. "
                "Update the one with the lower number."
            )
        else:
            text = mark(
                "The meeting is ended, as {who}'s game keeps sending what is not allowed. "
                "Your game is kept."
            )
        server = quoted(self.services.relay_host)
        return Failure(tr(text, server=server, who=peer.name, ours=PROTOCOL, theirs=detail))

    def _lose(self, peer: Peer, message: str) -> Announcement:
        was_here = peer.has_said_hello
        peer.connection, peer.has_said_hello = None, False
        return [line(tr(message, who=peer.name), *self._on_lost(peer))] if was_here else []

    def _receive(self, peer: Peer, data: bytes, at: float) -> Announcement:
        if not peer.connection:  # It has said goodbye.
            return []
        try:
            message = messages.decode(data)
            if not isinstance(message, messages.Plays):
                peer.count_message(at, self.most_messages)
            return self._on_message(peer, message)
        except BadMessageError:
            peer.faults += 1
            if peer.faults >= _MOST_FAULTS:
                raise self._failure(peer, Trouble.FLOOD, "") from None
            return []

    def _on_message(self, peer: Peer, message: Message) -> Announcement:
        match message:
            case Ping():
                return []
            case Bye():
                peer.link.reconnect()
                return self._lose(peer, mark("{who} has left for now."))
            case Hello() if not peer.has_said_hello:
                self._befriend(peer, message)
                told = self._on_hello(peer, message)
                peer.has_been_here = True
                return told
        if not peer.has_said_hello:
            raise BadMessageError("before hello")
        if isinstance(message, TableTalk):
            return self._on_talk(peer, message) if self._has_table else []
        return self._on_game_message(peer, message)

    def _hello(self, peer: Peer, connection: Connected) -> Hello:
        # Padding hides how many friends there are.
        known = [] if peer.friend else friends.everyone(self.services.database)
        secrets = [each.secret for each in known if each.player.person == self.player.person]
        if not peer.friend:
            secrets += [token_hex() for _ in range(PROOFS)]
        proofs = [_proof(secret, connection, self.is_host) for secret in secrets[:PROOFS]]
        seed, record = self._last_game(peer)
        return Hello(self.player.name, self.is_host, seed, record, self.wants_new_game, proofs)

    def _befriend(self, peer: Peer, hello: Hello) -> None:
        """Remember whoever has come by a code, as the old friend that they prove to be, if any."""
        connection, database = peer.connection, self.services.database
        assert connection
        if hello.is_host == self.is_host:  # Both have typed the same code, and nobody gave it.
            raise self._failure(peer, Trouble.SPENT_CODE, "")
        name = offered_name(hello.name)
        peer.has_said_hello = True
        if peer.friend:
            return
        friend_id = codes.derived(connection.secret, "id")
        for known in friends.everyone(database):
            is_proven = _proof(known.secret, connection, hello.is_host) in hello.proofs
            is_seated = any(each.friend and each.friend.id == known.id for each in self.peers)
            if is_proven and known.player.person == self.player.person and not is_seated:
                friend_id = known.id
        seat = friends.seat_for(database, friend_id, name)
        peer.friend = Friend(friend_id, seat, connection.secret, hello.is_host, self.player)
        friends.remember(database, peer.friend)

    def _on_talk(self, peer: Peer, message: TableTalk) -> Announcement:
        assert self.saved
        if not self._speaks_for(peer, message.seat):
            raise BadMessageError("not its seat")
        who = Cast.of(self.saved.game).who(message.seat)
        match message:
            case Chat(_, text) if text.strip() and len(text) <= messages.CHAT_LIMIT:
                told = [words.chat(who, text)]
            case ReadyPhrase(_, phrase) if phrase in words.PHRASES:
                told = [words.chat(who, tr(words.PHRASES[phrase]))]
            case Helped():
                told = lines(tr("{who} asks the coach.", who=who))
            case Again():
                told = lines(tr("{who} would like to play again.", who=who))
            case _:
                raise BadMessageError("nothing that can be said")
        self._broadcast(message, but=peer)
        return told

    def _last_game(self, peer: Peer) -> tuple[str, str]:
        """The seed and the record of the last game with that friend."""
        raise NotImplementedError

    def _speaks_for(self, peer: Peer, seat: int) -> bool:
        raise NotImplementedError

    def _on_hello(self, peer: Peer, hello: Hello) -> Announcement:
        raise NotImplementedError

    def _on_game_message(self, peer: Peer, message: Message) -> Announcement:
        raise NotImplementedError

    def _on_lost(self, peer: Peer) -> list[str]:
        """Take note of a friend's going, and give the way forward."""
        raise NotImplementedError


def stored_game(services: Services, seed: str) -> SavedGame | None:
    """The game with friends that has this seed, unless it is unknown or damaged."""
    try:
        return services.saver.with_friends(seed)
    except Refusal:
        return None


def offered_name(name: str) -> str:
    """A name from another copy, fit to be a person's here."""
    if len(name) > NAME_LIMIT:
        raise BadMessageError("too long a name")
    return tidy_name(name) if key_of(name) else tr("Friend")


def apply_remote_plays(game: Game, record: str, may_play: Callable[[int], bool]) -> Game:
    """A copy of the game with more plays, each checked against the rules, the dice and the turn."""
    longer = replace(game, plays=list(game.plays), pending_roll=None)
    try:
        replay(longer, record)
    except ValueError as error:
        raise BadMessageError("against the rules") from error
    for number, play in enumerate(longer.plays[len(game.plays) :], len(game.plays)):
        if play.roll != game.dice.roll(number) or not may_play(play.before.seat):
            raise BadMessageError("not its roll")
    if longer.pending_roll:
        raise BadMessageError("half a play")
    return longer


def _proof(secret: str, connection: Connected, is_from_host: bool) -> str:
    return codes.derived(secret, f"{'host' if is_from_host else 'guest'} {connection.session}")


def _count_recent(times: deque[float], now: float) -> int:
    """Note one more time, and count those within the window."""
    times.append(now)
    while times[0] < now - _WINDOW_SECONDS:
        times.popleft()
    return len(times)

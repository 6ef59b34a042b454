"""A meeting with distant friends: it merges what they send, and decides at which table to sit."""

from collections.abc import Callable

from ludo_access.friends import codes, messages
from ludo_access.friends.events import (
    Cause,
    Connected,
    Dropped,
    Invited,
    LinkEvent,
    Notice,
    Received,
    Trouble,
)
from ludo_access.friends.exchange import Exchange
from ludo_access.friends.messages import BadMessageError, Hello, Presence, State
from ludo_access.friends.tables import Member, SharedGame, next_to_play
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, Seats, Table
from ludo_access.language import noun, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.playing.meeting.chat import TableChat
from ludo_access.playing.meeting.peers import Peer, Peers
from ludo_access.playing.meeting.shelf import Shelf, seat_of
from ludo_access.playing.meeting.sitting import Sitting
from ludo_access.playing.modes.friends import FriendsMode
from ludo_access.playing.services import Services
from ludo_access.reading.refusal import Failure
from ludo_access.storage import friends, people
from ludo_access.storage.friends import Friend
from ludo_access.storage.games import ChangedElsewhereError

_MOST_FAULTS = 5
_MOST_LOOKED_FOR = 5


class Meeting:
    """The links to some friends, over which this copy merges every table that it shares with them.

    It has no `sitting` until it and an awaited friend name the same table, and then stays at that
    one. While it is not attended the player is in a game of their own, and is only told who comes.
    """

    def __init__(self, services: Services, show: Callable[[FriendsMode], object]) -> None:
        """`show` puts a game's mode in play."""
        self._services, self._show = services, show
        self.peers = Peers(services)
        self.shelf = Shelf(services)
        self.chat = TableChat(self.shelf)
        self.sitting: Sitting | None = None
        self.is_attended = self._has_turned_away = False
        self._plan: Game | None = None  # Of an invitation's table.
        self._missed: list[tuple[str, SharedGame]] = []  # Finished games to tell of, by table.
        self._told: set[object] = set()  # The notices and troubles.
        self._untold_failure: Failure | None = None

    def invite(self, plan: Game) -> None:
        """Get a code for each remote seat of the plan."""
        self._plan = plan
        for index, seat in enumerate(plan.seats):
            if seat.is_remote:
                self.peers.add(Peer(plan.seats[plan.local_seats[0]], seat=index))

    def join(self, code: str, player: Seat) -> None:
        self.peers.add(Peer(player, code=code))

    def meet(self, person: Seat) -> None:
        """Wait for a friend, and look for the other guests at the table that the two will play."""
        for friend in friends.everyone(self._services.database):
            if friend.seat.person == person.person:
                self.peers.add(Peer(friend.player, friend))
        self._look_for_guests(self.table_id)

    def look_for_friends(self) -> None:
        for friend in friends.everyone(self._services.database)[:_MOST_LOOKED_FOR]:
            self.peers.add(Peer(friend.player, friend, is_awaited=False))

    def attend(self, is_attended: bool) -> None:
        """Note whether the player is with this meeting. Their leaving it is told as news."""
        self._has_turned_away |= self.is_attended and not is_attended
        self.is_attended = is_attended
        if self._has_turned_away:
            self._services.on_news()

    def turn_to(self, person: Seat) -> bool:
        """Wait for this friend above any other, if they are connected and this meeting can."""
        for peer in self.peers:
            if peer.friend and peer.friend.seat.person == person.person and peer.presence:
                if self.sitting:
                    return seat_of(peer.friend, self.sitting.table) is not None
                for each in self.peers:
                    each.is_awaited = each is peer
                return True
        return False

    @property
    def is_only_looking(self) -> bool:
        return not self.sitting and not any(peer.is_awaited for peer in self.peers)

    def involves(self, person: Seat) -> bool:
        seats = list(self.sitting.table.seats) if self.sitting else []
        for peer in self.peers:
            seats += [peer.player, peer.friend.seat] if peer.friend else [peer.player]
        return any(seat.person == person.person for seat in seats)

    @property
    def connected_people(self) -> Seats:
        """The friends who are connected, and those whom the host has at the table."""
        found = [peer.friend.seat for peer in self.peers if peer.friend and peer.presence]
        if sitting := self.sitting:
            pairs = zip(sitting.table.seats, sitting.roster.statuses, strict=True)
            found += [
                seat for seat, status in pairs if seat.is_remote and seat.name and status.is_here
            ]
        return people.current(
            self._services.database, (*{each.person: each for each in found}.values(),)
        )

    def is_connected_to(self, table_id: str) -> bool:
        """Whether what is added to a table goes to a friend at once."""
        reached = (peer.friend for peer in self.peers if peer.friend and peer.presence)
        return any(table_id in self.shelf.shared_with(friend) for friend in reached)

    @property
    def table_id(self) -> str:
        """The table at which this copy sits, or else would sit with the awaited friend, if any."""
        if self.sitting:
            return self.sitting.roster.table_id
        peer = next((each for each in self.peers if each.is_awaited and each.friend), None)
        if not peer or not peer.friend:
            return ""
        tables, theirs = self.shelf.shared_with(peer.friend), peer.presence
        if theirs and theirs.is_settled and theirs.table in tables:
            return theirs.table
        best = None if peer.code else next_to_play(state.table for state in tables.values())
        return best.id if best else ""

    def tell_wait(self) -> Announcement:
        """Say whom the player is waiting for, with any codes that are still to be used."""
        told = self.peers.tell_codes()
        if self.sitting:
            return lines(self.sitting.roster.waiting_for) + told
        if self.peers.invitations:
            return told or lines(tr("Getting a code."))
        awaited = {self.peers.name(peer): None for peer in self.peers if peer.is_awaited}
        return lines(words.waiting_for(list(awaited) or [noun("your friend")]))

    def take_news(self) -> Announcement:
        """Act on all that has come, and tell it. A Failure ends the meeting."""
        told: Announcement = []
        if self._has_turned_away:
            self._has_turned_away = False
            told = self.update() or lines(tr("You will hear when your friend comes."))
        while self.peers.events and not self._untold_failure:
            peer, event = self.peers.events.popleft()
            try:
                told += self._on_event(peer, event) if peer in self.peers else []
            except ChangedElsewhereError:
                text = tr("This game is open in another window. Play on there.")
                self._untold_failure = Failure(text)
            except Failure as failure:
                self._untold_failure = failure
        if self._untold_failure:
            if not told:
                raise self._untold_failure
            self._services.on_news()  # What came before it has happened, and is told first.
        return told

    def update(self, is_lost: bool = False) -> Announcement:
        """Act on any change here or at a friend's, tell it, and pass it on."""
        self._sit_down()
        sitting, present = self.sitting if self.is_attended else None, {}
        for peer in self.peers:
            seat = seat_of(peer.friend, sitting.table) if sitting and peer.friend else None
            if (
                sitting
                and peer.exchange
                and seat is not None
                and peer.exchange.sits_at(sitting.table.shared)
            ):
                present[seat], peer.is_awaited, peer.code = peer.exchange, False, ""
        told = sitting.roster.tell_comings(present, is_lost) if sitting else []
        for peer in self.peers:
            told += self._tell_whereabouts(peer, peer.exchange in present.values())
        told += self._tell_missed()
        if sitting:
            told += sitting.update(may_begin=not any(peer.is_awaited for peer in self.peers))
        for peer in self.peers:
            tables = self.shelf.shared_with(peer.friend) if peer.friend else {}
            told += self.chat.hear(tables) if peer.presence else []
        if not any(peer.presence for peer in self.peers):
            self.chat.note_waiting(self.shelf.tables)
        self._send()
        return told

    def _send(self) -> None:
        """Send each friend what has changed, of the tables that they are at."""
        table_id, sitting = self.table_id, self.sitting
        for peer in self.peers:
            if peer.friend and peer.exchange:
                tables = self.shelf.shared_with(peer.friend)
                is_member = table_id in tables
                presence = Presence(
                    self._services.settings.name_for_friends if not peer.player.person else "",
                    self.is_attended,
                    table_id if is_member else "",
                    sitting is not None,
                    sitting.roster.statuses if sitting and is_member else (),
                )
                peer.exchange.share(tables.values(), presence)

    def _tell_whereabouts(self, peer: Peer, is_present: bool) -> Announcement:
        """Tell of a friend who is connected, while one of the two has not come to the other."""
        theirs, news = peer.presence, ""
        if theirs and not is_present and not (self.sitting and self.sitting.mode):
            is_elsewhere = not theirs.is_attended or (theirs.is_settled and not theirs.table)
            if not self.is_attended or not (peer.is_awaited or self.sitting):
                news = words.HAS_COME if is_elsewhere else words.IS_WAITING
            elif is_elsewhere and (peer.is_awaited or theirs.table):
                news = words.IS_BUSY
        had_news, peer.news = peer.news, news
        if had_news and not theirs:
            return lines(tr("{who} has left for now.", who=self.peers.name(peer)))
        if not news or news == had_news:
            return []
        return [words.whereabouts(news, self.peers.name(peer), self._services.how_to_choose())]

    def _look_for_guests(self, table_id: str) -> None:
        table = self.shelf.tables.get(table_id)
        linked = {peer.friend.secret for peer in self.peers if peer.friend}
        for friend in friends.everyone(self._services.database):
            if table and seat_of(friend, table) is not None and friend.secret not in linked:
                self.peers.add(Peer(friend.player, friend, is_awaited=False))

    def _sit_down(self) -> None:
        """Take the table that an awaited friend names too."""
        peer = next((each for each in self.peers if each.is_awaited and each.presence), None)
        if self.sitting or not self.is_attended or not peer:
            return
        assert peer.friend and peer.presence and peer.connection
        for each in self.peers:  # Two players here may both be this person's friends.
            each.is_awaited = each is peer
        table_id = self.table_id
        if not table_id and peer.has_invited:  # Neither has their table any more.
            plan = Game.at(Table((peer.player, Seat(is_remote=True))))
            self._seat(peer, 1, plan, peer.connection.session)
        elif table_id and table_id == peer.presence.table:
            # An invitation's dice follow from its first guest's secret, so an only guest can check.
            guests = sum(each.is_guest for each in self.shelf.tables[table_id].shared.members)
            if peer.code and guests == 1 and table_id != codes.derived(peer.friend.secret, "table"):
                raise Failure(*self.peers.explain(peer, Trouble(Cause.MISBEHAVIOR)))
            self.sitting = Sitting(self._services, self.shelf, table_id, self._show, self._send)
            self._look_for_guests(table_id)

    def _seat(self, peer: Peer, seat: int, plan: Game, dice_from: str) -> None:
        """Seat a guest at this copy's table. The first one's coming opens it."""
        assert peer.friend and peer.exchange and peer.exchange.hello
        if not self.sitting:
            table_id = self.shelf.open(codes.derived(dice_from, "table"), plan).shared.id
            self.sitting = Sitting(self._services, self.shelf, table_id, self._show, self._send)
        member = Member(id=peer.exchange.hello.id, name=peer.exchange.hello.name)
        self.shelf.seat(self.sitting.table, seat, peer.friend, member)

    def _on_event(self, peer: Peer, event: LinkEvent) -> Announcement:
        match event:
            case Notice(text) if event not in self._told:
                self._told.add(event)
                return words.notice(text)
            case Invited(""):
                return lines(tr("The server is back, and the code still works."))
            case Invited(code):
                peer.code = code
                return self.peers.tell_codes()
            case Connected():
                own_id = self.shelf.member_id(peer.player)
                hello = Hello(
                    own_id, self.shelf.sent_name(peer.player), peer.has_invited, self.peers.since
                )
                peer.connection, peer.exchange = event, Exchange(event.send, hello)
            case Dropped() if peer.code and not peer.presence:  # It may not have stored the secret.
                return self._on_trouble(peer, Trouble(Cause.STOPPED))
            case Dropped(said_goodbye):
                peer.connection = peer.exchange = None
                return self.update(is_lost=not said_goodbye)
            case Received(data, at) if peer.exchange:
                return self._receive(peer, peer.exchange, data, at)
            case Trouble():
                return self._on_trouble(peer, event)
        return []

    def _on_trouble(self, peer: Peer, trouble: Trouble) -> Announcement:
        """Tell a trouble once. It ends the meeting if the player has nobody else to wait for."""
        cause, advice = self.peers.explain(peer, trouble)
        key = cause if trouble.is_final else "still trying"
        is_new = key not in self._told
        self._told.add(key)
        if not trouble.is_final:
            return [line(cause, tr("Still trying."))] if is_new else []
        if self.is_attended and (len(self.peers) == 1 or (peer.is_awaited and not self.sitting)):
            raise Failure(cause, advice)
        self.peers.remove(peer)
        if trouble.cause == Cause.OTHER_WINDOW and not peer.is_awaited:
            return []  # That window is looking for them, and nobody asked this one to.
        return ([line(cause, advice)] if is_new else []) + self.update(is_lost=True)

    def _receive(self, peer: Peer, exchange: Exchange, data: bytes, at: float) -> Announcement:
        before = exchange.presence
        try:
            message = messages.decode(data)
            exchange.receive(message, at)
            if isinstance(message, Hello):
                return self._on_hello(peer, message)
            if isinstance(message, State):
                self._on_state(peer, message, at)
        except BadMessageError:
            peer.faults += 1
            is_too_many = peer.faults >= _MOST_FAULTS
            return self._on_trouble(peer, Trouble(Cause.MISBEHAVIOR)) if is_too_many else []
        if not peer.friend or not exchange.presence:
            self._send()
            return []
        if not before:
            self._told.discard("still trying")
            friends.remember(self._services.database, peer.friend)
        told = []
        if exchange.presence.name != (before.name if before else ""):
            told = self.shelf.name_if_nameless(peer.friend.seat, exchange.presence.name)
        if told and self.sitting and self.sitting.mode:
            game = self.sitting.mode.session.game
            game.seats = people.current(self._services.database, game.seats)
        return told + self.update()

    def _on_hello(self, peer: Peer, hello: Hello) -> Announcement:
        assert peer.connection and peer.exchange
        if hello.has_invited == peer.has_invited:  # It is our own end of the friendship.
            peer.exchange = None
            if peer.code:
                return self._on_trouble(peer, Trouble(Cause.NOBODY_THERE))
            is_later = self.peers.since >= hello.since
            return self._on_trouble(peer, Trouble(Cause.OTHER_WINDOW)) if is_later else []
        if peer.friend:
            friends.recognize(self._services.database, hello.id, peer.friend.seat)
        else:
            person, secret = self.shelf.person_for(hello.id, hello.name), peer.connection.secret
            if self.sitting and person.person in (each.person for each in self.sitting.table.seats):
                return self._on_trouble(peer, Trouble(Cause.WRONG_CODE))  # They have a seat.
            peer.friend = Friend(person, peer.player, secret, peer.has_invited)
            friends.remember(self._services.database, peer.friend)
            if self._plan and peer.seat is not None:
                self._seat(peer, peer.seat, self._plan, secret)
        peer.exchange.offer(state.table for state in self.shelf.shared_with(peer.friend).values())
        return []

    def _on_state(self, peer: Peer, state: State, at: float) -> None:
        """Merge a part of a table, and store what is new in it."""
        assert peer.friend and peer.exchange
        table = self.shelf.tables.get(state.table.id)
        if not table and peer.presence and state.table.games_begun:
            raise BadMessageError("an unknown table")
        table = table or self.shelf.unknown(peer.friend, state)
        is_theirs = (state.sender, state.receiver) == (seat_of(peer.friend, table), table.own_seat)
        if not is_theirs:  # This copy knows that seat's person as someone else.
            peer.exchange.count_talk(at)
            return
        before, sitting = table.shared, self.sitting
        table = self.shelf.put(table._replace(shared=peer.exchange.merge(before, state, at)))
        after = table.shared
        news = [*(after.finished - before.finished)]
        news += [after.playing] if after.playing and after.playing != before.playing else []
        if sitting and sitting.roster.table_id == after.id:
            news = [game for game in news if not sitting.is_in_play(game)]
        self.shelf.store_games(table, news)
        self._missed += [(after.id, game) for game in news if game != after.playing]

    def _tell_missed(self) -> Announcement:
        missed, self._missed = self._missed, []
        if len(missed) != 1:
            return words.missed_games(len(missed))
        table_id, game = missed[0]
        return words.missed_ending(self.shelf.saved_game(self.shelf.tables[table_id], game).game)

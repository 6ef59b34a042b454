"""A host and a guest in this process, on real links. Either can be made to send anything."""

from collections import deque
from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest

from ludo_access.dialog.commands.seats import replaceable_seats, take_over
from ludo_access.dialog.context import Context
from ludo_access.friends import link
from ludo_access.friends.events import Received
from ludo_access.friends.messages import (
    MOST_BYTES,
    Again,
    Chat,
    Hello,
    Helped,
    Plays,
    ReadyPhrase,
    encode,
)
from ludo_access.game.game import Game
from ludo_access.game.record import words_for
from ludo_access.game.table import QUICK_TABLE, Seat, Table
from ludo_access.narration.announcement import as_text
from ludo_access.playing.meeting import Peer
from ludo_access.playing.modes.friends.guest import Guest
from ludo_access.playing.modes.friends.host import Host
from ludo_access.playing.open_games import OpenGames
from ludo_access.playing.services import Services
from ludo_access.playing.session import Awaits
from ludo_access.reading.refusal import Failure
from ludo_access.settings.values import Settings
from ludo_access.storage import friends, people
from ludo_access.storage.database import Database
from tests.support.program import eventually
from tests.support.relay import relay  # noqa: F401

ANN, BEN = 0, 1
TABLE = replace(QUICK_TABLE, seats=(Seat(name="Ann"), Seat(is_remote=True)))
MALFORMED = [
    b"",
    b"\xff",
    b"[" * 30_000,
    b'["Helped",' + b"9" * 5000 + b"]",
    b'["Helped",' + b"9" * 400 + b"]",
    b" " * MOST_BYTES + b'["Bye"]',
    b'["Unknown"]',
]


class Side:
    def __init__(self, path):
        self.database = Database(path)
        self.services = Services(self.database, Settings(self.database, {}), has_keys=False)
        self.games = OpenGames(self.services)
        self.heard = ""

    def wait_for(self, meeting):
        self.meeting, (self.peer,), self.heard = meeting, meeting.peers, ""
        self.games.wait_for(meeting, Game.at(Table()))

    def listen(self):
        self.heard += as_text(self.meeting.take_news())

    @property
    def mode(self):
        return self.games.mode

    @property
    def game(self):
        return self.mode.session.game

    @property
    def state(self):
        stored = self.database.read(lambda db: list(db.iterdump()))
        return replace(self.game, plays=list(self.game.plays)), stored, self.heard

    @property
    def context(self):
        return Context(self.games, None, is_first_run=False, is_asking=False, latest=[])

    def stand_in_for(self, seat):
        take_over(seat, self.context)

    def act(self):
        if self.mode.session.awaits == Awaits.CHOICE:
            self.mode.choose(self.game.pending_moves[-1])
        else:
            self.mode.roll()


class Pair:
    def __init__(self, folder):
        self.host, self.guest = self.sides = Side(folder / "ann"), Side(folder / "ben")

    def introduce(self, table=TABLE):
        host, guest = self.sides
        plan = Game.at(replace(table, seats=people.enrolled(host.database, table.seats)))
        host.wait_for(Host.inviting(host.services, host.games.switch_to, plan))
        (ben,) = people.enrolled(guest.database, (Seat(name="Ben"),))
        guest.wait_for(Guest(guest.services, guest.games.switch_to, ben, Peer(code=host.peer.code)))
        self.until(lambda: guest.mode.policy.is_stored)

    def guest_leaves(self):
        self.guest.games.close_meeting()
        self.until(lambda: not self.host.peer.connection, [self.host])

    def guest_returns(self):
        guest = self.guest
        (ann,) = friends.everyone(guest.database)
        guest.games = OpenGames(guest.services)
        guest.wait_for(Guest(guest.services, guest.games.switch_to, ann.player, Peer(ann)))
        self.until(lambda: all(side.peer.has_said_hello for side in self.sides))
        self.settle()

    def until(self, condition, sides=None):
        def is_met():
            for side in sides or self.sides:
                side.listen()
            return condition()

        assert eventually(is_met, 20), [side.heard[-300:] for side in self.sides]

    def settle(self):
        """Wait until each has read all that the other has sent."""
        for sender, reader in self.sides, self.sides[::-1]:
            sender.peer.send(b'["Ping"] ')
            assert eventually(lambda r=reader: any(map(is_marker, list(r.meeting._events))))
            reader.listen()
            reader.peer.talked_at.clear()

    def play_until(self, condition):
        host, guest = self.sides
        while not condition():
            self.sides[host.game.position.seat].act()
            self.until(lambda: host.game.plays == guest.game.plays)

    def play_to_turn_of(self, seat):
        game = self.host.game
        self.play_until(lambda: len(game.plays) > 2 and game.position.seat == seat)

    def play_to_bens_choice(self):
        self.play_until(lambda: self.guest.game.pending_roll)

    @property
    def faults(self):
        return [side.peer.faults for side in self.sides]


def is_marker(queued):
    return isinstance(queued[1], Received) and queued[1].data == b'["Ping"] '


@pytest.fixture
def pair(relay, tmp_path, monkeypatch):  # noqa: F811
    """Ann and Ben at the start of a game. Their games have the seeds 1, 2, 3 and so on."""
    monkeypatch.setattr(link, "encode", lambda m: m if isinstance(m, bytes) else encode(m))
    monkeypatch.setattr(
        "ludo_access.friends.codes.next_seed", lambda _secret, last: int(last or 0) + 1
    )
    made = Pair(tmp_path)
    with ExitStack() as stack:
        for side in made.sides:
            stack.callback(lambda side=side: side.games.close_meeting())
        made.introduce()
        yield made


def next_play(game):
    ahead = replace(game, plays=list(game.plays))
    ahead.roll()
    if ahead.pending_roll:
        ahead.choose(ahead.pending_moves[0])
    return Plays(str(game.dice.seed), len(game.plays), words_for(ahead.plays[-1:]))


def forbidden(game, seat):
    """What the player of this seat may not send, though it is their turn."""
    good = next_play(game)
    roll, piece = good.record
    bad_records = ["", roll, f"{roll}4", f"{int(roll) % 6 + 1}{piece}", f"{good.record} 77"]
    return [
        *MALFORMED,
        *(replace(good, record=record) for record in bad_records),
        replace(good, record=f"{good.record}e"),
        replace(good, first=good.first - 1),
        replace(good, first=good.first + 1),
        replace(good, seed="5"),
        Hello("Eve", seat == ANN, "", "", True, []),
        Chat(1 - seat, "Not my seat"),
        Chat(seat, "x" * 201),
        Chat(seat, " "),
        Chat(seat, "\x1b[2J"),
        b'["Chat",%d,"\\ud800"]' % seat,
        ReadyPhrase(seat, "unknown"),
        Helped(-1),
        Again(7),
    ]


def impossible_tables(table):
    ann, ben = table.seats
    return [
        table,
        replace(table, seed="77"),
        replace(table, seed="１"),
        replace(table, start="red=1"),
        replace(table, start="red=50,50 yellow=yard,yard turn=red"),
        replace(table, your_seat=ANN),
        replace(table, your_seat=ANN, host_seat=BEN),
        replace(table, your_seat=-1),
        replace(table, seats=[ann]),
        replace(table, seats=[ann, replace(ben, level="expert")]),
        replace(table, record=f"{table.record} 77"),
    ]


@pytest.mark.parametrize("seat", [ANN, BEN])
def test_what_is_not_allowed_changes_nothing_and_ends_the_meeting_if_it_goes_on(pair, seat):
    sender, reader = pair.sides[seat], pair.sides[1 - seat]

    def assert_refused(message):
        before = reader.state
        sender.peer.send(message)
        pair.settle()
        assert (reader.peer.faults, reader.state) == (1, before), repr(message)[:200]
        reader.peer.faults = 0

    pair.play_to_turn_of(seat)
    table = pair.host.meeting._table_for(pair.host.peer, pair.host.game)
    pair.guest.meeting._table = table
    for message in forbidden(sender.game, seat) + impossible_tables(table):
        assert_refused(message)
    pair.play_to_turn_of(1 - seat)
    assert_refused(next_play(sender.game))
    assert_refused(
        replace(table, record=f"{words_for(sender.game.plays)} {next_play(sender.game).record}")
    )

    sender.meeting.say("Last words")
    for message in MALFORMED[:5]:
        sender.peer.send(message)
    assert eventually(lambda: len(reader.meeting._events) >= 6)
    with pytest.raises(Failure, match="keeps sending what is not allowed"):
        pair.until(lambda: False)
    assert "Last words" in reader.heard


@pytest.mark.soak
@pytest.mark.parametrize("seat", [ANN, BEN])
def test_a_flood_of_talk_ends_the_meeting(pair, seat):
    for _ in range(200):
        pair.sides[seat].peer.send(Chat(seat, "Hey"))
    reader = pair.sides[1 - seat]
    with pytest.raises(Failure, match="keeps sending what is not allowed"):
        pair.until(lambda: False)
    assert 0 < reader.heard.count("Hey") <= reader.meeting.most_messages


@pytest.mark.soak
def test_a_mangled_table_is_refused_whole_or_else_taken(pair):
    pair.play_to_turn_of(ANN)
    guest, random = pair.guest, Random(1)
    sound = encode(pair.host.meeting._table_for(pair.host.peer, pair.host.game))
    pieces = [b"", b"9" * 5000, "²".encode(), "٣".encode(), *(bytes([b]) for b in b'0159-,= "e')]
    refused = 0
    for _ in range(2000):
        at = random.randrange(len(sound))
        data = sound[:at] + random.choice(pieces) + sound[at + random.randrange(3) :]
        before, guest.peer.faults, guest.peer.talked_at = guest.state, 0, deque()
        guest.meeting._queue(guest.peer, Received(data, 0))
        guest.listen()
        refused += guest.peer.faults
        assert not guest.peer.faults or guest.state == before, data
    assert refused > 1500


def test_a_move_that_was_stored_and_never_sent_counts_once(pair):
    host, guest = pair.sides
    pair.play_to_bens_choice()
    guest.peer.connection = None
    guest.act()
    stored = list(guest.game.plays)
    pair.guest_leaves()
    assert host.game.plays == stored[:-1]
    pair.guest_returns()
    assert host.game.plays == guest.game.plays == stored
    assert (pair.faults, guest.game.practice) == ([0, 0], False)


def test_a_stand_in_overrules_an_unsent_move_and_hands_back(pair):
    host, guest = pair.sides
    pair.play_to_bens_choice()
    guest.peer.connection = None
    guest.act()
    pair.guest_leaves()
    assert replaceable_seats(host.context) == [BEN]
    host.stand_in_for(BEN)
    pair.guest_returns()
    assert "The computer played for you" in guest.heard
    assert host.game.plays == guest.game.plays
    assert host.game.seats[BEN].is_remote
    pair.play_until(lambda: host.game.is_over)
    assert (pair.faults, guest.game.practice) == ([0, 0], False)


def test_a_guest_learns_how_a_stand_in_ended_the_game_and_plays_the_next(pair):
    host, guest = pair.sides
    pair.play_to_bens_choice()
    pair.guest_leaves()
    host.stand_in_for(BEN)
    while not host.game.is_over:
        host.act()
    pair.guest_returns()
    assert guest.game.plays == host.game.plays
    host.games.rematch()
    guest.games.rematch()
    pair.until(lambda: guest.game.dice.seed == 2)
    pair.play_to_turn_of(BEN)
    assert (pair.faults, guest.game.practice) == ([0, 0], False)


def test_a_move_and_talk_that_cross_a_new_game_are_no_faults(pair):
    host, guest = pair.sides
    pair.play_to_bens_choice()
    guest.games.rematch()
    pair.settle()
    host.games.rematch()
    guest.act()
    guest.meeting.say("Wait")
    pair.settle()
    assert "Wait" in host.heard
    assert host.game.dice == guest.game.dice
    assert (host.game.dice.seed, host.game.plays, pair.faults) == (2, [], [0, 0])


@pytest.mark.soak
def test_a_wish_for_a_new_game_outlasts_a_drop(pair):
    host, guest = pair.sides
    guest.games.rematch()
    guest.peer.link.reconnect()
    host.peer.link.reconnect()
    pair.until(lambda: "Ann is back" in guest.heard and "Ben is back" in host.heard)
    host.games.rematch()
    pair.until(lambda: guest.game.dice.seed == 2)


@pytest.mark.soak
def test_a_wish_for_a_new_game_that_crosses_the_hellos_is_heard(pair):
    host, guest = pair.sides
    guest.peer.link.reconnect()
    host.peer.link.reconnect()
    pair.until(lambda: not guest.peer.connection, [guest])
    pair.until(lambda: guest.peer.connection, [guest])
    guest.games.rematch()
    host.games.rematch()
    pair.until(lambda: guest.game.dice.seed == 2)


@pytest.mark.soak
def test_asking_the_coach_at_every_roll_is_no_flood(pair):
    host, guest = pair.sides
    for _ in range(30):
        guest.mode.session.note_help(names_a_move=False)
        count = len(host.game.plays)
        pair.play_until(lambda count=count: len(host.game.plays) > count)
    pair.settle()
    assert "Ben asks the coach" in host.heard
    assert pair.faults == [0, 0]


@pytest.mark.soak
def test_a_guest_that_has_lost_the_last_game_gets_new_dice(pair):
    host, guest = pair.sides
    pair.play_until(lambda: host.game.is_over)
    pair.guest_leaves()
    guest.database.change(lambda db: db.execute("UPDATE games SET record = 'damaged'"))
    guest.services = Services(guest.database, guest.services.settings, has_keys=False)
    pair.guest_returns()
    host.games.rematch()
    pair.until(lambda: guest.mode.policy.is_stored)
    assert (guest.game.dice.seed, guest.game.practice, pair.faults) == (2, False, [0, 0])


@pytest.mark.soak
def test_a_wrong_secret_lets_nobody_in(pair, monkeypatch):
    host, guest = pair.sides
    real_code = link.codes.wormhole_code_for_friends
    secret, refusals = host.peer.friend.secret, []
    monkeypatch.setattr(
        link.codes,
        "wormhole_code_for_friends",
        lambda given, slot: real_code(secret, slot).replace(secret, given),
    )
    monkeypatch.setattr(link.Link, "_on_ended", lambda _link, cause: refusals.append(cause))
    pair.guest_leaves()
    ann = replace(guest.peer.friend, secret="0" * 64)
    guest.games = OpenGames(guest.services)
    guest.wait_for(Guest(guest.services, guest.games.switch_to, ann.player, Peer(ann)))
    pair.until(lambda: len(refusals) == 2)
    assert [type(cause) for cause in refusals] == [link.WrongPasswordError] * 2
    assert host.peer.connection is guest.peer.connection is None


@pytest.mark.soak
@pytest.mark.parametrize("is_played_out", [False, True])
def test_the_dice_are_new_after_a_game_whose_start_the_guest_missed(pair, is_played_out):
    host, guest = pair.sides
    guest.games.rematch()
    pair.settle()
    host.games.rematch()  # Ben never reads this table.
    pair.guest_leaves()
    if is_played_out:
        host.stand_in_for(BEN)
        while not host.game.is_over:
            host.act()
    pair.guest_returns()
    guest.meeting.ask_for_new_game()
    host.games.rematch()
    pair.settle()
    pair.settle()
    assert host.game.dice.seed == guest.game.dice.seed == 3
    assert (pair.faults, guest.game.practice) == ([0, 0], False)

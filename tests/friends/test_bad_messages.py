"""What a friend may not send changes nothing, and ends the meeting if it goes on."""

from random import Random

import pytest

from ludo_access.friends.games import shared_game
from ludo_access.friends.messages import MOST_BYTES, Hello, Holding, Presence, State, Status, encode
from ludo_access.friends.tables import Chat, Member
from ludo_access.game.game import Game
from tests.support import wording

ANN, BEN = 0, 1
MALFORMED = [
    b"",
    b"\xff",
    b"[" * 30_000,
    b'["State",' + b"9" * 5000 + b"]",
    b" " * MOST_BYTES + b'["Holding",[],true]',
    b'["Unknown"]',
]


def table_of(copy):
    return copy.meeting.sitting.table.shared


def state_of(copy):
    stored = copy.database.read(lambda db: list(db.iterdump()))
    return table_of(copy), list(copy.game.plays), copy.game.seats, stored, copy.heard


def one_play_on(copy):
    """The copy's game in play, with the next roll and the first move that it allows."""
    ahead = Game(**vars(copy.game) | {"plays": list(copy.game.plays), "pending_roll": None})
    ahead.roll()
    if ahead.pending_roll:
        ahead.choose(ahead.pending_moves[0])
    return shared_game(ahead, 0)


def forbidden_tables(copy, seat):
    """What the player of this seat may not send, though it is their turn."""
    table, good = table_of(copy).outline, one_play_on(copy)
    before, _, last = good.record.rpartition(" ")
    wrong = [last[0], f"{last[0]}4", f"{int(last[0]) % 6 + 1}{last[1]}", f"{last} 77", f" {last}"]
    tables = [table._replace(playing=good._replace(record=f"{before} {each}")) for each in wrong]
    ended = good._replace(record=f"{before} resigned-{1 - seat}")
    tables += [table._replace(finished=frozenset([each])) for each in (good, ended)]
    tables += [
        table._replace(playing=good._replace(number=5)),
        table._replace(playing=good._replace(late=(7,))),
        table._replace(id="77"),
        table._replace(id="１"),
        table._replace(start="red=1"),
        table._replace(start="red=50,50 yellow=yard,yard turn=red"),
        table._replace(quick=not table.quick),
        table._replace(host=BEN),
        table._replace(games_begun=10**9),
        table._replace(members=table.members[:1]),
        table._replace(members=(table.members[0], Member("expert"))),
        table._replace(members=(table.members[0], Member(name="x" * 101))),
    ]
    said = [(1 - seat, "Not my seat"), (seat, "x" * 201), (seat, " "), (seat, "\x1b[2J"), (9, "Hi")]
    tables += [table._replace(chat=frozenset([Chat(1, *each)])) for each in said]
    tables.append(table._replace(chat=frozenset([Chat(10**30, seat, "From no time")])))
    if seat == BEN:
        tables.append(table._replace(playing=good._replace(record=f"{good.record}e")))
        tables.append(table._replace(games_begun=2))
    return tables


@pytest.mark.parametrize("seat", [ANN, BEN])
def test_what_is_not_allowed_changes_nothing_and_ends_the_meeting_if_it_goes_on(wire, pair, seat):
    sender, reader = pair[seat], pair[1 - seat]
    (end,), (peer,) = sender.ends, reader.meeting.peers

    def assert_refused(message):
        before = state_of(reader)
        end.send(message)
        wire.settle()
        assert (peer.faults, state_of(reader)) == (1, before), repr(message)[:300]
        peer.faults = 0

    wire.play(lambda: len(sender.game.plays) > 2 and sender.is_to_act)
    for message in [
        *MALFORMED,
        *(State(seat, 1 - seat, table) for table in forbidden_tables(sender, seat)),
        State(seat, seat, table_of(sender)),
        Hello("1", "Eve", True, 0),
        Holding((), True),
        Presence("", True, "", True, (Status(stand_in="genius"),)),
    ]:
        assert_refused(message)
    wire.play(lambda: reader.game.pending_roll)
    chosen_for_them = table_of(sender).outline._replace(playing=one_play_on(sender))
    assert_refused(State(seat, 1 - seat, chosen_for_them))

    sender("say Last words")
    for message in MALFORMED[:5]:
        end.send(message)
    news = reader.news()
    assert "Last words" in news and wording.MISBEHAVIOR.is_in(news) and not reader.meeting


@pytest.mark.parametrize(("seat", "most"), [(ANN, 80), (BEN, 20)])
def test_a_flood_of_talk_ends_the_meeting(wire, pair, seat, most):
    wire.clock, wire.seconds_a_message = wire.clock + 60, 0
    for number in range(95):
        pair[seat](f"say Hey {number}")
    news = pair[1 - seat].news()
    assert wording.MISBEHAVIOR.is_in(news) and news.count("Hey") == most


def test_play_at_any_speed_with_the_coach_at_every_roll_is_no_flood(wire, monkeypatch):
    monkeypatch.setattr("ludo_access.playing.meeting.roster._MOST_REQUESTS", 5)
    wire.seconds_a_message = 0
    copies = [wire.copy(name) for name in ("Ann", "Ben", "Cy")]
    wire.table(*copies, computers=["easy"])
    wire.play(lambda: all(copy("odds") for copy in copies) and len(copies[0].game.plays) > 60)
    assert wording.ASKS_THE_COACH(who="Ben").is_in(copies[2].heard)
    assert [peer.faults for copy in copies for peer in copy.meeting.peers] == [0] * 4


def test_a_guest_refuses_dice_that_the_host_has_picked(wire, monkeypatch):
    ann, ben = wire.copy("Ann"), wire.copy("Ben")
    (code,) = wire.invite(ann, 1)
    open_table = ann.meeting.shelf.open
    monkeypatch.setattr(ann.meeting.shelf, "open", lambda _id, plan: open_table("7", plan))
    ben(f"join {code}")
    assert wording.MISBEHAVIOR.is_in(ben.news())
    assert not ben.meeting
    assert not ann.talk.open_games.sitting


@pytest.mark.soak
def test_a_mangled_state_is_refused_whole_or_else_taken(wire, pair):
    ann, ben = pair
    wire.play(lambda: len(ann.game.plays) > 9 and ann.is_to_act)
    table = table_of(ann)._replace(chat=frozenset([Chat(1, ANN, "Hi")]))
    sound, random, (peer,) = encode(State(ANN, BEN, table)), Random(1), ben.meeting.peers
    pieces = [b"", b"9" * 5000, "²".encode(), "٣".encode(), *(bytes([b]) for b in b'0159-,= "e')]
    refused = 0
    for _ in range(1500):
        at = random.randrange(len(sound))
        data = sound[:at] + random.choice(pieces) + sound[at + random.randrange(3) :]
        before, peer.faults = state_of(ben), 0
        ann.ends[0].send(data)
        ben.ends[0].deliver()
        refused += peer.faults
        assert not peer.faults or state_of(ben) == before, data
    assert refused > 900

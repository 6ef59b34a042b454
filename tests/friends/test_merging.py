"""Properties of the pure merge, with no network, storage or conversation."""

from dataclasses import dataclass
from random import Random

import pytest

from ludo_access.friends import checks
from ludo_access.friends.games import replayed, shared_game
from ludo_access.friends.messages import NO_GAME, State, decode, encode
from ludo_access.friends.tables import KEPT_MESSAGES, Chat, Member, SharedGame, SharedTable, merge
from ludo_access.game.table import QUICK_TABLE, Seat, Table


def new_table(players):
    start = Table((Seat(),) * players, 2, QUICK_TABLE.rules).opening()
    members = tuple(Member("", seat > 0, str(seat + 1), f"P{seat}") for seat in range(players))
    return SharedTable("7", str(start), True, 0, members, 0)


@dataclass
class Copy:
    seat: int
    table: SharedTable

    def __post_init__(self):
        self.backup, self.told = self.table, []

    def play(self, random):
        """Play a roll if it is this seat's. The host begins games, and may stand in for anyone."""
        shared = self.table.playing
        if not shared and self.seat == 0:
            self.table = self.table.with_game(SharedGame(self.table.games_begun), is_over=False)
        if not shared:
            return
        game = replayed(self.table, shared)
        if game.position.seat != self.seat:
            if self.seat != 0 or random.random() < 0.7:
                return
            game.take_over(game.position.seat, "easy")
        game.roll()
        if game.pending_roll:
            game.choose(random.choice(game.pending_moves))
        self.table = self.table.with_game(shared_game(game, shared.number), game.is_over)

    def receive(self, state):
        checks.check_state(state)
        self.table = checks.merged(self.table, state, may_restore=True, given_up=NO_GAME)
        new = [m for m in self.table.chat if self.seat not in m.heard_by | {m.seat}]
        self.told += [message.text for message in new]
        self.table = self.table.with_chat(m._replace(heard_by=frozenset([self.seat])) for m in new)


def settle(copies):
    host, *guests = copies
    for guest in guests * 4:
        host.receive(State(guest.seat, 0, guest.table))
        guest.receive(State(0, guest.seat, host.table))


@pytest.mark.parametrize("seed", range(6))
def test_copies_converge_though_states_are_lost_doubled_late_and_out_of_order(seed):
    random = Random(seed)
    copies = [Copy(seat, new_table(2 + seed % 3)) for seat in range(2 + seed % 3)]
    on_the_way, written, ever_finished = [], [], set()
    for step in range(4000):
        copy, chance = random.choice(copies), random.random()
        finished = copy.table.finished
        if chance < 0.3:
            for each in copies:
                each.play(random)
        elif chance < 0.305:
            written.append(Chat(step, copy.seat, f"message {step}"))
            copy.table = copy.table.with_chat(written[-1:])
        elif chance < 0.62:
            receiver = 0 if copy.seat else random.choice(copies[1:]).seat
            on_the_way.append(encode(State(copy.seat, receiver, copy.table)))
        elif chance < 0.994:
            if not on_the_way:
                continue
            data = on_the_way.pop(random.randrange(len(on_the_way)))
            on_the_way += [data] * (random.random() < 0.2)
            if random.random() < 0.8:
                copies[decode(data).receiver].receive(decode(data))
        elif chance < 0.998:
            copy.backup = copy.table
        else:
            settle(copies)  # What no other copy has ever had cannot come back.
            on_the_way.clear()  # Nor does a connection outlast its program.
            copy.table, finished = copy.backup, frozenset()
            settle(copies)
        assert finished <= copy.table.finished
        ever_finished |= copy.table.finished
    settle(copies)
    assert len({copy.table for copy in copies}) == 1
    assert copies[0].table.finished == ever_finished != set()
    for copy in copies:
        assert sorted(copy.told) == sorted(m.text for m in written if m.seat != copy.seat)


@pytest.mark.parametrize(
    ("hosts", "guests", "stands"),
    [("61", "61 32", "61 32"), ("61 32", "61", "61 32"), ("61 31c", "61 32 41", "61 31c")],
)
def test_the_longer_record_wins_and_at_a_fork_the_hosts(hosts, guests, stands):
    one, other = (new_table(2).with_game(SharedGame(0, (), r), False) for r in (hosts, guests))
    assert merge(one, other).playing.record == stands


def test_only_the_latest_messages_of_each_member_are_kept():
    flood = [Chat(at, 1, "hey") for at in range(1, 2 * KEPT_MESSAGES)]
    table = new_table(2).with_chat([Chat(0, 0, "first"), *flood])
    assert table.chat == {Chat(0, 0, "first"), *flood[-KEPT_MESSAGES:]}

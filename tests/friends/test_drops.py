"""Nothing is lost when the link is cut, a copy is killed or the server starts again."""

import re
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from tests.friends.copies import SHORT_TIMERS, introduce, play, play_on, play_out
from tests.support import wording
from tests.support.program import eventually
from tests.support.relay import Network, Relay

pytestmark = pytest.mark.soak
MISHAPS = 30
LOST = wording.CONNECTION_LOST.pattern


@pytest.fixture
def relay(tmp_path):
    """Servers that no other test uses, so they can be started again."""
    with Relay(tmp_path / "relay") as servers:
        yield servers


def test_no_roll_is_lost_doubled_or_changed_by_any_mishap(copies, relay):
    random = Random(1)
    network = copies.enter_context(Network(relay, delay=0.005))
    pair = [copies.new(name, network.environment, **SHORT_TIMERS) for name in ("ann", "ben")]
    asking = [("invite", "Ben"), ("join", "Ann")]
    introduce(*pair, "--players", 4, "--level", "easy")
    pair[1].hears(wording.IS_HERE(who="Ann").pattern + "(?s:.*)" + wording.YOU_FACE_RIVALS.pattern)
    stored = []
    for number in range(MISHAPS):
        play(pair, lambda: any(copy.answer() for copy in pair))
        time.sleep(random.uniform(0, 0.04))
        mishap = random.choice(["cut", "mailbox", "transit", "kill", "kill", "kill while waiting"])
        side = random.randrange(2)
        began = time.monotonic()
        if mishap == "cut":
            network.cut()
        elif mishap in ("mailbox", "transit"):
            getattr(relay, mishap).restart()
        elif mishap == "kill":
            pair[side].start(*asking[side])
        else:
            pair[1 - side].kill()
            pair[side].start(*asking[side]).hears(wording.WAITING_FOR.pattern)
            time.sleep(random.uniform(0.1, 0.6))
            for each in random.sample(range(2), 2):
                pair[each].start(*asking[each])
        stored += [copy.plays for copy in pair]
        play_on(pair)
        print(number, mishap, side, f"{time.monotonic() - began:.1f} s", flush=True)
    plays = play_out(*pair)
    assert [plays[: len(then)] for then in stored] == stored
    for copy in pair:
        assert copy.query("SELECT practice FROM games") == [(0,)]
        assert copy.query("SELECT count(*) FROM results WHERE is_main") == [(1,)]


def test_a_friend_who_is_killed_is_missed_without_waiting_for_a_ping(copies):
    """Chance decides which side leads a Dilation, and each notices a break in its own way."""
    for number in range(6):
        timers = SHORT_TIMERS | {"PING_SECONDS": 1000.0}
        host, guest = (copies.new(f"{name}{number}", **timers) for name in ("ann", "ben"))
        introduce(host, guest)
        guest.hears(wording.YOU_FACE_RIVALS.pattern)
        guest.kill()
        host.hears(LOST, seconds=20)
        host.kill()


def test_friends_meet_although_a_dead_claim_says_nothing(copies, relay):
    """The first to come sees nothing wrong, and the second is turned away as the third."""
    pair = ann, ben = copies.new("ann"), copies.new("ben")
    introduce(ann, ben)
    ben.hears(wording.YOU_FACE_RIVALS.pattern)
    ben.kill()

    def forget_messages():
        with closing(sqlite3.connect(relay.mailbox.folder / "relay.sqlite")) as db, db:
            db.execute("DELETE FROM messages")

    for _ in range(2):  # The second start kills the first, as if just before its first message.
        ann.kill()
        forget_messages()
        ann.start("invite", "Ben")
        assert eventually(relay.messages_by_side, 60)
    ben.start("invite", "Ann")
    play_on(pair)


def test_with_the_real_timers_a_game_outlasts_a_stall_and_a_kill_on_each_side(copies, relay):
    network = copies.enter_context(Network(relay))
    pair = host, guest = [copies.new(name, network.environment) for name in ("ann", "ben")]
    introduce(host, guest)
    guest.hears(wording.YOU_FACE_RIVALS.pattern)
    play_on(pair, 4)

    network.stall()
    assert eventually(lambda: host.is_asked or guest.is_asked)
    speaker, listener = pair if host.is_asked else pair[::-1]
    speaker.type("say Are you there?")
    host.hears(LOST)
    guest.hears(LOST)
    network.resume()
    play_on(pair, 4)
    assert listener.text.count("Are you there?") == 1

    host.start("invite", "Ben")
    play_on(pair)
    guest.start("join", "Ann").hears(wording.WAITING_FOR.pattern)
    play_out(*pair)


def test_a_game_is_played_with_two_seconds_of_delay_each_way(copies, relay):
    network = copies.enter_context(Network(relay, delay=2))
    pair = host, guest = [copies.new(name, network.environment) for name in ("ann", "ben")]
    (code,) = host.start("invite", "--names", "Ann", "--quick").codes()
    guest.start("join", code, "--names", "Ben").hears(wording.YOU_FACE_RIVALS.pattern, 120)
    play_on(pair, 3)
    host.start("invite", "Ben")
    guest.start("join", "Ann").hears(wording.YOU_FACE_RIVALS.pattern, 150)
    play_on(pair, 3)
    assert not re.search(f"{LOST}|{wording.SERVER_LOST.pattern}", host.text + guest.text)
    for proxy in network.proxies:
        proxy.delay = 0  # The rest at that pace would take ten minutes.
    play_out(*pair)

"""Nothing is lost when the link is cut, a copy is killed or the server starts again."""

import time
from random import Random

import pytest

from tests.friends.copies import SHORT_TIMERS, introduce, play, play_on, play_out
from tests.support.relay import Proxy

pytestmark = pytest.mark.soak
MISHAPS = 50
LOST = "The connection with .* is lost"


def test_no_roll_is_lost_doubled_or_changed_by_any_mishap(copies, relay):
    random = Random(1)
    proxies = [copies.enter_context(Proxy(relay.port, delay=0.005)) for _ in range(2)]
    pair = [copies.new(str(n), proxy.url, **SHORT_TIMERS) for n, proxy in enumerate(proxies)]
    asking = [("invite", "Ben"), ("join", "Ann")]
    introduce(*pair, "--players", 4, "--level", "easy")
    pair[1].hears("Ann is here(?s:.*)You are")
    stored = []
    for number in range(MISHAPS):
        play(pair, lambda: any(copy.answer() for copy in pair))
        time.sleep(random.uniform(0, 0.04))
        mishap = random.choice(["cut", "cut", "server", "kill", "kill", "kill while waiting"])
        side = random.randrange(2)
        began = time.monotonic()
        if mishap == "cut":
            proxies[side].cut()
        elif mishap == "server":
            relay.restart()
        elif mishap == "kill":
            pair[side].start(*asking[side])
        else:
            pair[1 - side].kill()
            pair[side].start(*asking[side]).hears("Waiting for")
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


def test_with_the_real_timers_a_drop_is_told_and_play_goes_on_in_time(copies, relay):
    proxy = copies.enter_context(Proxy(relay.port))
    pair = host, guest = copies.new("ann"), copies.new("ben", proxy.url)
    introduce(host, guest)
    guest.hears("You are")
    play_on(pair, 4)

    proxy.stall()
    began = time.monotonic()
    host.hears(LOST)
    guest.hears(LOST)
    told_after = time.monotonic() - began
    proxy.cut()
    play_on(pair, 4)

    began = time.monotonic()
    host.start("invite", "Ben")
    play_on(pair)
    resumed_after = time.monotonic() - began

    guest.start("join", "Ann").hears("Waiting for")
    time.sleep(2)  # Its claim is made, and is left dead.
    began = time.monotonic()
    guest.start("join", "Ann")
    play_on(pair)
    resumed_again_after = time.monotonic() - began

    print(f"{told_after=:.1f} {resumed_after=:.1f} {resumed_again_after=:.1f}")
    assert told_after < 45
    assert max(resumed_after, resumed_again_after) < 30

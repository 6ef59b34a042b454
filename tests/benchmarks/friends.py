"""Play with friends through a server on this machine: delay, traffic and idle CPU. Linux only."""

import os
import statistics
import tempfile
import time
from pathlib import Path
from queue import SimpleQueue

from ludo_access.friends import codes
from ludo_access.friends.events import Connected, Received
from ludo_access.friends.link import PING_SECONDS, Link
from ludo_access.friends.messages import Ping, encode
from tests.friends.copies import Copies, introduce, play
from tests.support.program import eventually
from tests.support.relay import Proxy, Relay

SAMPLES = 100
PAUSE_SECONDS = 0.05
IDLE_SECONDS = 20
SECONDS_A_ROLL = 5  # At a person's pace.
ENCRYPTION_BYTES = 40


def next_of(kind, events):
    while not isinstance(event := events.get(timeout=30), kind):
        pass
    return event


def bare_messages(relay):
    code, queues = codes.new_code(), [SimpleQueue(), SimpleQueue()]
    links = [Link(relay.url, each.put, code, "", each is queues[0]) for each in queues]
    sender, _reader = (next_of(Connected, each) for each in queues)
    for _ in range(SAMPLES):
        time.sleep(PAUSE_SECONDS)
        began = time.monotonic()
        sender.send(Ping())
        yield next_of(Received, queues[1]).at - began
    for link in links:
        link.close()


def keys_to_the_friend(pair):
    """From a line that makes a play to the first line of it in the friend's output."""
    samples = 0
    while samples < SAMPLES:
        eventually(lambda: any(copy.is_asked for copy in pair))
        time.sleep(PAUSE_SECONDS)
        mover, friend = pair if pair[0].is_asked else pair[::-1]
        plays, heard, began = len(mover.plays), len(friend.lines), time.monotonic()
        mover.answer()
        eventually(lambda: any(copy.is_asked for copy in pair))
        if len(mover.plays) > plays:
            eventually(lambda friend=friend, heard=heard: len(friend.lines) > heard)
            samples += 1
            yield friend.heard_at[heard] - began


def cpu_seconds(copy):
    user, system = Path(f"/proc/{copy.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def tell_delay(what, samples):
    ms = [1000 * each for each in samples]
    slow = statistics.quantiles(ms, n=20)[-1]
    print(f"{what}: median {statistics.median(ms):.0f} ms, 95th percentile {slow:.0f} ms")


def delay_and_cpu(folder):
    with Relay(folder / "relay") as relay, Copies(folder, relay.url) as copies:
        tell_delay("A bare message", bare_messages(relay))
        pair = copies.new("ann"), copies.new("ben")
        introduce(*pair)
        tell_delay("From a key to the friend", keys_to_the_friend(pair))
        lonely = copies.new("cy").start("invite")
        lonely.codes()
        waiting = {"the host": pair[0], "the guest": pair[1], "an open invitation": lonely}
        time.sleep(1)
        before = {name: cpu_seconds(copy) for name, copy in waiting.items()}
        time.sleep(IDLE_SECONDS)
        for name, copy in waiting.items():
            print(f"CPU of {name}: {cpu_seconds(copy) - before[name]:.2f} s in {IDLE_SECONDS} s")


def traffic(folder, count):
    """The server forgets a closed mailbox, so the last move and the goodbyes may go uncounted."""
    with (
        Relay(folder / "relay") as relay,
        Proxy(relay.port) as proxy,
        Copies(folder, proxy.url) as copies,
    ):
        table = [copies.new(str(number)) for number in range(count)]
        table[0].start("invite", "--friends", count - 1)
        for guest, code in zip(table[1:], table[0].codes(count - 1), strict=True):
            guest.start("join", code)
        stored = []

        def is_over():
            nonlocal stored
            if any(copy.is_asked for copy in table):
                stored = max(stored, relay.stored_messages(), key=len)
            return all(copy.process.poll() is not None for copy in table)

        play(table, is_over, seconds=600)
        rolls = len(table[0].plays)
    pings = 2 * (count - 1) * rolls * SECONDS_A_ROLL // PING_SECONDS
    ping_bytes = pings * (len(encode(Ping())) + ENCRYPTION_BYTES)
    print(
        f"{count} copies, {rolls} rolls: {len(stored)} messages and "
        f"{sum(map(len, stored)) / 1000:.0f} kB in the server's database, "
        f"{proxy.bytes_passed / 1000:.0f} kB through the proxy both ways. At {SECONDS_A_ROLL} s "
        f"a roll, pings add at most {pings} messages and {ping_bytes / 1000:.0f} kB to the first."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        delay_and_cpu(Path(temporary, "delay"))
        for copies_in_game in 2, 4:
            traffic(Path(temporary, str(copies_in_game)), copies_in_game)

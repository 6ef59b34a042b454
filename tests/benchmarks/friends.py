"""Play with friends through servers on this machine: delay, traffic, drops and CPU. Linux only."""

import os
import statistics
import tempfile
import time
from pathlib import Path
from queue import SimpleQueue
from threading import Event

import pytest

from ludo_access.dialog.inputs import Press
from ludo_access.friends.events import Connected, Received
from ludo_access.friends.games import replayed, shared_game
from ludo_access.friends.link import Link
from ludo_access.friends.messages import Holding
from ludo_access.friends.servers import Servers
from ludo_access.friends.tables import SharedGame
from ludo_access.storage import games, tables
from ludo_access.storage.database import Database
from ludo_access.storage.paths import FILE_NAME
from tests.friends.copies import Copies, introduce, play_on, play_out
from tests.friends.table_talk import score
from tests.friends.wire import Wire
from tests.support.program import eventually
from tests.support.relay import Network, Relay
from tests.support.talk import Talk

SAMPLES = 100
PAUSE_SECONDS = 0.1
IDLE_SECONDS = 30
MEETINGS = 9
LONG_HISTORY = 1000


def next_of(kind, events):
    while not isinstance(event := events.get(timeout=30), kind):
        pass
    return event


def bare_messages(relay):
    servers, queues = Servers(*relay.environment.values()), [SimpleQueue(), SimpleQueue()]
    links = [Link(servers, each.put, "", "secret") for each in queues]
    sender, _reader = (next_of(Connected, each) for each in queues)
    for _ in range(SAMPLES):
        time.sleep(PAUSE_SECONDS)
        began = time.monotonic()
        sender.send(Holding((), True))
        yield next_of(Received, queues[1]).at - began
    for link in links:
        link.close()()


def keys_to_the_friend(pair):
    """From a line that makes a play to the first line of it in the friend's output."""
    samples = 0
    while samples < SAMPLES:
        eventually(lambda: any(copy.is_asked for copy in pair))
        time.sleep(PAUSE_SECONDS)
        mover, friend = pair if pair[0].is_asked else pair[::-1]
        plays, heard, began = len(mover.plays), len(friend.lines), time.monotonic()
        mover.answer()
        time.sleep(PAUSE_SECONDS)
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


def delay_traffic_and_cpu(relay, copies):
    tell_delay("A bare message", bare_messages(relay))
    pair = copies.new("ann"), copies.new("ben")
    introduce(*pair)
    tell_delay("From a key to the friend", keys_to_the_friend(pair))
    print("Mailbox messages of each copy:", *relay.messages_by_side().values())
    lonely = copies.new("cy").start("invite")
    lonely.codes()
    waiting = {"the host": pair[0], "the guest": pair[1], "an open invitation": lonely}
    time.sleep(1)
    before = {name: cpu_seconds(copy) for name, copy in waiting.items()}
    sent = sum(relay.messages_by_side().values())
    time.sleep(IDLE_SECONDS)
    for name, copy in waiting.items():
        print(f"CPU of {name}: {cpu_seconds(copy) - before[name]:.2f} s in {IDLE_SECONDS} s")
    print("Mailbox messages meanwhile:", sum(relay.messages_by_side().values()) - sent)


def drops(relay, copies):
    network = copies.enter_context(Network(relay))
    pair = host, guest = [copies.new(name, network.environment) for name in ("di", "ed")]
    introduce(*pair)
    guest.hears("You are")
    began = time.monotonic()
    network.stall()
    for copy in pair:
        copy.hears("is lost")
    print(f"A stall is told on both sides after {time.monotonic() - began:.1f} s")
    network.resume()

    def tell_resumption(what, *starts):
        play_on(pair)
        for copy, friend in starts[:-1]:
            copy.start("invite", friend).hears("Waiting for")
            time.sleep(2)  # Its claim is made, and may be left dead.
        began = time.monotonic()
        starts[-1][0].start("invite", starts[-1][1]).hears("You are")
        print(f"Play goes on {time.monotonic() - began:.1f} s after {what}")

    tell_resumption("the host is killed and started", (host, "Ben"))
    tell_resumption("the guest is killed and started", (guest, "Ann"))
    tell_resumption("the guest is killed again while it waits", (guest, "Ann"), (guest, "Ann"))


def add_finished_games(homes, count):
    databases = [Database(home / FILE_NAME, durable=False) for home in homes]
    kept = [tables.load(database)[0] for database in databases]
    for number in range(1, count):
        game = replayed(kept[0].shared, SharedGame(number))
        while not game.is_over:
            game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
        for database, table in zip(databases, kept, strict=True):
            own = replayed(table.shared, shared_game(game, number), table.seats)
            games.save(database, games.SavedGame(own))
    for database, table in zip(databases, kept, strict=True):
        tables.save(database, table._replace(shared=table.shared._replace(games_begun=count)))


def seconds_to_meet(homes, patch):
    """From Play with on both sides to the game on both, with the network code loaded already."""
    talks, woken = [], Event()
    for home in homes:
        patch.setenv("LUDO_ACCESS_HOME", str(home))
        talks.append(Talk())
        talks[-1].conversation.call_on_news(woken.set)
    began = time.monotonic()
    for talk, friend in zip(talks, ("Ben", "Ann"), strict=True):
        talk(f"invite {friend}")
    while not all(talk.open_games.sitting for talk in talks):
        woken.wait()
        woken.clear()
        for talk in talks:
            talk(Press.WAKE)
    seconds = time.monotonic() - began
    for talk in talks:
        talk.open_games.close_meeting()
    return seconds


def history(relay, copies, patch):
    homes, launches = {}, {}
    for count in 1, LONG_HISTORY:
        launches[count] = pair = copies.new(f"ann {count}"), copies.new(f"ben {count}")
        introduce(*pair, "--quick")
        play_out(*pair)
        homes[count] = [copy.home for copy in pair]
        add_finished_games(homes[count], count)

    def launched(count):
        began = time.monotonic()
        for copy, friend in zip(launches[count], ("Ben", "Ann"), strict=True):
            copy.start("invite", friend)
        for copy in launches[count]:
            copy.hears("You are")
        seconds = time.monotonic() - began
        for copy in launches[count]:
            copy.kill()
        return seconds

    for name, value in relay.environment.items():
        patch.setenv(name, value)
    ways = {"from launch": launched, "in the game": lambda n: seconds_to_meet(homes[n], patch)}
    for way, timed in ways.items():
        rounds = [[timed(count) for count in homes] for _ in range(MEETINGS)]
        new, old = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"Meeting {way}: {new:.2f} s, and {old / new:.2f} times that with {LONG_HISTORY} games"
        )


def talk_at_the_table(folder, patch):
    for language in "en", "es", "ja":
        (folder / language).mkdir()
        found = score(Wire(folder / language, patch), language)
        print(
            f"{language}: {found.messages - len(found.lost)} of {found.messages} messages arrive, "
            f"{len(found.changed)} change something, and {found.requests - len(found.missed)} of "
            f"{found.requests} requests are understood"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, pytest.MonkeyPatch.context() as patch:
        folder = Path(temporary)
        with Relay(folder / "relay") as relay, Copies(folder, relay.environment) as copies:
            delay_traffic_and_cpu(relay, copies)
            drops(relay, copies)
            history(relay, copies, patch)
        talk_at_the_table(folder, patch)

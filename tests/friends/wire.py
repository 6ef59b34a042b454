"""Whole copies of the game in this process, whose links are a wire that the test controls.

Only the link is replaced, so that a test can say exactly what is delayed or lost.
"""

import re
import shutil
from collections import deque
from itertools import count

from ludo_access.dialog.inputs import MovePiece, Press
from ludo_access.dialog.reply import Awaits
from ludo_access.friends import codes
from ludo_access.friends.events import Connected, Dropped, Invited, Received
from ludo_access.friends.messages import encode
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seat, Table
from ludo_access.storage import tables
from tests.support.talk import Talk

CODE = r"\d{3} \d{3} \d{3}"


class End:
    """One end of a link."""

    def __init__(self, wire, _servers, report, code, secret, is_patient):
        self.wire, self.copy, self.report, self.secret = wire, wire.acting, report, secret
        self.other, self.inbox, self.code = None, deque(), code
        if not code and not secret:
            self.code = codes.invitation(next(wire.numbers), 7)
            report(Invited(self.code))
        wire.ends.append(self)

    def send(self, message):
        if self.other:
            self.other.inbox.append(message if isinstance(message, bytes) else encode(message))

    def close(self):
        self.wire.ends.remove(self)
        if self.other:
            self.other.inbox.append(Dropped(said_goodbye=True))
            self.other.other = None
        return lambda: None

    def cut(self):
        """Lose whatever is on its way, in both directions."""
        for end in [self, self.other] if self.other else []:
            end.other, end.inbox = None, deque([Dropped(said_goodbye=False)])

    def deliver(self):
        item = self.inbox.popleft()
        self.wire.clock += self.wire.seconds_a_message
        self.report(item if isinstance(item, Dropped) else Received(item, self.wire.clock))
        self.copy(Press.WAKE)


class Copy:
    """One person's data folder, and the run of the game in it."""

    def __init__(self, wire, name, language="en"):
        self.wire, self.name, self.language = wire, name, language
        self.home, self.talk, self.heard, self.is_stalled = (
            wire.folder / f"{name}.",
            None,
            "",
            False,
        )
        self.launch()

    def launch(self):
        self.kill()
        self.wire.monkeypatch.setenv("LUDO_ACCESS_HOME", str(self.home))
        self.talk = Talk(names=[self.name] if self.name else [], has_keys=True)
        self.talk.settings.for_this_run(language=self.language)
        return self

    def kill(self):
        for end in self.ends:
            end.cut()
            self.wire.ends.remove(end)
        if self.talk:
            self.database.end_renewals()

    def __call__(self, *inputs):
        told = ""
        for given in inputs:
            self.wire.acting = self
            told = self.talk(given)
            self.heard += f"{told}\n" if told else ""
        return told

    def pick(self, *labels):
        self.wire.acting = self
        told = self.talk.pick(*labels)
        self.heard += f"{told}\n"
        return told

    def news(self):
        """All that it has been told since the last time, once the wire is quiet."""
        self.wire.settle()
        heard, self.heard = self.heard, ""
        return heard

    def act(self):
        """Roll or move, if that is asked for."""
        if self.talk.reply.awaits == Awaits.CHOICE:
            self(MovePiece(self.game.pending_moves[-1].piece))
        else:
            self(Press.ROLL)

    def back_up(self):
        self.backup = self.database.path.read_bytes()

    def restore(self):
        self.kill()
        shutil.rmtree(self.home)
        self.home.mkdir()
        self.database.path.write_bytes(self.backup)
        return self.launch()

    def query(self, sql):
        return [tuple(row) for row in self.database.read(lambda db: db.execute(sql).fetchall())]

    @property
    def ends(self):
        return [end for end in self.wire.ends if end.copy is self]

    @property
    def database(self):
        return self.talk.open_games.services.database

    @property
    def game(self):
        return self.talk.game

    @property
    def meeting(self):
        return self.talk.open_games.meeting

    @property
    def is_to_act(self):
        is_asked = self.talk.reply.awaits in (Awaits.ROLL, Awaits.CHOICE)
        return is_asked and self.talk.open_games.sitting is not None

    @property
    def tables(self):
        """The shared tables, as they are stored."""
        return {each.shared.id: each.shared for each in tables.load(self.database)}

    @property
    def results(self):
        """How each seat did in each counted game, and whether it counts for a person."""
        return self.query(
            """SELECT seed, record, seat, place, person NOT NULL
            FROM results JOIN games ON game = number ORDER BY 1, 2, 3"""
        )

    @property
    def people(self):
        """Each named person's games played."""
        return dict(
            self.query(
                """SELECT name, count(game) FROM people LEFT JOIN results ON person = people.id
                WHERE name != '' GROUP BY 1"""
            )
        )


class Wire:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.ends, self.copies, self.numbers, self.acting = [], [], count(1), None
        self.clock, self.seconds_a_message = 0, 1
        monkeypatch.setattr(
            "ludo_access.playing.meeting.peers.Link",
            lambda *given, **named: End(self, *given, **named),
        )
        monkeypatch.setattr("ludo_access.playing.meeting.chat._MOST_SAID", 1000)
        monkeypatch.setattr("ludo_access.playing.meeting.roster._MOST_REQUESTS", 1000)

    def copy(self, name, **options):
        self.copies.append(Copy(self, name, **options))
        return self.copies[-1]

    def invite(self, host, guests, pieces=2, computers=()):
        """Open a table for so many guests, and return its codes."""
        from ludo_access.dialog.commands.friends import invite_to

        seats = Seat(name=host.name), *[Seat(is_remote=True)] * guests, *map(Seat, computers)
        self.acting = host
        plan = Game.at(Table(seats, pieces, QUICK_TABLE.rules))
        invite_to(plan, host.talk.conversation._context())
        return re.findall(CODE, host(Press.WAKE))

    def table(self, host, *guests, **options):
        for guest, code in zip(guests, self.invite(host, len(guests), **options), strict=True):
            guest(f"join {code}")
            self.settle()
        for copy in host, *guests:
            assert copy.talk.open_games.sitting, copy.heard
            copy.heard = ""

    def connect(self):
        """Join the ends that look for each other."""
        waiting = {}
        for end in self.ends:
            if end.other or end.inbox or end.copy.is_stalled:
                continue
            if not (other := waiting.pop(end.secret or end.code, None)):
                waiting[end.secret or end.code] = end
                continue
            end.other, other.other, session = other, end, str(next(self.numbers))
            secret = end.secret or f"secret {end.code}"
            for each in end, other:
                each.secret = secret
                each.report(Connected(secret, session, each.send))
            for each in end, other:
                each.copy(Press.WAKE)

    @property
    def ready(self):
        """The ends at which something can arrive."""
        flowing = (e for e in self.ends if not (e.other and e.other.copy.is_stalled))
        return [end for end in flowing if end.inbox and not end.copy.is_stalled]

    def settle(self):
        for _ in range(20_000):
            self.connect()
            if not self.ready:
                return
            self.ready[0].deliver()
        raise AssertionError("The copies never stop sending.")

    def play(self, until=lambda: False):
        """Play until that holds, or until nobody is to act."""
        self.settle()
        while not until() and (player := next((c for c in self.copies if c.is_to_act), None)):
            player.act()
            self.settle()

    def play_again(self, *copies):
        for copy in copies:
            copy("rematch")
        self.settle()

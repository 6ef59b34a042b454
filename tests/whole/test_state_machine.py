"""Two windows share one data file, and take keys, typed lines and relaunches in any order.

After every input, the stats must equal a recount that the test keeps from the games it has seen.
"""

import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from ludo_access.audio.client import Audio
from ludo_access.cli.first_game import open_game
from ludo_access.cli.launch import parse
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.inputs import Jump, MovePiece, PickItem, Press, Typed
from ludo_access.dialog.reply import Awaits
from ludo_access.engine.rules import STANDARD
from ludo_access.language import using_language
from ludo_access.playing.open_games import OpenGames
from ludo_access.playing.services import Services
from ludo_access.settings.values import Settings
from ludo_access.storage import stats
from ludo_access.storage.database import Database
from tests.support import wording
from tests.support.talk import set_daily_date

TINY = "easy-finish running-start"
NEW_TABLES = [
    f"new Ann easy pieces 1 {TINY}",
    f"new Ann Ben pieces 1 {TINY}",
    f"new Ben Ann puppy pieces 2 {TINY}",
    f"new 2 2 pieces 1 {TINY}",
    "new quick",
    "new 2 1 easy standard",
    "daily",
    "daily yesterday",
    "ladder",
    "rematch",
]
COMMANDS = [
    *("yes", "no", "", "cancel", "roll", "1", "2", "Cy", "undo", "resign", "quit", "menu"),
    *("resume", "resume 1", "resume 2", "continue", "retry", "review", "hint", "stats", "games"),
    *("puzzle", "tutorial", "away Ann", "away Ben", "rejoin", "ladder Ann", "new", "invite"),
    *("rename Ann to Cy", "rename Cy to Ann", "rename Ben", "set tutor on", "set autoroll on"),
    *("set scan 2000", "set scan off", "set level easy", "Back to your earlier game"),
]
# Each opens a question or an offer that Yes would act on.
ABOUT_THE_GAME = ["resign", "resing", "take that back please", "rol", "Undo my last choice"]
ASKING = [*ABOUT_THE_GAME, "stats reset", "remove Ann", "remove Ben", "something short please"]
KEYS = [
    *(key for key in Press if key not in (Press.HANG_UP, Press.QUIT)),
    *map(PickItem, range(1, 11)),
    *map(MovePiece, (1, 2, 5)),
    *map(Jump, "mny"),
]
LAUNCHES = [[], [], ["--quick"], ["--players", "2", "--pieces", "1", "--names", "Ann"]]
# What may happen at a prompt before it is dismissed: its list is opened, or typing begins there.
GLANCES = [[Press.NEXT_ITEM, Press.CLOSE_MENU], [Press.NEXT_ITEM], []]
AGREEMENTS = ["yes", ""]  # Tried apart, since one may clear away what the other would act on.
LONGEST_GAME = 400  # Inputs.

windows = st.sampled_from([0, 1])


class SilentAudio(Audio):
    """It never starts a worker, and so has no voices."""

    def start(self):
        pass


class Window:
    """One run of the program, opened as a launch opens it."""

    def __init__(self, path, arguments=()):
        self.database = Database(path, durable=False)
        self.services = Services(self.database, Settings(self.database), has_keys=True)
        self.open_games = OpenGames(self.services)
        self.conversation = Conversation(self.open_games, SilentAudio(path.parent))
        _, command_line = parse(arguments)
        self.reply = self.conversation.open(partial(open_game, command_line))

    @property
    def session(self):
        return self.open_games.mode.session

    @property
    def progress(self):
        game = self.session.game
        return self.session.saved.uid, game.rolls, len(game.plays), game.resigned_by

    def has_said(self, message):
        with using_language(self.reply.language):
            return any(each.text == message.text for line in self.reply.lines for each in line)


class Ending(NamedTuple):
    category: str
    is_won: bool  # By the first seat at the keyboard.
    people: dict[int, bool]  # Whether each person who is credited with the game won it.

    @classmethod
    def of(cls, game):
        category = "variant"
        if sum(seat.is_person for seat in game.seats) > 1:
            category = "shared"
        elif game.start.rules == STANDARD and len(game.start.steps[0]) == 4:
            category = "standard"
        people = {}
        for index in game.local_seats:
            choices = [p for p in game.plays if p.before.seat == index and len(p.options) > 1]
            by_stand_in = [play for play in choices if play.level]
            if len(by_stand_in) <= max(4, len(choices) // 3):
                people.setdefault(game.seats[index].person, index in game.winners)
        return cls(category, game.local_seats[0] in game.winners, people)


class Recount:
    """What the stats should be, from the games as the windows have shown them."""

    def __init__(self):
        self.endings = []  # Since the stats were last cleared.
        self.ended = set()  # The uids of all games that have ever ended.
        self.rolls = {}  # By uid, while a game is no practice.

    def observe(self, saved):
        game = saved.game
        if game.practice or saved.uid in self.ended:
            return
        self.rolls[saved.uid] = max(len(game.rolls), self.rolls.get(saved.uid, 0))
        if game.is_over:
            self.ended.add(saved.uid)
            self.endings.append(Ending.of(game))

    def check(self, database):
        overall, played, won = stats.overall(database), Counter(), Counter()
        for total in overall.totals:
            played[total.category] += total.played
            won[total.category] += total.won
        assert played == Counter(each.category for each in self.endings)
        assert won == Counter(each.category for each in self.endings if each.is_won)

        standard = [each for each in self.endings if each.category == "standard"]
        runs = "".join("w" if each.is_won else " " for each in standard).split(" ")
        assert (overall.streak, overall.best_streak) == (len(runs[-1]), max(map(len, runs)))

        for person, own in stats.by_person(database).items():
            results = [each.people[person] for each in self.endings if person in each.people]
            assert own.record == (len(results), results.count(True)), own.name
        assert sum(map(sum, stats.face_counts(database).values())) == sum(self.rolls.values())


class TwoWindows(RuleBasedStateMachine):
    """`reached` counts the situations that a run must get into, if it is to prove anything."""

    def __init__(self, folder, monkeypatch, reached):
        super().__init__()
        self.path = Path(tempfile.mkdtemp(dir=folder), "ludo.sqlite3")
        self.monkeypatch, self.reached = monkeypatch, reached
        self.recount = Recount()
        self.counted, self.cleared = set(), set()  # Game numbers, as the results have had them.
        self.windows = []

    @initialize(seed=st.integers(0, 999), table=st.sampled_from(NEW_TABLES[:5]))
    def open_both(self, seed, table):
        seeds = count(1000 * seed)
        self.monkeypatch.setattr("ludo_access.game.game.random_seed", seeds.__next__)
        self.monkeypatch.setattr("ludo_access.cli.command_line.random_seed", seeds.__next__)
        self.windows.append(Window(self.path))
        self.send(0, table, "yes", "yes", Press.ROLL)
        self.windows.append(Window(self.path))

    def teardown(self):
        for window in self.windows:
            window.database.make_spare()  # It joins the thread that renews the spare.

    @rule(at=windows, line=st.sampled_from(COMMANDS))
    def type_a_line(self, at, line):
        self.send(at, line)

    @rule(at=windows, keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=5))
    def press_keys(self, at, keys):
        self.send(at, *keys)

    @rule(at=windows, items=st.lists(st.integers(1, 9), min_size=1, max_size=4))
    def walk_the_menu(self, at, items):
        self.send(at, *map(PickItem, items))

    @rule(at=windows, line=st.sampled_from(NEW_TABLES))
    def begin_a_game(self, at, line):
        self.send(at, line)

    @rule(at=windows, line=st.sampled_from(ASKING), answer=st.sampled_from(["yes", "no", ""]))
    def answer_a_prompt(self, at, line, answer):
        self.send(at, line, answer)

    @rule(at=windows, turns=st.sampled_from([1, 3, LONGEST_GAME]))
    def play(self, at, turns):
        for _ in range(turns):
            if not self.take_turn(at):
                break

    @rule(at=windows, arguments=st.sampled_from(LAUNCHES), is_killed=st.booleans())
    def relaunch(self, at, arguments=(), is_killed=False):
        if not is_killed:
            self.windows[at].conversation.reply_to(Press.HANG_UP)
        self.windows[at].database.make_spare()
        self.windows[at] = Window(self.path, arguments)
        self.reached["relaunches"] += 1
        self.check(self.windows[at])

    # In any one state most of the lines are refused, so the next two rules try them all.
    @rule(at=windows, glance=st.sampled_from(GLANCES))
    def escape_from_prompts(self, at, glance):
        for line, agreement in product(ASKING, AGREEMENTS):
            if self.opens_a_prompt(at, line):
                self.send(at, *glance)
                self.escape(at)
                self.reached["dismissals"] += 1
                self.check_nothing_changes(at, agreement)

    @rule(at=windows, agreement=st.sampled_from(AGREEMENTS))
    def play_on_under_prompts(self, at, agreement):
        for line in ASKING:
            if self.opens_a_prompt(at, line):
                before = self.windows[at].progress
                if self.take_turn(at) and self.windows[at].progress != before:
                    self.reached["prompts outlived"] += 1
                    self.check_nothing_changes(at, agreement)

    @rule(at=windows, line=st.sampled_from(ABOUT_THE_GAME), turns=st.sampled_from([1, 99]))
    def play_on_in_the_other_window(self, at, line, turns):
        """The question is asked of a game that has changed by the time of the answer."""
        self.relaunch(at)
        self.relaunch(1 - at)
        window, other = self.windows[at], self.windows[1 - at]
        self.send(at, line)
        before = other.progress
        self.play(1 - at, turns)
        if window.progress == before != other.progress:
            stored = self.stored()
            self.send(at, "yes", "yes")
            assert self.stored() == stored, "an answer acted on a game that had changed"

    @rule(at=windows, table=st.sampled_from(NEW_TABLES[:5]), answer=st.sampled_from(["yes", "no"]))
    def finish_a_game_that_both_have_open(self, at, table, answer):
        """The other window stores it again as it catches up, perhaps with its result cleared."""
        self.send(at, table)
        self.relaunch(1 - at)
        self.play(at, LONGEST_GAME)
        self.send(at, "stats reset", answer)
        self.take_turn(1 - at)

    def send(self, at, *inputs):
        """Give a window each input, and check the file after each. A string is a typed line."""
        for given in inputs:
            window = self.windows[at]
            window.reply = window.conversation.reply_to(
                Typed(given) if isinstance(given, str) else given
            )
            self.reached["inputs"] += 1
            if window.has_said(wording.PLAYED_ELSEWHERE):
                self.reached["conflicts"] += 1
            self.check(window)
            if window.reply.awaits == Awaits.NOTHING:
                self.relaunch(at)

    def opens_a_prompt(self, at, line):
        self.escape(at)
        self.send(at, line)
        return self.windows[at].reply.can_dismiss

    def take_turn(self, at):
        """Roll or move, and return whether there was a turn to take."""
        session = self.windows[at].session
        if session.awaits == Awaits.ROLL:
            self.send(at, Press.ROLL)
        elif session.awaits == Awaits.CHOICE:
            piece = self.windows[at].open_games.mode.guidance.piece
            self.send(at, MovePiece(piece or session.game.pending_moves[0].piece))
        else:
            return False
        return True

    def escape(self, at):
        for _ in range(10):  # More than any stack of prompts is deep.
            if self.windows[at].reply.can_dismiss:
                self.send(at, Press.DISMISS)
        assert not self.windows[at].reply.can_dismiss, "Escape does not lead back to the game"

    def query(self, sql):
        with closing(sqlite3.connect(self.path, timeout=60)) as db:
            return db.execute(sql).fetchall()

    def stored(self):
        """All that a Yes could change in the file."""
        games = self.query("SELECT uid, record, practice, seats FROM games ORDER BY number")
        return games, [self.query(f"SELECT * FROM {t}") for t in ("results", "people", "settings")]

    def check_nothing_changes(self, at, agreement):
        window = self.windows[at]
        before = self.stored(), window.progress
        self.send(at, agreement)
        assert (self.stored(), window.progress) == before, "a dismissed prompt acted"

    def check(self, window):
        """The invariants. They run after every input, since a rule may give many."""
        assert not window.database.queue.pending, "a write failed"
        if self.was_just_cleared(window):
            self.recount.endings.clear()
        ended = len(self.recount.ended)
        for session in window.open_games.sessions:
            if session.policy.is_stored:
                self.recount.observe(session.saved)
        self.reached["finished games"] += len(self.recount.ended) - ended

        numbers = [number for (number,) in self.query("SELECT game FROM results WHERE is_main")]
        self.cleared |= self.counted - set(numbers)
        self.counted |= set(numbers)
        assert len(numbers) == len(set(numbers) - self.cleared), "a game counted twice"
        self.recount.check(window.database)

    def was_just_cleared(self, window):
        """Enter repeats the last reply, so the words count only if the file agrees."""
        return window.has_said(wording.STATS_CLEARED) and not self.query("SELECT * FROM results")


@pytest.fixture
def run_machine(tmp_path, monkeypatch):
    def forbidden(*arguments, **_options):
        raise AssertionError(f"The run reached outside its process: {arguments}")

    monkeypatch.setattr("socket.socket.connect", forbidden)
    monkeypatch.setattr("ludo_access.audio.client.WorkerProcess", forbidden)
    monkeypatch.setattr("pyperclip.copy", lambda _text: None)
    # As if the extra for friends were not installed, so every invitation fails before it connects.
    monkeypatch.setattr("ludo_access.dialog.commands.friends.find_spec", lambda _name: None)
    set_daily_date(monkeypatch, "2026-12-25")

    def run(examples, steps):
        reached = Counter()
        run_state_machine_as_test(
            lambda: TwoWindows(tmp_path, monkeypatch, reached),
            settings=settings(
                max_examples=examples,
                stateful_step_count=steps,
                derandomize=True,
                database=None,
                deadline=None,
                phases=[Phase.generate],  # Shrinking would take minutes, and the steps are printed.
                suppress_health_check=list(HealthCheck),
            ),
        )
        print(dict(reached))
        return reached

    return run


@pytest.mark.parametrize(
    ("examples", "steps"), [(14, 25), pytest.param(60, 50, marks=pytest.mark.soak)]
)
def test_games_count_once_and_dismissed_prompts_never_act(run_machine, examples, steps):
    reached = run_machine(examples, steps)
    for situation in "finished games", "conflicts", "dismissals", "prompts outlived", "relaunches":
        assert reached[situation] >= 3, reached

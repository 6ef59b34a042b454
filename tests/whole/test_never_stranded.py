"""Slow hands are never stranded: not deep in the menu, not by a setting, not for want of a key."""

import re
from itertools import cycle
from random import Random

import pytest

from ludo_access import Position
from ludo_access.audio.voices import Voice
from ludo_access.console.keyboard import ENTER, Key
from ludo_access.console.terminal import Terminal
from ludo_access.dialog.greeting import greeting
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import as_text, cells
from ludo_access.storage.paths import data_file
from ludo_access.storage.settings import peek_at_settings
from tests.dialog.test_greeting import FOUR_MOVES
from tests.dialog.test_menu import context_of
from tests.support import wording
from tests.support.talk import Talk
from tests.whole.test_two_keys import Watcher

DOWN_ENTER = Press.NEXT_ITEM, Press.CHOOSE
VOICES = [Voice("a", "Ada", "en"), Voice("b", "Bo", "en"), Voice("c", "Cruz", "es")]
OTHER_KEYS = re.compile(r"Down|Enter\b|Tab\b|F\d|[Ff]lecha|Intro\b|矢印|エンター|タブ")


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr("ludo_access.audio.client.Audio.start", lambda _: None)
    monkeypatch.setattr("ludo_access.audio.client.Audio.voices", lambda *_, **__: VOICES)
    monkeypatch.setattr("ludo_access.dialog.diagnostics.examine", lambda *_: [])


def listener(*table, **settings):
    talk = Talk(*table, has_keys=True)
    talk.settings.remember(speech=True, **settings)
    talk("turn")
    return talk


def stored_settings():
    return peek_at_settings(data_file())


def senses(talk):
    """All that decides whether the player can hear the game, and work it."""
    names = "speech", "volume", "rate", "voices", "language", "view", "key_guard", "scan"
    return {name: getattr(talk.settings, name) for name in names}


def test_every_inner_list_has_the_way_to_the_game():
    talk = listener()
    talk.pick("More", "Help", "More", "Typed commands", "More", "More", "Return to the game")
    assert talk.reply.menu is None and talk.prompt == "Roll:"


def test_once_something_is_done_down_and_enter_return_to_the_game():
    talk = listener()
    talk.pick("Voice and sounds", "Slower")
    prompts = [talk(Press.NEXT_ITEM) or talk.prompt for _ in range(3)]
    assert prompts == ["Return to the game:", "Faster:", "Louder:"]
    talk(Press.CHOOSE, Press.NEXT_ITEM, Press.PREVIOUS_ITEM)
    assert talk.prompt == "Louder:"
    talk(Press.CHOOSE, *DOWN_ENTER)
    assert talk.reply.menu is None and talk.prompt == "Roll:"


def test_the_idle_help_says_where_the_player_is_and_how_to_leave_on_each_visit():
    talk = listener()
    for _ in range(2):
        talk.pick("More", "Settings", "Screen")
        where = wording.IDLE_IN_MENU(title="Screen, list")
        assert talk.reply.pause
        assert talk(Press.NEXT_ITEM, Press.PAUSE_OVER) == (
            f"{where.text} {wording.WAY_OUT_OF_MENU.text}"
        )
        assert talk.reply.pause is None and talk.prompt == "Draw the board:"
        talk(*DOWN_ENTER)
        assert talk.reply.menu is None


RISKS = {
    "volume": ("Voice and sounds", "Quieter"),
    "rate": ("Voice and sounds", "Faster"),
    "speech": ("Voice and sounds", "Speech", "Yes"),
    "voices": ("Voice and sounds", "Choose a voice", "Bo"),
    "language": ("Language", "日本語"),
    "view": ("More", "Settings", "Screen", "View", "Board"),
    "key_guard": ("More", "Settings", "Keys", "Key-guard", "2 seconds"),
    "scan": ("More", "Settings", "Keys", "Scan", "One second"),
}


def on_trial(name):
    talk = listener(volume=35, rate=280)
    before, stored = senses(talk), stored_settings()
    talk.pick(*RISKS[name])
    assert senses(talk)[name] != before[name] and stored_settings() == stored
    return talk, before


@pytest.mark.parametrize("name", RISKS)
@pytest.mark.parametrize("then", [[""], DOWN_ENTER, ["score"], [Press.PAUSE_OVER] * 10], ids=str)
def test_a_change_that_could_strand_the_player_undoes_itself(name, then):
    talk, before = on_trial(name)
    assert talk.reply.pause
    assert any(wording.CHANGED_BACK.begins(talk(given)) for given in then)
    assert senses(talk) == before and talk.reply.awaits == Awaits.ROLL


@pytest.mark.parametrize("name", RISKS)
def test_a_yes_keeps_it(name):
    talk, _ = on_trial(name)
    tried = senses(talk)
    assert not wording.CHANGED_BACK.is_in(talk(Press.NEXT_ITEM, *DOWN_ENTER))
    assert senses(talk) == tried and stored_settings()[name] == tried[name]


def test_no_key_that_ends_a_trial_is_answered_in_the_language_on_trial():
    talk, _ = on_trial("language")
    assert talk.menu == ("いいえ", "はい")
    assert talk(Press.CLOSE_MENU, Press.ROLL) == f"{wording.CHANGED_BACK.text} Language: English."


def test_trying_a_voice_keeps_those_of_other_languages():
    talk = listener(voices={"es": "c"})
    talk.pick(*RISKS["voices"], "Yes")
    assert talk.settings.voices == {"es": "c", "en": "b"} and talk.prompt.startswith("Bo")


def test_tutorial_and_slower_stay_at_the_top_until_a_game_is_finished():
    talk = listener(FOUR_MOVES, (2,))
    talk("roll")
    assert {"Tutorial", "Slower", "Hint"} < {*talk.menu} and len(talk.menu) == 9
    talk("tutorial")
    assert "Slower" in talk.menu
    talk.settings.remember(welcomed=True)
    next_launch = listener("red=55 yellow=1 turn=red", (1,))
    assert {"Tutorial", "Slower"} < {*next_launch.menu}
    next_launch("roll")
    assert not {"Tutorial", "Slower"} & {*next_launch.menu, *listener().menu}


def test_the_tutorial_teaches_that_another_down_offers_another_move():
    talk = listener()
    told = talk("tutorial")
    while not talk.game.pending:
        told = talk(*DOWN_ENTER)
    assert wording.LESSON_ON_CHOOSING.is_in(told) and talk.menu[0].startswith("Piece 1")
    assert wording.LESSON_STEP_TO_IT.ends(talk(Press.CHOOSE))
    assert wording.LESSON_AFTER_CHOOSING.is_in(
        talk(*DOWN_ENTER)
    )  # The same two keys never get stuck.


def test_one_switch_is_told_of_no_other_key(language):
    talk = listener(Position.opening(2), (6, 6, 1), scan=1500)
    told = [as_text(greeting(context_of(talk))), talk("help"), talk("xyzzy")]
    told += [talk("roll", "roll"), talk("join"), talk("cancel", "tutorial")]
    while not talk.game.is_over:
        told += [talk("roll"), talk.prompt]
        if talk.game.pending or talk.open_games.mode.guidance.asks_danger:
            told += [talk("roll"), talk(*DOWN_ENTER)]
    assert [each for each in told if OTHER_KEYS.search(each)] == []
    assert all(wording.HOW_TO_SCAN.text in each for each in told[:4])
    assert cells(talk.prompt) < 30


def test_the_voice_greets_with_enter_and_not_the_board():
    assert wording.DOWN_AND_ENTER.begins(as_text(greeting(context_of(listener()))))


def is_heard(talk):
    now = talk.settings
    is_clear = now.volume >= 35 and now.rate <= 280 and now.voices.get("en") != "b"
    return now.speech and is_clear and now.view == "text" and now.language in ("en", "")


class Player:
    """Presses real keys, or lets the time pass."""

    def __init__(self, talk):
        self.talk, self.screen = talk, Watcher()
        self.screen.reply = talk.reply
        self.terminal = Terminal(talk.conversation, talk.reply, talk.audio, self.screen)

    @property
    def reply(self):
        return self.screen.reply

    def is_at(self, label):
        with using_language(self.reply.language):
            return self.reply.prompt.spoken == tr(label)

    def press(self, name):
        self.terminal.press(Key(name, 0), self.terminal.effect_of(name))

    def wait(self):
        if self.reply.pause:
            self.terminal._send(Press.PAUSE_OVER)

    def can_play_on(self, switch):
        """Whether a rest, and then one press, offers the game's next step."""
        for _ in range(60):
            self.wait()
        self.press(switch)
        if not self.reply.menu:
            self.wait()
        menu = self.reply.menu
        return self.reply.scans and menu.is_top and menu.selected == 0


@pytest.fixture
def no_timer(monkeypatch):
    monkeypatch.setattr("ludo_access.console.terminal._PauseTimer.set", lambda *_: None)


@pytest.mark.soak
@pytest.mark.usefixtures("no_timer")
@pytest.mark.parametrize("switch", [" ", ENTER])
def test_a_monkey_with_one_switch_can_always_hear_and_roll(switch):
    """It says Yes at random, but not to keep what leaves it deaf. To scanning off it cannot."""
    rng, talk = Random(1), listener(Position.opening(2), scan=1500, volume=35, rate=280)
    player, tried, rolled = Player(talk), set(), 0
    paths = cycle([*RISKS.values(), (*RISKS["scan"][:-1], "Off")])
    for press in range(900):
        if press % 25 == 0:  # By chance alone it would seldom get so deep.
            talk("cancel", "set volume 35", "set rate 280", "new 2 1")
            talk.pick(*next(paths))
            player.terminal._tell(talk.reply)
        for _ in range(rng.choice([0, 1, 1, 2, 3, 5, 8])):
            player.wait()
        trial = talk.settings.on_trial.keys()
        tried |= trial
        is_deaf = trial - {"scan", "key_guard"}
        if player.is_at("Yes") and (is_deaf or "Quit" in as_text(talk.conversation._past.latest)):
            continue
        plays = len(talk.game.plays)
        player.press(switch)
        rolled += len(talk.game.plays) > plays
        if press % 25 == 24:
            assert player.can_play_on(switch)
        if not talk.settings.on_trial:
            assert is_heard(talk) and talk.settings.scan
    assert tried == RISKS.keys() and rolled > 20


@pytest.mark.soak
@pytest.mark.usefixtures("no_timer")
def test_enter_alone_from_any_item_never_costs_a_sense_or_a_key():
    lists = {path[:depth] for path in RISKS.values() for depth in range(len(path))}
    for path in sorted(lists - {("Voice and sounds", "Speech")}):
        for downs in range(1, 13):
            talk = listener(volume=100, rate=200, view="text", scan=0, key_guard=0)
            talk.pick(*path)
            player = Player(talk)
            for key in ["down"] * downs + [ENTER] * 15:
                player.press(key)
            player.wait()
            assert is_heard(talk) and talk.settings.scan == talk.settings.key_guard == 0, path


def test_the_help_on_keys_begins_with_the_only_key_of_one_who_scans():
    talk = listener()
    assert not wording.HOW_TO_SCAN.is_in(talk("help keys"))
    assert wording.HOW_TO_SCAN.begins(talk("set scan 1500", "help keys"))

"""A player who has only Down and Enter, or one switch, and no screen."""

import time
from random import Random

import pytest

from ludo_access import Position
from ludo_access.console.key_filter import KeyEffect
from ludo_access.console.keyboard import ENTER, Key
from ludo_access.console.terminal import Terminal
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits
from ludo_access.game.table import Seat
from ludo_access.language import tr
from ludo_access.storage import games
from ludo_access.storage.settings import load_settings
from ludo_access.storage.stats import by_person
from tests.dialog.commands.test_people import ANN, BEN
from tests.dialog.test_menu import SITUATIONS, situation
from tests.support import wording
from tests.support.program import EXAMPLE, LUDO_WITH_FIXED_DICE, posix_only, said, stats
from tests.support.talk import Talk
from tests.support.terminal import DOWN, HOME, LEFT, PAGE_UP, Tty

END, RIGHT = "\x1b[F", "\x1b[C"


def presses_to(talk, *labels):
    """Down until each label, and then Enter."""
    count = 0
    for label in map(tr, labels):
        while not (talk(Press.NEXT_ITEM) or talk.prompt).startswith(label):
            count += 1
            assert count < 30, label
        talk(Press.CHOOSE)
        count += 2
    talk.audio.close()
    return count


def newcomer(speech):
    talk = Talk(Position.opening(4), has_keys=True)
    talk.settings.remember(speech=speech)
    return talk


def regular(speech):
    Talk().settings.remember(welcomed=True, is_newcomer=False)
    talk = newcomer(speech)
    talk.pick(tr("Questions"), tr("Score"))  # It now stands second.
    return talk


@pytest.mark.parametrize("player", [newcomer, regular])
@pytest.mark.parametrize("speech", [False, True])
def test_what_is_wanted_most_is_near(language, player, speech):
    assert presses_to(player(speech), "Voice and sounds", "Slower") <= 8
    assert presses_to(player(speech), "Voice and sounds", "Louder") <= 10
    assert presses_to(player(speech), "Questions", "Board") <= 6
    talk = player(speech)
    if speech and player is newcomer:
        assert presses_to(talk, "Meet the puppy, on the ladder") <= 8 and talk.game.mode == "ladder"
    else:
        assert presses_to(talk, "New game", "Short game") <= 8 and talk.game.quick


def test_the_first_run_with_speech_has_slower_and_faster_at_the_top():
    talk = newcomer(speech=True)
    assert talk.pick("Slower").endswith("Rate: 175 words a minute.")
    assert talk.pick("Faster") == "Rate: 200 words a minute."
    talk.audio.close()


def kept(talk):
    return talk.game.dice, talk.game.practice, dict(talk.settings.values)


@pytest.mark.parametrize("number", range(len(SITUATIONS)))
def test_the_top_is_short_and_the_first_item_of_every_list_is_harmless(number):
    def visit(path):
        talk = situation(number)
        if talk.reply.awaits == Awaits.ANSWER or not talk.game.rolls:
            talk("cancel", "roll")
        talk.pick(*path)
        if not talk.reply.menu or (path and talk.reply.menu.selected is not None):
            talk.audio.close()
            return
        labels, before, is_under_way = talk.menu, kept(talk), not talk.game.is_over
        assert len(labels) <= (12 if path else 9), path
        if path and is_under_way:
            talk(Press.NEXT_ITEM, Press.CHOOSE)
            shown = {key: kept(talk)[2].get(key) for key in before[2]}
            assert (*kept(talk)[:2], shown) == before, path
        talk.audio.close()
        for label in labels if len(path) < 3 and "Choose players" not in "".join(path) else ():
            if label != "Back" and any(label.startswith(each) for each in OPEN_LISTS):
                visit([*path, label])

    visit([])


OPEN_LISTS = (
    *("Questions", "Past play", "Voice and", "Try out", "New game", "Coach", "Help", "More"),
    *("Games and", "People", "Settings", "Screen", "Keys", "Verbosity", "Level", "Language"),
    *("Resume a", "Scan", "Key-guard", "Rename", "Remove", "Retry", "Choose players"),
)


def test_a_list_of_values_opens_at_the_present_one():
    talk = Talk()
    talk("set verbosity full")
    talk.pick("More", "Settings", "Verbosity")
    assert talk.prompt == "Verbosity, list:"
    assert not talk(Press.NEXT_ITEM) and talk.prompt == "Full:"


def test_silencing_the_game_and_making_it_practice_ask_first_and_say_the_way_back():
    talk = Talk(dice=(3,))
    talk("set speech on", "roll", "2")
    assert talk.pick("Voice and sounds", "Speech") and talk.reply.awaits == Awaits.ANSWER
    assert talk.pick("No") and talk.settings.speech
    assert wording.HOW_TO_BRING_SPEECH_BACK.is_in(talk.pick("Speech", "Yes"))
    assert talk.reply.audio_settings.speech and not talk.settings.speech
    assert talk(Press.SWITCH_SPEECH) == "Speech: on." and talk.reply.awaits != Awaits.ANSWER
    talk.audio.close()
    talk.pick("Return to the game")
    assert wording.TAKE_BACK.is_in(talk.pick("More", "Undo")) and not talk.game.practice
    talk.pick("Yes")
    assert talk.game.practice


def test_a_replaced_game_is_one_item_away():
    talk = Talk(dice=(3,))
    choice = talk("roll", "moves")
    assert wording.GAME_IS_KEPT.is_in(talk.pick("New game", "Short game"))
    talk.pick("Yes")
    assert talk.game.quick and talk.pick("Back to your earlier").endswith(choice)
    assert not any("earlier" in label for label in talk.menu)


def test_down_and_enter_lead_through_every_list_of_a_new_game():
    talk = Talk()
    first = talk.game
    talk.pick("New game", "Choose players")
    for _ in range(5):
        talk(Press.NEXT_ITEM, Press.CHOOSE)
    assert talk.game is not first and talk.reply.menu is None


def test_teams_come_before_seats_so_that_partners_can_be_picked():
    talk = Talk(humans=2, names=("Ann", "Ben"))
    talk.pick("New game", "Choose players", "Medium", "4 players", "Two against", "Choose each")
    talk.pick("Ann", "Easy")
    assert talk.prompt == "Partner of Ann:"
    talk.pick("Ben", "Easy", "Start")
    assert talk.game.start.rules.teams and talk.game.seats == (ANN, Seat("easy"), BEN, Seat("easy"))


def test_a_short_game_says_once_what_it_changes_and_never_rolls_for_a_shared_table():
    talk = Talk()
    assert wording.SHORT_GAME_ROLLS_ON.is_in(talk("new quick"))
    told = talk("new quick Ann Ben Cy")
    assert not wording.SHORT_GAME_ROLLS_ON.is_in(told)
    assert not wording.SHORT_GAME_SAYS_LESS.is_in(told)
    talk("roll")
    assert len(talk.game.rolls) == 1


def test_a_computer_stands_in_and_the_record_is_not_harmed():
    talk = Talk("red=1,2 yellow=54,56 turn=red", dice=(1, 2), seats=(ANN, BEN))
    talk("roll")
    assert wording.COMPUTER_PLAYS_FOR(who="Ann").begins(told := talk("away Ann"))
    assert wording.MOVES(who="Ann", rolls=1).is_in(told)
    assert wording.ONE_HUMAN_MUST_STAY.is_in(talk("away Ben"))
    assert wording.YOU_WIN.is_in(said(typed=["roll"]))
    assert stats()["people"] == {"Ann": {"played": 0, "won": 0}, "Ben": {"played": 1, "won": 1}}
    assert stats()["several_humans"] == {"played": 1} and stats()["skill"] is None


def test_a_seat_is_handed_back():
    talk = Talk("red=1,2 yellow=1,56 turn=red", dice=(1, 1, 1), seats=(ANN, BEN))
    talk.pick("More", "Someone has to leave", "Ann", "Yes")
    assert talk.pick("Ann is back") == wording.HAS_SEAT_AGAIN(who="Ann").text
    assert wording.NOTHING_TO_UNDO.is_in(talk("undo"))
    talk("roll")
    assert talk.prompt == "Ann, roll:" and talk.saver.load(1).game == talk.game
    assert talk("rematch") and talk.game.seats == (Seat(name="Ann"), BEN)


def test_scanning_rests_after_three_rounds():
    talk = Talk()
    talk("set scan 1500")
    assert talk.reply.pause == 1.5
    prompts = [talk(Press.PAUSE_OVER) or talk.prompt for _ in range(28)]
    assert prompts[:9] * 3 == prompts[:27] and wording.SCANNING_RESTS.begins(prompts[27])
    assert talk.reply.pause is None and not talk(Press.NEXT_ITEM) and talk.reply.pause == 1.5


def test_an_idle_listener_is_told_once_what_to_press():
    assert newcomer(speech=False)("score") and Talk().reply.pause is None
    talk = newcomer(speech=True)
    talk("score")
    assert talk.reply.pause and wording.IDLE_AT_ROLL.begins(talk(Press.PAUSE_OVER))
    talk("score")
    assert talk.reply.pause is None


@posix_only
@pytest.mark.soak
def test_a_whole_game_and_the_next_with_space_alone():
    said(typed=["set scan 400"])
    nearly_won = "red=50,49 yellow=1,56 turn=red rules=easy-finish"
    with Tty("--position", nearly_won, command=LUDO_WITH_FIXED_DICE, wait=False) as tty:
        taken, seen = 0, 0
        while wording.YOU_FACE_COMPUTERS.count_in(tty.output) < 2:
            tty.until(r"\n(Roll the die|Piece \d.*|Play again): \Z", seen)
            seen, taken = len(tty.output), taken + 1
            tty.send(" ")
            tty.until(r"\n.*\n", seen)
        assert taken > 2
        assert wording.YOU_WIN.is_in(tty.output) or wording.WINS(who="yellow").is_in(tty.output)


@posix_only
def test_the_key_guard_setting_ignores_a_second_press():
    with Tty("--position", "red=1 yellow=1 turn=red", "--dice", "1," * 20) as tty:
        tty.press("set key-guard 1500\r")
        time.sleep(0.3)  # A key right on top of the Enter would be taken for a slip.
        assert wording.YOU_ROLL.count_in(tty.strike(" ", [0.5])) == 1
        time.sleep(1)
        assert wording.YOU_ROLL.is_in(tty.press(" "))


@posix_only
def test_strays_block_no_key():
    with Tty("--position", EXAMPLE, "--dice", "3,2") as tty:
        tty.send("x"), tty.until(r": x\Z")
        assert tty.press(DOWN).endswith("\nRoll the die: ")
        assert tty.press(END).startswith("\nLanguage") and tty.press(HOME) == "\nRoll the die: "
        tty.press("\r"), tty.send("."), tty.until(r": \.\Z")
        assert wording.REACHES_GOAL(goals="1 out of 4").is_in(tty.press("2"))


@posix_only
def test_browsing_by_ear():
    with Tty("--position", EXAMPLE, "--dice", "3,2") as tty:
        assert [tty.press(key).splitlines()[1] for key in (RIGHT, RIGHT, LEFT, LEFT)] == [
            wording.HERE(who="your piece 1 at 18").text,
            wording.FURTHER(gap=4, who="yellow").text,
            wording.BEHIND(gap=4, who="your piece 1 at 18").text,
            wording.BEHIND(gap=48, who="yellow").text,
        ]
        tty.press(" ")
        hint = tty.press("hint\r").splitlines()[1]
        tty.press("score\r"), tty.press(PAGE_UP)
        assert f"2 back: {hint}" in " ".join(tty.press(PAGE_UP).split())


class Watcher:
    """Stands in for the screen, and counts what is shown."""

    def __init__(self):
        self.shown, self.reply = 0, None

    def tell(self, reply, _typed, _cursor):
        self.shown, self.reply = self.shown + 1, reply

    def leave_line(self):
        pass

    def show_typed(self, typed, _cursor):
        self.shown += bool(typed)


@pytest.mark.soak
def test_a_monkey_loses_nothing_without_passing_a_question(monkeypatch):
    monkeypatch.setattr("ludo_access.audio.client.Audio.start", lambda _: None)
    monkeypatch.setattr("ludo_access.audio.client.Audio.voices", lambda *_, **__: [])
    monkeypatch.setattr("ludo_access.dialog.diagnostics.examine", lambda *_: [])
    # It lingers in long lists, so only a game near its end is sure to be finished.
    near_its_end = "red=48,50 yellow=47,49 turn=red rules=easy-finish"
    rng, talk = Random(1), Talk(near_its_end, names=["Ann"], has_keys=True)
    talk("set speech on")
    screen, database = Watcher(), talk.open_games.services.database
    terminal = Terminal(talk.conversation, talk.reply, talk.audio, screen)
    screen.reply, questions, finished, set_aside = talk.reply, 0, set(), None

    def owned():
        game = talk.open_games.own_game
        played = game.dice if game.rolls and not game.is_over and not game.practice else None
        everyone = [
            (each.name, each.record.played > 0)
            for each in by_person(database).values()
            if each.name
        ]
        stored = load_settings(database)
        return stored["speech"], stored.get("language") or "en", played, everyone

    for _ in range(10_000):
        name = rng.choices(["down", ENTER, " ", rng.choice("abcdefgijknouxyz")], [10, 4, 2, 1])[0]
        before, shown, was_asked = owned(), screen.shown, screen.reply.awaits == Awaits.ANSWER
        terminal.press(Key(name, 0), terminal.effect_of(name))
        speech, language, played, everyone = owned()
        assert screen.shown > shown, name
        questions += was_asked
        if was_asked and screen.reply.prompt.text == "Who plays:":  # A list that follows the yes.
            set_aside = before[2]
        if not was_asked:
            assert (speech, language) == before[:2] and len(everyone) >= len(before[3])
            assert all(had <= has for (_, had), (_, has) in zip(before[3], everyone, strict=False))
            assert before[2] in (None, played, set_aside) or talk.open_games.own_game.is_over
        elif not speech or language != "en":
            talk("set language en", "set speech on")
            terminal.press(Key("f1", 0), KeyEffect.ACTS)
        finished |= {talk.game.dice} if talk.game.is_over else set()
    assert questions > 50 and finished and games.recent_numbers(database, 2)[1:]

import re

import pytest

from ludo_access import Position
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.commands.menus import open_menu
from ludo_access.dialog.menu import LONGEST_LIST, paged
from ludo_access.dialog.respond import choose_selected
from ludo_access.dialog.settings import SETTINGS
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.narration.announcement import Cue
from ludo_access.narration.choices import item_prompt
from ludo_access.reading.vocabulary import find, meaning
from tests.support.program import BLUNDER, EXAMPLE, posix_only, said
from tests.support.talk import Talk
from tests.support.terminal import DOWN, ESCAPE, LEFT, UP, Tty
from tests.support.walk import Walker


def every_item(items):
    for item in items:
        yield item
        if item.opens:
            assert len(paged(item.opens())) <= LONGEST_LIST + 1
            # Each seat offers the same, so one way of filling them is enough.
            yield from every_item(
                item.opens()[:1] if re.search(", as |席", item.label) else item.opens()
            )


def situations():
    yield Talk(Position.opening(4))
    for commands in (["roll"], ["roll", "2", "new"], ["stats reset"]):
        (talk := Talk(dice=(3,)))(*commands)
        yield talk
    (talk := Talk("red=55 green=1 yellow=1 turn=red", dice=(1,), names=["Ann"]))("roll")
    yield talk
    (talk := Talk(BLUNDER, dice=(4, 1)))("roll", "2", "review")
    yield talk


def items_of(talk):
    found = list(every_item(open_menu(talk.session).items))
    talk.session.sound.close()
    return found


def test_every_command_setting_value_and_rule_is_in_the_menu():
    items = [item for talk in situations() for item in items_of(talk)]
    typed = [item.typed.split() for item in items if item.typed]
    assert {find(words[0], COMMANDS) for words in typed} - {None} == {*COMMANDS} - {"typed: menu"}
    labels = " ".join(item.label.lower() for item in items)
    assert [rule for rule in RULE_NAMES if rule not in labels] == []
    for words, setting in SETTINGS.items():
        flips = any(i.deed and i.label.lower().startswith(meaning(words)) for i in items)
        reached = {each[2] for each in typed if each[:2] == ["set", meaning(words)]}
        assert flips or reached >= {*map(meaning, setting.value_words())}, words
        assert flips or reached or "Choose a voice" in [item.label for item in items], words


def test_every_item_fits_a_braille_line_and_is_understood(language):
    talk = Talk(Position.opening(4)._replace(steps=((1, 2, 3, 4),) * 4), dice=(1,))
    talk("roll")
    for item in items_of(talk):
        if not item.typed.startswith("set voice"):  # Voices name themselves.
            assert item.label in item_prompt(item.label, None).text, item.label
        if item.typed.startswith(("help", "pieces", "where red", "whatif 6")):
            talk(item.typed)
            assert Cue.ERROR not in talk.cues, item.typed


def test_the_likeliest_comes_first():
    firsts = [open_menu(talk.session).selected.typed for talk in situations()]
    assert firsts == ["roll", "move 1", "2", "no", "rematch", "roll"]


def test_a_question_is_second_in_the_menu_once_it_was_asked():
    session = Talk().session
    menu = open_menu(session)
    for label in ("Questions", "Score"):
        assert menu.jump(lambda each, wanted=label: each == wanted)
        choose_selected(session)
    assert session.menu is None and open_menu(session).items[1].label == "Score, ask again"


def test_through_a_pipe_the_items_are_numbered():
    told = said("--position", EXAMPLE, "--dice", "3", typed=["menu", "99", "1", "menu", "score"])
    assert "1: Roll the die.\n" in told and "99 is not a choice" in told
    assert "You roll 3." in told and "You lead" in told


@posix_only
def test_wrapping_jumping_and_going_back():
    with Tty("--position", EXAMPLE) as tty:
        keys = [DOWN, UP, DOWN, "s", "\r", UP, LEFT, "\r", ESCAPE, ESCAPE]
        assert [tty.press(key).strip() for key in keys] == [
            "Roll the die:", "Close menu:", "Roll the die:", "Settings:", "Verbosity, normal:",
            "Back:", "Settings:", "Verbosity, normal:", "Settings:", "Roll:",
        ]  # fmt: skip
        tty.press(DOWN), tty.press("s"), tty.send("c"), tty.until(r": sc\Z")
        assert "You lead" in tty.press("ore\r")


@posix_only
def test_the_language_can_be_changed_without_understanding_it():
    with Tty("--lang", "ja") as tty:
        tty.press(DOWN)
        assert "Language" in tty.press("l")
        assert tty.press("\r") == "\nEnglish： "
        assert "Language: English." in tty.press("\r")


@posix_only
@pytest.mark.soak
def test_down_and_enter_alone_do_the_whole_walk(language):
    with Tty("--lang", language) as tty:
        Walker(tty.press, DOWN, "\r").whole_walk()
        assert "225" in tty.output


@posix_only
def test_tab_and_space_alone_play_game_after_game():
    with Tty("--quick", "--seed", "4") as tty:
        walker = Walker(tty.press, "\t", " ")
        walker.play_out()
        assert "You are" in walker.pick("Play again")


def test_the_tutorial_can_be_left_for_the_game_that_waits():
    talk = Talk(dice=(3,))
    choice = talk("roll")
    assert "goes on" in talk("tutorial", "new", "cancel") and talk.game.practice
    assert open_menu(talk.session).items[1].label == "Leave the tutorial"
    assert talk("cancel").endswith(choice)


def test_a_move_that_is_too_long_for_the_braille_line_still_says_what_it_does(language):
    (talk := Talk("red=54,yard yellow=10,yard turn=red rules=easy-finish", dice=(6,)))("roll")
    assert re.search("goal|meta|ゴール", open_menu(talk.session).selected.label)


@posix_only
def test_teams_and_play_on_switch_each_other_off():
    with Tty() as tty:
        walker = Walker(tty.press, DOWN, "\r")
        walker.pick("New game", "Medium", "4 players", "Just me", "", "Teams", "Play-on", "Start")
        assert tty.press("position\r").splitlines()[1].endswith(" rules=play-on")

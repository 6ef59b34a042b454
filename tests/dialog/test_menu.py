import re

import pytest

from ludo_access import Position
from ludo_access.dialog.context import Context
from ludo_access.dialog.menu import LONGEST_LIST, paged
from ludo_access.dialog.menu_tree import top_list
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import all_of, one_of, using_language
from ludo_access.narration.play.choices import item_prompt
from ludo_access.reading.vocabulary import meaning
from ludo_access.settings.values import SETTINGS
from tests.support import wording
from tests.support.program import BLUNDER, EXAMPLE, posix_only, said
from tests.support.talk import Talk
from tests.support.terminal import DOWN, ESCAPE, LEFT, UP, Tty
from tests.support.walk import Walker


def context_of(talk):
    return Context(talk.open_games, talk.audio, is_first_run=True, is_asking=False, latest=[])


def every_item(items, context):
    for item in items:
        yield item
        if item.opens:
            inner = item.opens(context)
            assert len(paged(inner)) <= LONGEST_LIST + 1
            # Each seat offers the same, so one way of filling them is enough.
            yield from every_item(
                inner[:1] if re.search(", as |席", item.label) else inner, context
            )


SITUATIONS = (
    ((Position.opening(4),), []),
    ((EXAMPLE, (3,)), ["roll"]),
    ((EXAMPLE, (3,)), ["roll", "2", "new"]),
    ((EXAMPLE, (3,)), ["stats reset"]),
    (("red=55 green=1 yellow=1 turn=red", (1,), 1, 1, "classic", ["Ann"]), ["roll"]),
    ((BLUNDER, (4, 1)), ["roll", "2", "review"]),
)


def situation(number):
    table, commands = SITUATIONS[number]
    (talk := Talk(*table))(*commands)
    return talk


def situations():
    return map(situation, range(len(SITUATIONS)))


def items_of(talk):
    context = context_of(talk)
    found = list(every_item(top_list(context, []), context))
    talk.audio.close()
    return found


def test_every_setting_and_rule_is_in_the_menu():
    labels = " ".join(item.label.lower() for item in items_of(situation(1)))
    settings = {*map(meaning, SETTINGS)} - {"rate", "volume"}  # These have their steps.
    missing = [name for name in (*RULE_NAMES, *settings) if name not in labels]
    assert missing == ["teams"]  # It is called Two against two.


@pytest.mark.soak
def test_every_item_fits_a_braille_line(language):
    talk = Talk(Position.opening(4)._replace(steps=((1, 2, 3, 4),) * 4), dice=(1,))
    talk("roll")
    for item in items_of(talk):
        if "VoiceControl" not in repr(item.action):  # Voices name themselves.
            assert item.label in item_prompt(item.label, None).text, item.label


def test_the_likeliest_comes_first():
    move = wording.OPTION_LANDS_SAFE(piece="Piece 1", to=21).text
    assert [talk.menu[0][:10] for talk in situations()] == [
        "Roll the d", move[:10], "2 players", "No", "Play again", "Go to the ",
    ]  # fmt: skip


def test_a_question_is_near_the_top_of_the_menu_once_it_was_asked():
    talk = Talk()
    told = talk.pick("Questions", "Score")
    assert talk.reply.menu is None and "Score, ask again" in talk.menu[:4]
    assert talk.pick("Score, ask again") == told


def test_through_a_pipe_the_items_are_numbered():
    told = said("--position", EXAMPLE, "--dice", "3", typed=["menu", "99", "1", "menu", "score"])
    assert "1: Roll the die.\n" in told and wording.NOT_A_CHOICE(word=99).is_in(told)
    assert wording.YOU_ROLL(roll=3).is_in(told) and wording.YOU_LEAD.is_in(told)


@posix_only
def test_wrapping_jumping_and_going_back():
    with Tty("--position", EXAMPLE) as tty:
        keys = [DOWN, UP, DOWN, "q", "\r", UP, LEFT, "\r", "\r", ESCAPE, ESCAPE]
        first, last, *others = (tty.press(key).strip() for key in keys)
        assert first == "Roll the die:" and last.startswith("Language, ")
        assert others == [
            "Roll the die:", "Questions:", "Questions, list:", "Back:", "Questions:",
            "Questions, list:", "Board:", "Questions:", "Roll:",
        ]  # fmt: skip
        tty.press(DOWN), tty.press("s"), tty.send("c"), tty.until(r": sc\Z")
        assert wording.YOU_LEAD.is_in(tty.press("ore\r"))


@posix_only
def test_the_language_can_be_changed_without_understanding_it():
    with Tty("--lang", "ja") as tty:
        tty.press(DOWN)
        assert "Language" in tty.press("l")
        tty.press("\r")
        assert tty.press("e") == "\nEnglish： "
        assert "Keep it?" in tty.press("\r")
        assert "No" in tty.press(DOWN) and "Yes" in tty.press(DOWN)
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
        assert wording.YOU_FACE_COMPUTERS.is_in(walker.pick("Play again"))


def test_the_tutorial_can_be_left_for_the_game_that_waits():
    talk = Talk(dice=(3,))
    choice = talk("roll")
    assert wording.GAME_GOES_ON.is_in(talk("tutorial", "new", "cancel")) and talk.game.practice
    assert talk.menu[1] == "Leave the tutorial"
    assert talk("cancel").endswith(choice)


def test_a_move_that_is_too_long_for_the_braille_line_still_says_what_it_does(language):
    (talk := Talk("red=54,yard yellow=10,yard turn=red rules=easy-finish", dice=(6,)))("roll")
    assert re.search("goal|meta|ゴール", talk.menu[0])


def test_play_on_is_not_offered_with_teams():
    (talk := Talk()).pick("New game", "Choose players", "Medium", "4 players", "Two against")
    talk.pick("Just me", "Classic")
    assert not any("Play-on" in label for label in talk.menu)
    talk.pick("Back", "Back", "Back", "Everyone", "Just me", "Classic", "Play-on", "Start")
    assert talk("position").endswith(" rules=play-on")


def test_a_short_game_from_the_menu_has_the_quick_pace():
    (talk := Talk()).pick("New game", "Choose players", "Short", "3 players", "Just me", "Easy")
    talk.pick("Start")
    assert talk.game.quick and len(talk.game.seats) == 3


@pytest.mark.parametrize(
    "name", ["幸子おばあちゃん", "abuela Carmen", "Wolfeschlegelsteinhausen Jr"]
)
def test_a_name_is_said_whole_or_not_at_all(name):
    talk = Talk(dice=(3,), humans=2, names=(name, "Ben"))
    talk("roll")
    for shown in talk.prompt, *talk.menu:
        assert name in shown or name[:3] not in shown


def test_spanish_links_fit_the_name_that_follows():
    with using_language("es"):
        assert [all_of(["Ana", each]) for each in ("Inés", "Íñigo", "Ben")] == [
            "Ana e Inés",
            "Ana e Íñigo",
            "Ana y Ben",
        ]
        assert one_of(["Ana", "Olga"]) == "Ana u Olga"

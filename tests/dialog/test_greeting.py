"""What a newcomer with two keys meets: the menu's order, pleas for help, and first games."""

import pytest

from ludo_access import Position
from ludo_access.dialog.inputs import Press
from ludo_access.language import tr, using_language
from tests.support.program import COMPLETE_LANGUAGES
from tests.support.talk import Talk

FOUR_MOVES = "red=1,10,20,30 yellow=yard,yard,yard,yard turn=red"
NOTHING_HEARD = {
    "en": ["I can't hear anything", "I hear nothing", "no sound", "I can't hear", "slower"],
    "es": ["no oigo nada", "no hay sonido", "no se oye", "más despacio"],
    "ja": ["何も聞こえない", "音が出ない", "聞こえない"],
}


@pytest.mark.parametrize("language", COMPLETE_LANGUAGES)
def test_whoever_hears_nothing_learns_that_the_voice_is_off(language):
    with using_language(language):
        talk = Talk()
        for plea in NOTHING_HEARD[language]:
            assert tr("F2 or set speech on starts it.") in talk(plea), plea


def test_with_the_voice_on_they_are_sent_to_the_check_for_faults():
    talk = Talk()
    talk.settings.for_this_run(speech=True)
    assert "Check for faults is in the menu" in talk("I can't hear anything")


def test_louder_says_no_more_when_there_are_sounds_to_hear():
    talk = Talk()
    talk.settings.for_this_run(sounds=True)
    assert "voice is off" not in talk("quieter")


@pytest.mark.parametrize("typed", [(), ("roll",), ("roll", "1")])
def test_more_always_begins_with_the_same_lists(typed):
    talk = Talk(FOUR_MOVES, dice=(2,), has_keys=True)
    talk(*typed)
    talk.pick("More")
    assert talk.menu[:4] == ("Help", "Coach", "Games and stats", "Settings")
    assert talk.menu.count("Help") == 1


def test_after_a_hint_down_and_enter_follows_it():
    talk = Talk("red=10,30,56,56 yellow=56,56,56,9 turn=red", dice=(5,), has_keys=True)
    talk("roll")
    assert talk.menu[0].startswith("Piece 1")
    assert talk.pick("Hint").startswith("Piece 2 is best")
    talk(Press.NEXT_ITEM, Press.CHOOSE)
    assert talk.game.plays[0].move.piece == 2


def test_a_hint_before_the_roll_says_how_to_roll():
    assert Talk(has_keys=True)("what do I do now") == "A hint needs a roll first. Space rolls."


def test_a_head_start_is_explained_before_it_can_surprise():
    talk = Talk()
    assert "Piece 1 is out already. A 6 enters another." in talk("new 2 1 head-start")
    assert "already out at steps 0, 8 and 21. A 6 enters a captured one." in talk("ladder")
    assert "A 6 enters a piece." in talk("new 2 1 head-start pieces 1")


def test_a_newcomer_is_greeted_again_in_the_language_that_they_choose():
    talk = Talk(Position.opening(2), has_keys=True)
    talk.pick("Language", "Español")
    assert talk.menu[:2] == ("No", "Sí")
    assert "El menú tiene un tutorial" in talk.pick("Sí")
    assert "tutorial" not in talk("roll", "set language English")


def test_only_one_seat_is_offered_as_me():
    talk = Talk(has_keys=True)
    talk.pick("New game", "Choose players", "Medium", "2 players", "Choose each seat", "Me, as")
    assert talk.menu[0] == "Someone else, as yellow"

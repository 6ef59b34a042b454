"""What a newcomer with two keys meets: the menu's order, pleas for help, and first games."""

import pytest

from ludo_access import Position
from ludo_access.dialog.inputs import Press
from ludo_access.language import using_language
from tests.support import wording
from tests.support.program import COMPLETE_LANGUAGES, numbers_in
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
            assert wording.HOW_TO_START_SPEECH.is_in(talk(plea)), plea


def test_with_the_voice_on_they_are_sent_to_the_check_for_faults():
    talk = Talk()
    talk.settings.for_this_run(speech=True)
    assert wording.CHECK_FOR_FAULTS.is_in(talk("I can't hear anything"))


def test_louder_says_no_more_when_there_are_sounds_to_hear():
    talk = Talk()
    talk.settings.for_this_run(sounds=True)
    assert not wording.VOICE_IS_OFF.is_in(talk("quieter"))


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
    assert numbers_in(talk.pick("Hint"))[0] == 2
    talk(Press.NEXT_ITEM, Press.CHOOSE)
    assert talk.game.plays[0].move.piece == 2


def test_a_hint_before_the_roll_says_how_to_roll():
    told = Talk(has_keys=True)("what do I do now")
    assert told == f"{wording.HINT_NEEDS_ROLL.text} {wording.SPACE_ROLLS.text}"


def test_a_newcomer_is_greeted_again_in_the_language_that_they_choose():
    talk = Talk(Position.opening(2), has_keys=True)
    talk.pick("Language", "Español")
    assert talk.menu[:2] == ("No", "Sí")
    assert wording.MENU_HAS_TUTORIAL.in_language("es").is_in(talk.pick("Sí"))
    assert not wording.MENU_HAS_TUTORIAL.is_in(talk("roll", "set language English"))


def test_only_one_seat_is_offered_as_me():
    talk = Talk(has_keys=True)
    talk.pick("New game", "Choose players", "Medium", "2 players", "Choose each seat", "Me, as")
    assert talk.menu[0] == "Someone else, as yellow"

"""Which sounds go with which play, and who gets them."""

import pytest

from ludo_access import Position
from ludo_access.engine.board import YARD
from ludo_access.narration.announcement import VERBOSITIES, Cue
from ludo_access.narration.characters import CHARACTERS
from ludo_access.narration.play.remarks import Remark
from ludo_access.narration.play.sounds import CALLS, strokes_of
from tests.support.talk import Talk

OPEN_TABLE = "red=1,yard green=2,yard yellow=3,yard blue=4,yard turn=red"


def sentences(talk):
    return [sentence for line in talk.reply.heard for sentence in line]


@pytest.mark.parametrize("verbosity", VERBOSITIES)
@pytest.mark.parametrize(("humans", "autoroll"), [(1, "off"), (1, "on"), (2, "off")])
def test_every_step_of_a_game_is_tapped_in_order_and_never_written(verbosity, humans, autoroll):
    talk = Talk(Position.parse(OPEN_TABLE), humans=humans)
    talk(f"set verbosity {verbosity}", f"set autoroll {autoroll}")
    while not talk.game.is_over:
        known = len(talk.game.plays)
        talk("roll") if not talk.game.pending_roll else talk("1")
        if talk.cues == [Cue.ERROR]:
            talk("2")
        walked = [
            play.before.colors[play.before.seat]
            for play in talk.game.plays[known:]
            if play.move and play.move.origin != YARD
            for _ in range(play.move.origin, play.move.to)
        ]
        strokes = [stroke for each in sentences(talk) for stroke in strokes_of(each)]
        assert [stroke.color for stroke in strokes if stroke.cue == Cue.STEP] == walked
        assert all(line and all(each.text for each in line) for line in talk.reply.written)
        for each in sentences(talk):
            if each.cue == Cue.DIE and each.strokes:
                assert each.strokes[0].color == each.color
            for cue in (Cue.CAPTURE_MADE, Cue.CAPTURE_SUFFERED, Cue.GOAL, Cue.RIVAL_GOAL):
                assert (each.cue == cue) == (cue in [s.cue for s in strokes_of(each)])


@pytest.mark.parametrize("verbosity", ["normal", "full"])
def test_a_move_is_tapped_with_the_sentence_that_tells_it(verbosity):
    talk = Talk("red=51 green=9 yellow=9 blue=9 turn=red", dice=(1, 2, 3, 5))
    talk(f"set verbosity {verbosity}", "roll")
    tapped = [
        (each.text.split()[0].lower().removesuffix("'s"), [stroke.color for stroke in steps])
        for each in sentences(talk)
        if (steps := [stroke for stroke in strokes_of(each) if stroke.cue == Cue.STEP])
    ]
    assert tapped[1:] == [(c, [c] * n) for c, n in (("green", 2), ("yellow", 3), ("blue", 5))]


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_only_our_own_goal_is_celebrated(verbosity):
    talk = Talk("red=55,yard yellow=55,yard turn=red", dice=(1, 1, 2, 2))
    talk(f"set verbosity {verbosity}", "roll")
    goals = [
        (stroke.color, stroke.cue)
        for each in sentences(talk)
        for stroke in strokes_of(each)
        if stroke.cue in (Cue.GOAL, Cue.RIVAL_GOAL)
    ]
    assert goals == [("red", Cue.GOAL), ("yellow", Cue.RIVAL_GOAL)]


def test_each_animal_remarks_with_a_call_of_its_own():
    assert tuple(Remark(rival, "Hello.").told().cue for rival in CHARACTERS) == CALLS


def test_a_new_player_has_sounds_with_speech_until_they_choose():
    settings = Talk().settings
    assert not settings.sounds
    settings.remember(speech=True, welcomed=True)
    assert Talk().settings.sounds
    settings.remember(sounds=False)
    assert not Talk().settings.sounds


def test_the_sound_volume_is_in_the_menu():
    talk = Talk()
    talk.pick("Voice and sounds", "Try out", "Sound-volume", "35")
    assert talk.reply.audio_settings.sound_volume == 35

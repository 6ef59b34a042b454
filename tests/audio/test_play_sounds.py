"""Which sounds go with which play, and who gets them."""

import pytest

from ludo_access import Position
from ludo_access.audio.cues import rendered
from ludo_access.audio.instruments import SAMPLE_RATE
from ludo_access.engine.board import YARD
from ludo_access.narration.announcement import VERBOSITIES, Cue, Wordless
from ludo_access.narration.play.sounds import strokes_of
from ludo_access.settings.values import Settings
from ludo_access.storage.database import Database, data_file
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


@pytest.mark.parametrize("rolls", [(5, 5, 5), (6, 5, 6, 5, 6, 5)])
def test_a_round_of_plain_moves_takes_under_two_seconds(rolls):
    talk = Talk("red=51 green=9 yellow=9 blue=9 turn=red", dice=(1, *rolls))
    talk("set verbosity minimal", "roll")
    strokes = [s for each in sentences(talk) if isinstance(each, Wordless) for s in each.strokes]
    assert len(strokes) == sum(rolls)
    assert len(rendered(strokes)) / SAMPLE_RATE < 2


def test_a_new_player_has_sounds_with_speech_until_they_choose():
    settings = Talk().settings
    assert not settings.sounds
    settings.remember(speech=True, welcomed=True)
    assert Talk().settings.sounds
    settings.remember(sounds=False)
    assert not Talk().settings.sounds


@pytest.mark.parametrize("stored", [{"welcomed": True}, {"speech": True}])
def test_an_earlier_player_keeps_speech_without_sounds(stored):
    Settings(Database(data_file())).remember(**stored)
    settings = Talk().settings
    settings.remember(speech=True)
    assert not settings.sounds


def test_the_sound_volume_is_in_the_menu():
    talk = Talk()
    talk.pick("Voice and sounds", "Try out", "Sound-volume", "35")
    assert talk.reply.audio_settings.sound_volume == 35

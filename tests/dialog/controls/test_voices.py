"""Choosing a voice, and checking that it can be heard."""

import re

import pytest

from ludo_access.audio.client import Audio
from ludo_access.audio.voices import Voice
from ludo_access.narration.announcement import Cue
from tests.support import wording
from tests.support.program import needs, said
from tests.support.talk import Talk

VOICES = [Voice("a", "Ada", "en"), Voice("b", "Bob", "en"), Voice("c", "Carmen", "es")]


@pytest.fixture
def talk(monkeypatch):
    monkeypatch.setattr(Audio, "voices", lambda *_: VOICES)
    return Talk()


def test_a_voice_is_chosen_by_its_number_in_the_list_and_for_its_own_language(talk):
    assert re.search(r"\b2\b.*Bob", talk("voices"))
    assert talk("set voice 2") == wording.VOICE_CHOSEN(language="English", name="Bob").text
    assert talk("set voice 3") == wording.VOICE_CHOSEN(language="Spanish", name="Carmen").text
    assert talk("set voice 4") and talk.cues == [Cue.ERROR]
    assert talk.settings.voices == {"en": "b", "es": "c"}


@pytest.mark.parametrize("name", ["English (America)", "Inés - México", "Zira, v2.1"])
def test_a_voice_is_chosen_by_its_name_whatever_marks_it_has(monkeypatch, name):
    voices = [Voice("x", name, "en"), Voice("y", f"{name} Plus", "en")]
    monkeypatch.setattr(Audio, "voices", lambda *_: voices)
    talk = Talk()
    assert name in talk(f"set voice {name}") and talk.settings.voices == {"en": "x"}


def test_the_settings_name_the_chosen_voice(talk):
    assert "Voice: the default" in talk("set")
    assert "Voice: Bob" in talk("set voice bob", "set")


@needs("espeak-ng")
def test_the_doctor_offers_no_test_sentence_without_a_device():
    told = said("doctor")
    assert wording.NO_SOUND_DEVICE.is_in(told) and not wording.TEST_SENTENCE.is_in(told)


def test_faster_stops_at_the_limit_of_the_voice_that_speaks(monkeypatch):
    monkeypatch.setattr(Audio, "voices", lambda *_: [Voice("a", "Ada", "en", (100, 200, 300))])
    monkeypatch.setattr(Audio, "start", lambda _: None)
    talk = Talk()
    talk("set speech on", "faster")
    assert talk.settings.rate == 300
    assert wording.NO_FASTER.is_in(talk("faster"))

import sys
from itertools import pairwise

import numpy as np
import pytest

from ludo_access.audio.cues import rendered
from ludo_access.audio.instruments import SAMPLE_RATE
from ludo_access.audio.mixer import UNDER_SPEECH
from ludo_access.audio.protocol import AudioRequest, Failed
from ludo_access.audio.renderer import CACHE_BYTES, SpeechRenderer
from ludo_access.audio.synths.system import SystemVoices
from ludo_access.audio.voices import Voice
from ludo_access.console.line_editor import spoken_edit
from ludo_access.language import writing
from ludo_access.narration.announcement import Cue, Stroke
from tests.support.program import needs

ENGLISH = Voice("en", "English", "en")
SCRIPTS = {"ja": (writing("ja").script, "Japanese text")}


def request(language="en", rate=200, **voices):
    return AudioRequest(1, [], language, rate, 100, voices, [], scripts=SCRIPTS)


class Listener:
    """Stands where the system's voices do, and notes what they are handed."""

    def __init__(self, *voices):
        self.voices, self.handed, self.loading = list(voices), [], []

    def is_ready(self, voice):
        return voice not in self.loading

    def render(self, text, voice, rate):
        if voice.id == "broken":
            raise KeyError("no data")
        self.handed.append((voice.id, text))
        return np.ones(100, np.float32), SAMPLE_RATE


def renderer_with(synth, report=lambda *_: None):
    return SpeechRenderer({"only": lambda: synth}, report)


def test_engines_get_no_markup_and_no_script_they_cannot_read():
    renderer = renderer_with(system := Listener(ENGLISH))
    renderer.render("<audio src=x>\x01[[h@l]]", request())
    renderer.render("はな rolls", request())
    renderer.render("3が出ました。", request("ja"))
    assert [text.split() for _, text in system.handed] == [
        ["audio", "src=x", "h@l"],
        ["Japanese", "text", "rolls"],
    ]


def test_a_japanese_name_in_english_goes_to_the_japanese_voice():
    renderer = renderer_with(system := Listener(ENGLISH, Voice("ja", "Haruka", "ja")))
    renderer.render("はな rolls 3.", request())
    assert system.handed == [("ja", "はな"), ("en", " rolls 3.")]


def test_a_broken_voice_gives_way_to_another_and_its_cause_is_told():
    system, reports = Listener(ENGLISH, Voice("broken", "B", "en")), []
    renderer_with(system, reports.append).render("Hi", request(en="broken"))
    assert system.handed == [("en", "Hi")]
    assert Failed("B: KeyError: 'no data'") in reports


def test_another_voice_speaks_only_while_the_chosen_one_loads():
    renderer = renderer_with(system := Listener(ENGLISH, slow := Voice("slow", "S", "en")))
    for system.loading in ([slow], []):
        renderer.render("Hi", request(en="slow"))
    assert system.handed == [("en", "Hi"), ("slow", "Hi")]


@needs("espeak-ng")
def test_the_cache_is_bounded_in_bytes(tmp_path):
    renderer, slow = renderer_with(SystemVoices(str(tmp_path))), request(rate=80)
    texts = [f"{'Maximiliana ' * 8} rolls {number}." for number in range(40)]
    assert sum(renderer.render(text, slow).nbytes for text in texts) > 2 * CACHE_BYTES
    kept = [samples for text in texts if (samples := renderer.ready(text, slow)) is not None]
    assert CACHE_BYTES / 2 < sum(samples.nbytes for samples in kept) <= CACHE_BYTES


@needs("espeak-ng")
def test_each_of_espeaks_rates_is_audibly_faster_up_to_900(tmp_path):
    renderer = renderer_with(SystemVoices(str(tmp_path)))
    rates = renderer.voices[0].rates
    lengths = [len(renderer.render("Green captures your piece 3.", request(rate=r))) for r in rates]
    assert rates[-1] == 900 and all(slow > 1.07 * fast for slow, fast in pairwise(lengths))


@needs("espeak-ng")
def test_every_real_voice_speaks_and_every_cue_stays_below_it(tmp_path):
    renderer = renderer_with(SystemVoices(str(tmp_path)))
    english = [voice for voice in renderer.voices if voice.language == "en"]
    spoken = [
        renderer.render("Green captures your piece 3.", request(en=voice.id)) for voice in english
    ]
    assert len({len(samples) for samples in spoken}) > 3
    assert all(voice in renderer.voices for voice in english)
    assert not any(voice.language == "ja" for voice in renderer.voices)
    for name in Cue:
        beside = 0.7 * UNDER_SPEECH * rendered([Stroke(name)])  # At the default sound volume.
        assert 20 * np.log10(spoken[0].std() / beside.std()) > 4, name


@needs("espeak-ng")
@pytest.mark.skipif(sys.platform != "linux", reason="other systems render into a folder")
def test_speech_works_on_a_python_built_for_older_linux(monkeypatch):
    monkeypatch.delattr("os.memfd_create", raising=False)
    assert len(renderer_with(SystemVoices("")).render("Six.", request())) > SAMPLE_RATE / 5


def test_edits_are_spoken_as_words():
    edits = [
        ("se", "set", 3),
        ("set", "set ", 4),
        ("set", "st", 1),
        ("", "score", 5),
        ("ab", "ab", 0),
    ]
    assert [spoken_edit(*edit) for edit in edits] == ["t", "space", "e deleted", "score", "a"]

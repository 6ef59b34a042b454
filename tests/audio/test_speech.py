import sys
from itertools import pairwise

import numpy as np
import pytest

from ludo_access import Position
from ludo_access.audio.cues import rendered
from ludo_access.audio.instruments import SAMPLE_RATE
from ludo_access.audio.mixer import UNDER_SPEECH, Clip, Mixer
from ludo_access.audio.protocol import Report, Request
from ludo_access.audio.speech import CACHE_BYTES, Speech
from ludo_access.audio.synths import open_jtalk
from ludo_access.audio.synths.piper import RATES as PIPER_RATES
from ludo_access.audio.synths.system import SAPI_RATES, SystemVoices, _windows_language
from ludo_access.audio.voices import RATE_STEPS, VOLUME_STEPS, Voice, nearest_step, next_step
from ludo_access.console.line_editor import spoken_edit
from ludo_access.language import writing
from ludo_access.narration.announcement import Cue, Stroke
from ludo_access.narration.board import notation
from tests.support.program import EXAMPLE, needs

ENGLISH = Voice("en", "English", "en")
SCRIPTS = {"ja": (writing("ja").script, "Japanese text")}


def request(language="en", rate=200, **voices):
    return Request(1, [], language, rate, 100, voices, [], scripts=SCRIPTS)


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


def speech_with(synth, report=lambda *_: None):
    return Speech({"only": lambda: synth}, report)


def test_engines_get_no_markup_and_no_script_they_cannot_read():
    speech = speech_with(system := Listener(ENGLISH))
    speech.render("<audio src=x>\x01[[h@l]]", request())
    speech.render("はな rolls", request())
    speech.render("3が出ました。", request("ja"))
    assert [text.split() for _, text in system.handed] == [
        ["audio", "src=x", "h@l"],
        ["Japanese", "text", "rolls"],
    ]


def test_a_japanese_name_in_english_goes_to_the_japanese_voice():
    speech = speech_with(system := Listener(ENGLISH, Voice("ja", "Haruka", "ja")))
    speech.render("はな rolls 3.", request())
    assert system.handed == [("ja", "はな"), ("en", " rolls 3.")]


def test_a_broken_voice_gives_way_to_another_and_its_cause_is_told():
    system, reports = Listener(ENGLISH, Voice("broken", "B", "en")), []
    speech_with(system, lambda *report: reports.append(report)).render("Hi", request(en="broken"))
    assert system.handed == [("en", "Hi")]
    assert (Report.CAUSE, "B: KeyError: 'no data'") in reports


def test_another_voice_speaks_only_while_the_chosen_one_loads():
    speech = speech_with(system := Listener(ENGLISH, slow := Voice("slow", "S", "en")))
    for system.loading in ([slow], []):
        speech.render("Hi", request(en="slow"))
    assert system.handed == [("en", "Hi"), ("slow", "Hi")]


@needs("espeak-ng")
def test_the_cache_is_bounded_in_bytes(tmp_path):
    speech, slow = speech_with(SystemVoices(str(tmp_path))), request(rate=80)
    texts = [f"{'Maximiliana ' * 8} rolls {number}." for number in range(40)]
    assert sum(speech.render(text, slow).nbytes for text in texts) > 2 * CACHE_BYTES
    kept = [samples for text in texts if (samples := speech.ready(text, slow)) is not None]
    assert CACHE_BYTES / 2 < sum(samples.nbytes for samples in kept) <= CACHE_BYTES


@pytest.mark.parametrize("steps", [RATE_STEPS, SAPI_RATES, PIPER_RATES, VOLUME_STEPS])
def test_a_step_is_never_too_small_and_skips_none(steps):
    for low, high in pairwise(steps):
        assert (next_step(steps, low, True), next_step(steps, high, False)) == (high, low)
    for value in range(steps[0], steps[-1]):
        reached = next_step(steps, value, True)
        assert reached / value >= 1.1 or reached == steps[-1]
        # SAPI speaks at the nearest of its steps.
        assert steps is not SAPI_RATES or reached > min(nearest_step(steps, value), steps[-2])


@needs("espeak-ng")
def test_each_of_espeaks_rates_is_audibly_faster_up_to_900(tmp_path):
    speech = speech_with(SystemVoices(str(tmp_path)))
    rates = speech.voices[0].rates
    lengths = [len(speech.render("Green captures your piece 3.", request(rate=r))) for r in rates]
    assert rates[-1] == 900 and all(slow > 1.07 * fast for slow, fast in pairwise(lengths))


@needs("espeak-ng")
def test_every_real_voice_speaks_and_no_cue_comes_near_its_loudness(tmp_path):
    speech = speech_with(SystemVoices(str(tmp_path)))
    english = [voice for voice in speech.voices if voice.language == "en"]
    spoken = [
        speech.render("Green captures your piece 3.", request(en=voice.id)) for voice in english
    ]
    assert len({len(samples) for samples in spoken}) > 3
    assert all(voice in speech.voices for voice in english)
    assert not any(voice.language == "ja" for voice in speech.voices)
    for name in Cue:
        decibels = 20 * np.log10(spoken[0].std() / (UNDER_SPEECH * rendered([Stroke(name)])).std())
        assert decibels > 12, name


@needs("espeak-ng")
def test_a_change_of_rate_is_not_lost_while_espeak_is_still_busy_with_it(tmp_path, monkeypatch):
    system = SystemVoices(str(tmp_path))
    monkeypatch.setattr("pyttsx3.drivers._espeak.IsPlaying", lambda: True)
    for _ in range(20):
        fast, slow = (len(system.render("Go on.", system.voices[0], r)[0]) for r in (400, 100))
        assert slow > 2 * fast


@needs("espeak-ng")
@pytest.mark.skipif(sys.platform != "linux", reason="other systems render into a folder")
def test_speech_works_on_a_python_built_for_older_linux(monkeypatch):
    monkeypatch.delattr("os.memfd_create", raising=False)
    assert len(speech_with(SystemVoices("")).render("Six.", request())) > SAMPLE_RATE / 5


@needs(module="pyopenjtalk")
@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("陣地から出す", "ジンチカラダス"),
        ("最近の目", "サイキンノメ"),
        ("目が大きすぎます", "メガオーキスギマス"),
        ("コマは1つずつ", "コマワヒトツズツ"),
        ("2人のゲーム", "フタリノゲーム"),
        ("黄が勝ちました", "キイロガカチマシタ"),
        ("何人で", "ナンニンデ"),
        ("止まれず", "トマレズ"),
    ],
)
def test_japanese_readings(text, reading):
    import pyopenjtalk

    assert pyopenjtalk.g2p(open_jtalk.respelled(text), kana=True) == reading


def test_cues_give_way_to_words_and_come_back():
    mixer, words = Mixer(), np.zeros((1000, 1), np.float32)
    mixer.begin(1, 1.0)
    mixer.add(1, Clip(words, np.ones((4000, 2), np.float32), lambda: None))
    assert mixer.pull(1000) == pytest.approx(UNDER_SPEECH)
    assert mixer.pull(2000)[-1] == pytest.approx(1)
    mixer.add(1, Clip(words, None, lambda: None))
    assert mixer.pull(1000)[120:] == pytest.approx(UNDER_SPEECH)


def test_the_mixer_never_plays_a_stale_clip():
    mixer, heard = Mixer(), []
    clip = Clip(np.ones((10, 1), np.float32), None, lambda: heard.append(1))
    mixer.begin(1, 1.0)
    mixer.add(1, clip)
    assert mixer.pull(4).all()
    mixer.begin(2, 1.0)
    mixer.add(1, clip)
    assert not mixer.pull(20).any() and heard == []


def test_notation_and_edits_are_spoken_as_words():
    assert notation(Position.parse(f"{EXAMPLE} sixes=1"))[0].spoken == (
        "Red: 18, 53, yard, yard. Yellow: 48, yard, yard, yard. Turn: red. 1 six so far."
    )
    edits = [
        ("se", "set", 3),
        ("set", "set ", 4),
        ("set", "st", 1),
        ("", "score", 5),
        ("ab", "ab", 0),
    ]
    assert [spoken_edit(*edit) for edit in edits] == ["t", "space", "e deleted", "score", "a"]


@pytest.mark.parametrize(
    ("locale_id", "code"), [(0x409, "en"), (0x809, "en"), (0x411, "ja"), (0x580A, "es"), (0, "")]
)
def test_a_windows_voice_has_the_language_of_its_locale_in_any_region(locale_id, code):
    assert _windows_language(locale_id) == code

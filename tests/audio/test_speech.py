import sys
from itertools import combinations

import numpy as np
import pytest

from ludo_access import Position
from ludo_access.audio import open_jtalk
from ludo_access.audio.cues import SAMPLE_RATE, TUNES, cue
from ludo_access.audio.mixer import UNDER_SPEECH, Clip, Mixer
from ludo_access.audio.protocol import Request, Voice
from ludo_access.audio.speech import Speech
from ludo_access.audio.system_voices import SystemVoices
from ludo_access.console.typing_echo import spoken_edit
from ludo_access.narration.announcement import Cue
from ludo_access.narration.board import notation
from tests.support.program import EXAMPLE, needs

ENGLISH = Voice("en", "English", "en")


def request(language="en", **voices):
    return Request(1, [], language, 200, 100, voices, [])


class Listener:
    """Stands where the system's voices do, and notes what they are handed."""

    def __init__(self, *voices):
        self.voices, self.handed = list(voices), []

    def render(self, text, voice, rate):
        if voice == "broken":
            raise RuntimeError(voice)
        self.handed.append((voice, text))
        return np.ones(100, np.float32), SAMPLE_RATE


def speech_with(system, monkeypatch):
    monkeypatch.setattr(open_jtalk, "is_installed", lambda: False)
    speech = Speech("", lambda *_: None)
    speech._system = system
    return speech


def test_engines_get_no_markup_and_no_script_they_cannot_read(monkeypatch):
    speech = speech_with(system := Listener(ENGLISH), monkeypatch)
    speech.render("<audio src=x>\x01[[h@l]]", request())
    speech.render("はな rolls", request())
    speech.render("3が出ました。", request("ja"))
    assert [text.split() for _, text in system.handed] == [
        ["audio", "src=x", "h@l"],
        ["Japanese", "text", "rolls"],
    ]


def test_a_japanese_name_in_english_goes_to_the_japanese_voice(monkeypatch):
    speech = speech_with(system := Listener(ENGLISH, Voice("ja", "Haruka", "ja")), monkeypatch)
    speech.render("はな rolls 3.", request())
    assert system.handed == [("ja", "はな"), ("en", " rolls 3.")]


def test_a_broken_voice_gives_way_to_another(monkeypatch):
    speech = speech_with(system := Listener(ENGLISH, Voice("broken", "B", "en")), monkeypatch)
    speech.render("Hello", request(en="broken"))
    assert system.handed == [("en", "Hello")]


@needs("espeak-ng")
def test_every_real_voice_speaks_and_no_cue_comes_near_its_loudness(tmp_path):
    speech = Speech(str(tmp_path), lambda *_: None)
    english = [voice for voice in speech.voices if voice.language == "en"]
    spoken = [
        speech.render("Green captures your piece 3.", request(en=voice.id)) for voice in english
    ]
    assert len({len(samples) for samples in spoken}) > 3
    assert all(voice in speech.voices for voice in english)
    assert all(voice is open_jtalk.VOICE for voice in speech.voices if voice.language == "ja")
    for name in TUNES:
        decibels = 20 * np.log10(spoken[0].std() / (UNDER_SPEECH * cue(name, 0)).std())
        assert decibels > 12, name


@needs("espeak-ng")
def test_a_change_of_rate_is_not_lost_while_espeak_is_still_busy_with_it(tmp_path, monkeypatch):
    system = SystemVoices(str(tmp_path))
    monkeypatch.setattr("pyttsx3.drivers._espeak.IsPlaying", lambda: True)
    for _ in range(20):
        fast, slow = (len(system.render("Go on.", system.voices[0].id, r)[0]) for r in (400, 100))
        assert slow > 2 * fast


@needs("espeak-ng")
@pytest.mark.skipif(sys.platform != "linux", reason="other systems render into a folder")
def test_speech_works_on_a_python_built_for_older_linux(monkeypatch):
    monkeypatch.delattr("os.memfd_create", raising=False)
    assert len(Speech("", lambda *_: None).render("Six.", request())) > SAMPLE_RATE / 5


@needs(module="pyopenjtalk")
@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("陣地から出す", "ジンチカラダス"),
        ("最近の目", "サイキンノメ"),
        ("目が大きすぎます", "メガオーキスギマス"),
        ("コマは1つずつ", "コマワヒトツズツ"),
        ("2人のゲーム", "フタリノゲーム"),
        ("黄の勝ちです", "キイロノ、カチデス"),
        ("何人で", "ナンニンデ"),
        ("止まれず", "トマレズ"),
    ],
)
def test_japanese_readings(text, reading):
    import pyopenjtalk

    assert pyopenjtalk.g2p(open_jtalk.respelled(text), kana=True) == reading


def test_no_two_cues_share_a_contour_and_a_rhythm():
    def contour(tune):
        pitches = [pitch for first, last, _ in tune for pitch in (first, last) if pitch]
        return tuple(np.sign(np.diff(pitches)))

    assert set(TUNES) == set(Cue)
    for one, other in combinations(TUNES.values(), 2):
        assert contour(one) != contour(other)
        assert [note[2] for note in one] != [note[2] for note in other]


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

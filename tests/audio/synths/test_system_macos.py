"""pyttsx3's real macOS driver, over a fake of Cocoa, which cannot run here."""

import sys
from types import SimpleNamespace as Fake

import numpy as np
import pytest
import soundfile

from ludo_access.audio.synths.system import SystemVoices

ALBERT, EDDY = "com.apple.speech.synthesis.voice.Albert", "com.apple.eloquence.en-US.Eddy"
SAMANTHA, DANIEL = "com.apple.voice.compact.en-US.Samantha", "com.apple.voice.compact.en-GB.Daniel"


def write_speech(path, text, **options):
    """One sample for each character, so that a test can tell whose file it reads."""
    soundfile.write(path, np.full(len(text), 0.5), 22050, **options)


@pytest.fixture
def install(monkeypatch):
    def modules(**fakes):
        for name, fake in fakes.items():
            monkeypatch.setitem(sys.modules, name.replace("__", "."), fake)

    yield modules
    sys.modules.pop("pyttsx3.drivers.nsss", None)


@pytest.fixture
def macos(install):
    class NSObject:
        @classmethod
        def alloc(cls):
            return cls.__new__(cls)

    class Synthesizer:
        """Like the real one, it writes its file and calls back only while the run loop runs."""

        def __init__(self):
            self.state = Fake(voice="", rate=0, volume=1, delegate=None)  # As on macOS 15.

        def __getattr__(self, name):
            if name.startswith("set"):
                return lambda value: setattr(self.state, name[3:-1].lower(), value)
            return lambda: getattr(self.state, name)

        def startSpeakingString_toURL_(self, text, url):
            mac.latest = self.state
            (mac.stalled if text in mac.stalls else mac.jobs).append((self, url, text))
            mac.stalls.discard(text)

    def run(_until):
        while mac.jobs:
            synthesizer, url, text = mac.jobs.pop(0)
            if succeeded := text != "unspeakable":
                write_speech(url, text, format="AIFF")
            synthesizer.state.delegate.speechSynthesizer_didFinishSpeaking_(synthesizer, succeeded)

    mac = Fake(jobs=[], stalled=[], stalls=set(), default=DANIEL)
    speech = Fake(
        alloc=lambda: Fake(initWithVoice_=lambda _: Synthesizer()),
        availableVoices=lambda: [ALBERT, EDDY, SAMANTHA, DANIEL],
        defaultVoice=lambda: mac.default,
        attributesForVoice_=lambda name: {
            "VoiceIdentifier": name, "VoiceName": name, "VoiceLocaleIdentifier": "en_US",
        },
    )  # fmt: skip
    foundation = Fake(
        NSURL=Fake(fileURLWithPath_=str),
        NSDate=Fake(dateWithTimeIntervalSinceNow_=float),
        NSRunLoop=Fake(currentRunLoop=lambda: Fake(runUntilDate_=run)),
        NSObject=NSObject,
        NSTimer=None,
        NSDefaultRunLoopMode=None,
    )
    helper = Fake(PyObjCAppHelperRunLoopStopper=NSObject)
    install(
        objc=Fake(python_method=lambda method: method, super=super),
        AppKit=Fake(NSSpeechSynthesizer=speech),
        Foundation=foundation,
        PyObjCTools=Fake(AppHelper=helper),
        PyObjCTools__AppHelper=helper,
    )
    return mac


def test_it_speaks_more_than_once_from_aiff_and_leaves_no_file(macos, tmp_path):
    system = SystemVoices(str(tmp_path), "darwin")
    voice = system.voices[1]
    assert [len(system.render("x" * n, voice, 300)[0]) for n in range(1, 101)] == [*range(1, 101)]
    assert (macos.latest.voice, macos.latest.rate, [*tmp_path.iterdir()]) == (SAMANTHA, 300, [])


@pytest.mark.parametrize(
    ("default", "order"),
    [(DANIEL, [DANIEL, SAMANTHA, EDDY, ALBERT]), (None, [SAMANTHA, DANIEL, EDDY, ALBERT])],
)
def test_the_default_voice_comes_first_and_novelty_voices_last(macos, tmp_path, default, order):
    macos.default = default
    assert [voice.id for voice in SystemVoices(str(tmp_path), "darwin").voices] == order


def test_a_failure_is_not_answered_with_the_sentence_before(macos, tmp_path):
    system = SystemVoices(str(tmp_path), "darwin")
    system.render("before", system.voices[0], 200)
    with pytest.raises(soundfile.LibsndfileError):
        system.render("unspeakable", system.voices[0], 200)


def test_after_a_time_out_each_sentence_is_its_own(macos, tmp_path, monkeypatch):
    monkeypatch.setattr("ludo_access.audio.synths.system.MACOS_RENDER_SECONDS", 0.05)
    system = SystemVoices(str(tmp_path), "darwin")
    macos.stalls.add("slow")
    assert len(system.render("slow", system.voices[0], 200)[0]) == 4
    macos.jobs += macos.stalled  # The first try finishes after all.
    assert [len(system.render("x" * n, system.voices[0], 200)[0]) for n in (7, 8)] == [7, 8]

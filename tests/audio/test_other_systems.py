"""pyttsx3's real Windows and macOS drivers, over fakes of the system layer beneath them."""

import sys
from types import SimpleNamespace as Fake

import numpy as np
import pytest
import soundfile

from ludo_access.audio.protocol import Voice
from ludo_access.audio.system_voices import SystemVoices


def write_speech(path, text, **options):
    """One sample for each character, so that a test can tell whose file it reads."""
    soundfile.write(path, np.full(len(text), 0.5), 22050, **options)


@pytest.fixture
def install(monkeypatch):
    def modules(**fakes):
        for name, fake in fakes.items():
            monkeypatch.setitem(sys.modules, name.replace("__", "."), fake)

    yield modules
    for driver in ("sapi5", "nsss"):
        sys.modules.pop(f"pyttsx3.drivers.{driver}", None)


@pytest.fixture
def windows(install):
    class ComError(Exception):
        pass

    def token(name, language):
        def attribute(_):
            if language is None:
                raise ComError
            return language

        return Fake(Id=name, GetDescription=lambda: name, GetAttribute=attribute)

    tokens = [token("Haruka", "411"), token("Odd", None), token("Zira", "409;9")]
    voice = Fake(Voice=tokens[2], GetVoices=lambda: tokens, AudioOutputStream=None)
    voice.Speak = lambda text, *_: write_speech(voice.AudioOutputStream.path, text)
    stream = Fake(close=lambda: None, Open=lambda path, _: setattr(stream, "path", path))
    objects = {"sapi.spvoice": voice, "sapi.spfilestream": stream}
    client = Fake(CreateObject=lambda name: objects[name.lower()], GetEvents=lambda *_: None)
    install(
        comtypes=Fake(client=client, COMError=ComError),
        comtypes__client=client,
        comtypes__gen=Fake(SpeechLib=Fake(SSFMCreateForWrite=3)),
        pythoncom=Fake(PumpWaitingMessages=lambda: None),
    )
    return voice


@pytest.fixture
def macos(install):
    class NSObject:
        @classmethod
        def alloc(cls):
            return cls.__new__(cls)

    class Synthesizer:
        """Like the real one, it writes its file and calls back only while the run loop runs."""

        state = Fake(voice="Kyoko", rate=0, volume=1, job=None, delegate=None)

        def __getattr__(self, name):
            if name.startswith("set"):
                return lambda value: setattr(self.state, name[3:-1].lower(), value)
            return lambda: getattr(self.state, name)

        def startSpeakingString_toURL_(self, text, url):
            self.state.job = url, text

        def run(self, _until):
            if job := self.state.job:
                write_speech(*job, format="AIFF")
                self.state.job = None
                self.state.delegate.speechSynthesizer_didFinishSpeaking_(self, True)

    synthesizer, locales = Synthesizer(), {"Alex": "en_US", "Kyoko": "ja_JP"}
    speech = Fake(
        alloc=lambda: Fake(initWithVoice_=lambda _: synthesizer),
        availableVoices=lambda: locales,
        attributesForVoice_=lambda name: {
            "VoiceIdentifier": name, "VoiceName": name, "VoiceLocaleIdentifier": locales[name],
        },
    )  # fmt: skip
    foundation = Fake(
        NSURL=Fake(fileURLWithPath_=str),
        NSDate=Fake(dateWithTimeIntervalSinceNow_=float),
        NSRunLoop=Fake(currentRunLoop=lambda: Fake(runUntilDate_=synthesizer.run)),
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
    return synthesizer.state


def test_windows_speaks_more_than_once_and_survives_odd_voices(windows, tmp_path):
    system = SystemVoices(str(tmp_path), "sapi5")
    assert system.voices == [Voice("Zira", "Zira", "en"), Voice("Haruka", "Haruka", "ja")]
    assert [len(system.render("x" * n, "Zira", 200)[0]) for n in range(1, 101)] == list(
        range(1, 101)
    )
    system.render("はい", "Haruka", 450)
    assert (windows.Voice.Id, windows.Rate) == ("Haruka", 10)
    with pytest.raises(RuntimeError, match="unknown voice"):
        system.render("x", "Gone", 200)


def test_macos_speaks_more_than_once_from_aiff(macos, tmp_path):
    system = SystemVoices(str(tmp_path), "nsss")
    assert system.voices == [Voice("Kyoko", "Kyoko", "ja"), Voice("Alex", "Alex", "en")]
    assert [len(system.render("x" * n, "Alex", 300)[0]) for n in range(1, 101)] == list(
        range(1, 101)
    )
    assert (macos.voice, macos.rate) == ("Alex", 300)

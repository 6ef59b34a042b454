"""Stands in for SAPI's objects under Windows CPython. Put this folder on its PYTHONPATH.

Only comtypes.client and comtypes.gen are replaced: COM's start-up, pyttsx3's driver, the files
and the sound device stay real. A text is said as a tone, as long as a voice would take.
"""

import importlib.abc
import importlib.util
import math
import os
import struct
import sys
import wave
from types import SimpleNamespace as Fake


def token(name, language, pitch):
    def attribute(_):
        if language is None:
            raise sys.modules["comtypes"].COMError(-2147200966, "no such attribute", None)
        return language

    return Fake(Id=name, GetDescription=lambda *_: name, GetAttribute=attribute, pitch=pitch)


ZIRA = token("Zira", "409;9", 440)
CLASSIC = [token("Broken", "809", None), token("Odd", None, 300), ZIRA]
ONE_CORE = [token("Ayumi", "411", 880)]
DEFAULTS = {"sound": ZIRA, "mute": CLASSIC[0], "unlisted": ONE_CORE[0], "gone": None}


class Stream:
    def Open(self, path, *_):
        import _winapi

        # SAPI shares its file with nobody.
        self._handle = _winapi.CreateFile(path, _winapi.GENERIC_WRITE, 0, 0, 2, 0, 0)

    def write(self, data):
        sys.modules["_winapi"].WriteFile(self._handle, data)

    def flush(self):
        pass

    def tell(self):
        return 0

    def close(self):
        sys.modules["_winapi"].CloseHandle(self._handle)


class SpVoice:
    Rate, AudioOutputStream = 0, None

    def __init__(self):
        self._voice = DEFAULTS[os.environ.get("FAKE_SAPI_DEFAULT", "sound")]

    @property
    def Voice(self):
        if self._voice is None:
            raise sys.modules["comtypes"].COMError(-2147200966, "no such voice", None)
        return self._voice

    @Voice.setter
    def Voice(self, voice):
        self._voice = voice

    def GetVoices(self, *_):
        return CLASSIC

    def Speak(self, text, *_):
        if self.Voice.pitch is None:
            raise OSError("the voice's data is missing")
        count = round(22050 * 0.06 * len(text) / 1.11**self.Rate)
        turn = 2 * math.pi * self.Voice.pitch / 22050
        with wave.open(self.AudioOutputStream, "wb") as file:
            file.setparams((1, 2, 22050, count, "NONE", ""))
            file.writeframes(
                struct.pack(f"<{count}h", *(int(12000 * math.sin(n * turn)) for n in range(count)))
            )


class Category:
    def SetId(self, key, *_):
        self._tokens = ONE_CORE if key.endswith(r"\Speech_OneCore\Voices") else CLASSIC

    def EnumerateTokens(self, *_):
        return self._tokens


def create(name, **_):
    if os.environ.get("FAKE_SAPI_IS_MISSING"):
        raise OSError("Class not registered")
    kinds = {"spvoice": SpVoice, "spfilestream": Stream, "spobjecttokencategory": Category}
    return kinds[name.lower().removeprefix("sapi.")]()


class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name, path, target=None):
        is_ours = name in ("comtypes.client", "comtypes.gen")
        return importlib.util.spec_from_loader(name, self) if is_ours else None

    def exec_module(self, module):
        module.CreateObject, module.GetEvents = create, lambda *_: None
        module.SpeechLib = Fake(SSFMCreateForWrite=3)


sys.meta_path.insert(0, Finder())

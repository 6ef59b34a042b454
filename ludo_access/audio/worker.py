"""The process that owns the speech engine and the sound device. It ends when its input closes.

The main thread renders speech, as pyttsx3 requires. Another reads requests, so that silence
never waits for a sentence to be rendered.
"""

import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import NoReturn, TextIO

import miniaudio
import numpy as np

from ludo_access.audio.cues import Samples, cue, silence
from ludo_access.audio.mixer import Clip, Mixer
from ludo_access.audio.protocol import Event, Item, Request
from ludo_access.audio.speech import Speech

_BEAT_SECONDS, _IDLE_PROMISE_SECONDS = 0.25, 3
# Long enough for a wireless headset to wake.
_BEATS_WITHOUT_DEVICE = 12


class Worker:
    def __init__(self, folder: str, reports: TextIO) -> None:
        self._folder, self._reports, self._report_lock = folder, reports, threading.Lock()
        self._mixer, self._speech = Mixer(), Speech(folder, self._report)
        self._jobs: SimpleQueue[tuple[Request, int]] = SimpleQueue()

    def run(self, requests: Iterable[str]) -> NoReturn:
        threading.Thread(target=self._listen, args=(requests,), daemon=True).start()
        try:
            self._serve()
        finally:
            self._leave()

    def _leave(self) -> NoReturn:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(0)  # The engines can hang in an orderly shutdown.

    def _report(self, event: Event, *details: object) -> None:
        with self._report_lock, suppress(OSError):
            print(json.dumps([event, *details]), file=self._reports, flush=True)

    def _listen(self, requests: Iterable[str]) -> None:
        try:
            for text in requests:
                request = Request(*json.loads(text))
                request = request._replace(items=[Item(*item) for item in request.items])
                self._mixer.begin(request.serial, request.volume / 100)
                queued = 0
                for item in request.items:
                    words = self._speech.ready(item.text, request) if item.text else silence(0)
                    if words is None:
                        break
                    self._queue(request, queued, words)
                    queued += 1
                self._jobs.put((request, queued))
        finally:
            self._leave()

    def _serve(self) -> None:
        try:
            device = self._mixer.open_device()
            self._report(Event.DEVICE_OPEN)
        except miniaudio.MiniaudioError:
            device = None
            self._report(Event.NO_DEVICE)
        pulls, stalled, checked = -1, 0, time.monotonic()
        while device is None or stalled < _BEATS_WITHOUT_DEVICE:
            self._report(Event.ALIVE, _IDLE_PROMISE_SECONDS)
            with suppress(Empty):
                self._work(*self._jobs.get(timeout=_BEAT_SECONDS))
            if time.monotonic() - checked >= _BEAT_SECONDS:
                stalled = stalled + 1 if pulls == self._mixer.pulls else 0
                pulls, checked = self._mixer.pulls, time.monotonic()

    def _work(self, request: Request, queued: int) -> None:
        if request.list_voices:
            self._report(Event.VOICES, self._speech.voices)
        for index, item in enumerate(request.items[queued:], queued):
            if not self._jobs.empty():
                return
            self._queue(request, index, self._speech.render(item.text, request))
        for text in request.likely_next:
            if self._jobs.empty():
                self._speech.render(text, request)

    def _queue(self, request: Request, index: int, words: Samples) -> None:
        item = request.items[index]
        sound = cue(item.cue, item.pan) if item.cue else None
        frames = words[:, None]
        if sound is not None and not len(words):
            rest = np.column_stack([silence(item.pause)] * 2)
            frames, sound = np.concatenate([sound, rest]), None
        heard = partial(self._report, Event.HEARD, request.serial, index)
        self._mixer.add(request.serial, Clip(frames, sound, heard))


def main() -> None:
    # The libraries print, and on Windows some hang at import while standard input is being read.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    reports = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    Worker(sys.argv[1], reports).run(requests)


if __name__ == "__main__":
    main()

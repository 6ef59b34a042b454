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
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn, TextIO

import numpy as np

from ludo_access.audio.cues import Samples, cue, silence
from ludo_access.audio.mixer import Clip, Mixer
from ludo_access.audio.protocol import Item, Query, Report, Request
from ludo_access.audio.speech import Kinds, Speech
from ludo_access.audio.synths.open_jtalk import OpenJTalk
from ludo_access.audio.synths.piper import Piper
from ludo_access.audio.synths.system import SystemVoices, claim_thread

_BEAT_SECONDS, _IDLE_PROMISE_SECONDS = 0.25, 3
# Long enough for a wireless headset to wake.
_BEATS_WITHOUT_DEVICE = 12
_SECONDS_AHEAD = 15  # Of speech rendered but not yet heard. It bounds the memory.


class Worker:
    def __init__(self, folder: str, voices_folder: Path, reports: TextIO) -> None:
        self._folder, self._reports, self._report_lock = folder, reports, threading.Lock()
        kinds: Kinds = {
            "pyttsx3": partial(SystemVoices, folder),
            "Open JTalk": OpenJTalk,
            "Piper": partial(Piper, voices_folder, partial(self._report, Report.CAUSE)),
        }
        self._mixer, self._speech = Mixer(), Speech(kinds, self._report)
        self._jobs: SimpleQueue[tuple[Request, int]] = SimpleQueue()

    def run(self, requests: Iterable[str]) -> NoReturn:
        threading.Thread(target=self._listen, args=(requests,), daemon=True).start()
        try:
            self._serve()
        finally:
            self._leave()

    def _leave(self) -> NoReturn:
        if has_crashed := sys.exception() is not None:
            traceback.print_exc()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(has_crashed)  # The engines can hang in an orderly shutdown.

    def _report(self, event: Report, *details: object) -> None:
        with self._report_lock, suppress(OSError):
            print(json.dumps([event, *details]), file=self._reports, flush=True)

    def _listen(self, requests: Iterable[str]) -> None:
        try:
            for text in requests:
                request = Request(*json.loads(text))
                request = request._replace(items=[Item(*item) for item in request.items])
                if request.first:
                    self._jobs.put((request, request.first))
                    continue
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
        with self._speech.reporting("COM"):
            claim_thread()
        device = None
        with self._speech.reporting("miniaudio"):
            device = self._mixer.open_device()
        self._report(Report.DEVICE_OPEN if device else Report.NO_DEVICE)
        work: Iterator[bool] = iter(())
        pulls, stalled, checked = -1, 0, time.monotonic()
        while device is None or stalled < _BEATS_WITHOUT_DEVICE:
            self._report(Report.ALIVE, _IDLE_PROMISE_SECONDS)
            has_room = self._jobs.empty() and self._mixer.queued_seconds < _SECONDS_AHEAD
            is_busy = has_room and next(work, False)
            with suppress(Empty):
                request, queued = self._jobs.get(timeout=0 if is_busy else _BEAT_SECONDS)
                self._answer(request)
                work = chain(work if request.first else (), self._work(request, queued))
            if time.monotonic() - checked >= _BEAT_SECONDS:
                stalled = stalled + 1 if pulls == self._mixer.pulls else 0
                pulls, checked = self._mixer.pulls, time.monotonic()
        print("The sound device stopped.", file=sys.stderr, flush=True)

    def _answer(self, request: Request) -> None:
        if request.query == Query.CHECKED_VOICES:
            self._speech.check(request)
        if request.query:
            self._report(Report.VOICES, self._speech.voices)

    def _work(self, request: Request, queued: int) -> Iterator[bool]:
        """One sentence at a step, so that a new request cuts in. Yields False while it waits."""
        for index, item in enumerate(request.items[queued:], queued):
            self._queue(request, index, self._speech.render(item.text, request))
            yield True
        for text in request.likely_next:
            while self._speech.is_loading(request):
                yield False
            self._speech.render(text, request)
            yield True

    def _queue(self, request: Request, index: int, words: Samples) -> None:
        item = request.items[index]
        sound = cue(item.cue, item.pan) if item.cue else None
        frames = words[:, None]
        if sound is not None and not len(words):
            rest = np.column_stack([silence(item.pause)] * 2)
            frames, sound = np.concatenate([sound, rest]), None
        heard = partial(self._report, Report.HEARD, request.serial, index)
        self._mixer.add(request.serial, Clip(frames, sound, heard))


def main() -> None:
    # The libraries print, and on Windows some hang at import while standard input is being read.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    reports = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    # Piper and Open JTalk load ONNX Runtime, which would otherwise report its use over the network.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    Worker(sys.argv[1], Path(sys.argv[2]), reports).run(requests)


if __name__ == "__main__":
    main()

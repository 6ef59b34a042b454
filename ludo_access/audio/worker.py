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
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn, TextIO

from ludo_access.audio.cues import rendered
from ludo_access.audio.instruments import Samples, silence
from ludo_access.audio.mixer import Clip, Mixer
from ludo_access.audio.protocol import Item, Query, Report, Request
from ludo_access.audio.speech import Kinds, Speech
from ludo_access.audio.synths.open_jtalk import OpenJTalk
from ludo_access.audio.synths.piper import Piper
from ludo_access.audio.synths.system import SystemVoices, claim_thread
from ludo_access.narration.announcement import Stroke

_BEAT_SECONDS = 0.25
_IDLE_PROMISE_SECONDS = 3
# Long enough for a wireless headset to wake.
_BEATS_WITHOUT_DEVICE = 12
_SECONDS_AHEAD = 15  # Of speech rendered but not yet heard. It bounds the memory.


def _read_request(text: str) -> Request:
    request = Request(*json.loads(text))
    items = [
        Item(words, tuple(Stroke(*stroke) for stroke in strokes))
        for words, strokes in request.items
    ]
    return request._replace(items=items)


class _DeviceWatch:
    """Notices a sound device that no longer asks the mixer for frames."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._pulls: int | None = None
        self._idle_beats = 0
        self._checked_at = time.monotonic()

    def has_stopped(self) -> bool:
        if time.monotonic() - self._checked_at >= _BEAT_SECONDS:
            if self._pulls == self._mixer.pulls:
                self._idle_beats += 1
            else:
                self._idle_beats = 0
            self._pulls = self._mixer.pulls
            self._checked_at = time.monotonic()
        return self._idle_beats >= _BEATS_WITHOUT_DEVICE


class Worker:
    def __init__(self, folder: str, voices_folder: Path, reports: TextIO) -> None:
        self._folder = folder
        self._reports = reports
        self._report_lock = threading.Lock()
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
        has_crashed = sys.exception() is not None
        if has_crashed:
            traceback.print_exc()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(1 if has_crashed else 0)  # The engines can hang in an orderly shutdown.

    def _report(self, event: Report, *details: object) -> None:
        with self._report_lock, suppress(OSError):
            print(json.dumps([event, *details]), file=self._reports, flush=True)

    def _listen(self, requests: Iterable[str]) -> None:
        try:
            for text in requests:
                request = _read_request(text)
                self._mixer.begin(request.serial, request.volume / 100)
                self._jobs.put((request, self._queue_what_is_ready(request)))
        finally:
            self._leave()

    def _queue_what_is_ready(self, request: Request) -> int:
        """Play the first items at once, as far as they need no rendering, and count them."""
        for index, item in enumerate(request.items):
            words = self._speech.ready(item.text, request) if item.text else silence(0)
            if words is None:
                return index
            self._queue(request, index, words)
        return len(request.items)

    def _serve(self) -> None:
        with self._speech.reporting("COM"):
            claim_thread()
        device = None
        with self._speech.reporting("miniaudio"):
            device = self._mixer.open_device()
        self._report(Report.DEVICE_OPEN if device else Report.NO_DEVICE)
        work: Iterator[bool] = iter(())
        watch = _DeviceWatch(self._mixer)
        while device is None or not watch.has_stopped():
            self._report(Report.ALIVE, _IDLE_PROMISE_SECONDS)
            has_room = self._jobs.empty() and self._mixer.queued_seconds < _SECONDS_AHEAD
            is_busy = has_room and next(work, False)
            with suppress(Empty):
                request, queued = self._jobs.get(timeout=0 if is_busy else _BEAT_SECONDS)
                self._answer(request)
                work = self._work(request, queued)
        print("The sound device stopped.", file=sys.stderr, flush=True)

    def _answer(self, request: Request) -> None:
        if request.query == Query.CHECKED_VOICES:
            self._speech.check(request)
        if request.query:
            self._report(Report.VOICES, self._speech.voices)

    def _work(self, request: Request, queued: int) -> Iterator[bool]:
        """Render a sentence a step, so that a new request cuts in. Yields False while it waits."""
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
        sound = rendered(item.strokes) * (request.sound_volume / 100) if item.strokes else None
        heard = partial(self._report, Report.HEARD, request.serial, index)
        waits = not len(words) or index == len(request.items) - 1
        self._mixer.add(request.serial, Clip(words[:, None], sound, heard, waits))


def main() -> None:
    # The libraries print, and on Windows some hang at import while standard input is being read.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    reports = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    Worker(sys.argv[1], Path(sys.argv[2]), reports).run(requests)


if __name__ == "__main__":
    main()

"""The process that owns the speech engine and the sound device. It ends when its input closes.

The main thread renders speech, as pyttsx3 requires. Another reads requests, so that silence
never waits for a sentence to be rendered. A third looks after the device.
"""

import os
import shutil
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn, TextIO

from ludo_access.audio.cues import rendered
from ludo_access.audio.device import Device
from ludo_access.audio.instruments import SAMPLE_RATE, Samples, silence
from ludo_access.audio.mixer import Clip, Mixer
from ludo_access.audio.protocol import (
    Alive,
    AudioRequest,
    Failed,
    Heard,
    Query,
    Report,
    VoiceList,
    decode_request,
    encode_report,
)
from ludo_access.audio.renderer import SpeechRenderer, SynthFactories
from ludo_access.audio.synths.open_jtalk import OpenJTalk
from ludo_access.audio.synths.piper import Piper
from ludo_access.audio.synths.system import SystemVoices

_BEAT_SECONDS = 0.25
_IDLE_HEARTBEAT_SECONDS = 3
_SECONDS_AHEAD = 15  # Of speech rendered but not yet heard. It bounds the memory.


class Worker:
    """Renders requests into the mixer, and reports on their progress."""

    def __init__(self, folder: str, voices_folder: Path, reports: TextIO) -> None:
        self._folder = folder
        self._reports = reports
        self._report_lock = threading.Lock()
        synths: SynthFactories = {
            "pyttsx3": partial(SystemVoices, folder),
            "Open JTalk": OpenJTalk,
            "Piper": partial(Piper, voices_folder, lambda cause: self._report(Failed(cause))),
        }
        self._mixer = Mixer()
        self._renderer = SpeechRenderer(synths, self._report)
        self._jobs: SimpleQueue[tuple[AudioRequest, int]] = SimpleQueue()

    def run(self, requests: Iterable[str]) -> NoReturn:
        device = Device(self._mixer, self._report, self._leave)
        for task in (partial(self._listen, requests), device.keep_playing):
            threading.Thread(target=self._run_then_leave, args=(task,), daemon=True).start()
        self._run_then_leave(self._serve)

    def _run_then_leave(self, task: Callable[[], object]) -> NoReturn:
        try:
            task()
        finally:
            self._leave()

    def _leave(self) -> NoReturn:
        has_crashed = sys.exception() is not None
        if has_crashed:
            traceback.print_exc()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(1 if has_crashed else 0)  # The engines can hang in an orderly shutdown.

    def _report(self, report: Report) -> None:
        # The game has gone. Windows tells that as EINVAL, not as a broken pipe.
        with self._report_lock, suppress(OSError):
            print(encode_report(report), file=self._reports, flush=True)

    def _listen(self, requests: Iterable[str]) -> None:
        for text in requests:
            request = decode_request(text)
            self._mixer.begin(request.serial, request.volume / 100)
            self._jobs.put((request, self._queue_what_is_ready(request)))

    def _queue_what_is_ready(self, request: AudioRequest) -> int:
        """Play the first utterances at once, as far as they need no rendering, and count them."""
        for index, utterance in enumerate(request.utterances):
            words = self._renderer.ready(utterance.text, request) if utterance.text else silence(0)
            if words is None:
                return index
            self._queue(request, index, words)
        return len(request.utterances)

    def _serve(self) -> None:
        work: Iterator[bool] = iter(())
        while True:
            self._report(Alive(_IDLE_HEARTBEAT_SECONDS))
            has_room = self._jobs.empty() and self._mixer.queued_seconds < _SECONDS_AHEAD
            is_busy = has_room and next(work, False)
            try:
                request, queued = self._jobs.get(timeout=0 if is_busy else _BEAT_SECONDS)
            except Empty:
                continue
            self._answer_query(request)
            work = self._work(request, queued)

    def _answer_query(self, request: AudioRequest) -> None:
        if request.query == Query.CHECKED_VOICES:
            self._renderer.check(request)
        if request.query:
            self._report(VoiceList(self._renderer.voices))

    def _work(self, request: AudioRequest, queued: int) -> Iterator[bool]:
        """Render a sentence a step, so that a new request cuts in. Yields False while it waits."""
        for index, utterance in enumerate(request.utterances[queued:], queued):
            self._queue(request, index, self._renderer.render(utterance.text, request))
            yield True
        for text in request.likely_next:
            while self._renderer.is_loading(request):
                yield False
            self._renderer.render(text, request)
            yield True

    def _queue(self, request: AudioRequest, index: int, words: Samples) -> None:
        utterance = request.utterances[index]
        cue = (
            rendered(utterance.strokes) * (request.sound_volume / 100)
            if utterance.strokes
            else None
        )
        heard = partial(self._report, Heard(request.serial, index))
        lead = round(utterance.lead * SAMPLE_RATE)
        self._mixer.add(request.serial, Clip(words[:, None], cue, heard, lead))


def main() -> None:
    # The libraries print, and on Windows some hang at import while standard input is being read.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    reports = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    Worker(sys.argv[1], Path(sys.argv[2]), reports).run(requests)


if __name__ == "__main__":
    main()

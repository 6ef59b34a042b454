"""The game's handle on one worker process. Nothing here makes the prompt wait."""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from ludo_access.audio.protocol import Alive, AudioRequest, Failed, Report, decode_report

_START_SECONDS = 30.0
_TICK_SECONDS = 0.25


class WorkerProcess:
    def __init__(self, voices_folder: Path) -> None:
        # Whichever of the two processes outlives the other removes the folder.
        self._folder = "" if sys.platform == "linux" else tempfile.mkdtemp(prefix="ludo-speech-")
        # Its own group keeps Ctrl+C from it; and if it is stopped, being orphaned ends it.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
        self._process = subprocess.Popen(
            [sys.executable, "-m", "ludo_access.audio.worker", self._folder, voices_folder],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            **apart,
        )
        self._requests: SimpleQueue[AudioRequest | None] = SimpleQueue()
        self._reports: SimpleQueue[Report | None] = SimpleQueue()
        self._last_error = ""
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def send(self, request: AudioRequest) -> None:
        self._requests.put(request)

    def reports(self) -> Iterator[Report]:
        """Yield the worker's reports, until it ends or misses a heartbeat."""
        # Counted in ticks, not by the clock, so that a suspended game blames nobody.
        seconds_left = _START_SECONDS
        while seconds_left > 0:
            try:
                report = self._reports.get(timeout=_TICK_SECONDS)
            except Empty:
                seconds_left -= _TICK_SECONDS
                continue
            if report is None:
                self._error_reader.join(1)
                if status := self._process.wait():
                    yield Failed(f"exit {status} {self._last_error}".strip())
                return
            if isinstance(report, Alive):
                seconds_left = report.next_within
            else:
                yield report
        yield Failed("TimeoutError")

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.put(None)
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _write(self) -> None:
        assert self._process.stdin
        # The worker has gone, and `reports` tells why. On Windows that is EINVAL, not EPIPE.
        with suppress(OSError), self._process.stdin as pipe:
            while request := self._requests.get():
                print(json.dumps(request), file=pipe, flush=True)

    def _read_errors(self) -> None:
        """Keep the last line of the worker's errors, which names the cause of a crash."""
        assert self._process.stderr
        with self._process.stderr as pipe:
            for text in pipe:
                self._last_error = text.strip() or self._last_error

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for text in pipe:
                if report := decode_report(text):
                    self._reports.put(report)
        self._reports.put(None)

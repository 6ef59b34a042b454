"""The game's handle on the worker, with a script in the worker's place."""

import subprocess
import sys

import pytest

from ludo_access.audio.protocol import Heard, NoVoice, decode_report, encode_report
from ludo_access.audio.worker_process import WorkerProcess

STRAY_LINES = [
    "Hello from a library",
    "Failed to load the plugin",
    "Alive",
    "Heard 3",
    'Failed {"plugin": "jack"}',
    'VoiceList {"voices": [1]}',
    "",
]


@pytest.mark.parametrize("line", STRAY_LINES)
def test_a_line_that_a_library_prints_is_no_report(line):
    assert decode_report(f"{line}\n") is None


def test_reports_still_arrive_after_a_library_has_printed(monkeypatch, tmp_path):
    reports = [NoVoice(), Heard(1, 0)]
    printed = "\n".join([*STRAY_LINES, *map(encode_report, reports), 'Heard {"serial": 1, "ind'])
    script, popen = f"print({printed!r}, end='')", subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **options: popen([sys.executable, "-c", script], **options)
    )
    worker = WorkerProcess(tmp_path)
    try:
        assert list(worker.reports()) == reports
    finally:
        worker.end()

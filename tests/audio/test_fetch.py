"""Fetching Piper's real model from a stand-in hub on this machine."""

import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ludo_access.audio.fetch import REVISION
from tests.support import wording
from tests.support.program import LUDO, needs, numbers_in, posix_only, run, said

pytestmark = [pytest.mark.soak, needs(module="piper")]


@pytest.fixture
def hub(natural_voice, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            data = (natural_voice / Path(self.path).name).read_bytes()
            server.asked.append(self.path)
            if not server.has_history and "/main/" not in self.path:
                self.send_error(404)
                return
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[: server.cut])
            if server.stalls and len(data) > server.cut:
                release.wait(60)

        def log_message(self, *_):
            pass

    server, release = ThreadingHTTPServer(("127.0.0.1", 0), Handler), threading.Event()
    server.asked, server.status, server.cut, server.stalls = [], 200, None, False
    server.has_history = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LUDO_ACCESS_VOICES")
    yield server
    release.set()
    server.shutdown()
    server.server_close()


def test_fetching_tells_the_size_then_progress_and_happens_once(hub):
    first, *progress, last = said("fetch-voice").splitlines()
    assert 64 in numbers_in(first) and last == wording.VOICE_IS_READY.text
    assert [*map(numbers_in, progress)] == [[20], [40], [60], [80]]
    assert said("fetch-voice") == f"{last}\n" and len(hub.asked) == 2
    assert "Voice: Piper ljspeech." in said(typed=["set"])
    assert all(f"/resolve/{REVISION}/" in path for path in hub.asked)


def test_a_mirror_without_the_pinned_revision_still_serves(hub):
    hub.has_history = False
    assert wording.VOICE_IS_READY.is_in(said("fetch-voice"))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"cut": 30_000_000}, wording.VOICE_CUT_SHORT.text), ({"status": 503}, "503")],
)
def test_a_failed_fetch_tells_why_and_leaves_nothing(hub, home, fault, cause):
    vars(hub).update(fault)
    done = run("fetch-voice")
    assert (done.returncode, cause in done.stderr, [*home.glob("voices/*")]) == (1, True, [])


@posix_only
def test_an_interrupted_fetch_leaves_nothing(hub, home):
    hub.cut, hub.stalls = 30_000_000, True
    with subprocess.Popen([*LUDO, "fetch-voice"], stdout=subprocess.PIPE, text=True) as fetching:
        assert [40] in map(numbers_in, iter(fetching.stdout.readline, ""))
        fetching.send_signal(signal.SIGINT)
        assert fetching.stdout.read() == f"{wording.FETCH_STOPPED.text}\n"
    assert (fetching.returncode, [*home.glob("voices/*")]) == (130, [])

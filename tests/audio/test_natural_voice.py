"""Piper with its real model, and fetching that from a stand-in hub on this machine."""

import re
import shutil
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

import pytest

from ludo_access.audio.fetch import REVISION
from ludo_access.audio.synths.piper import Piper
from tests.support.ear import Ear, needs_ear, seconds
from tests.support.program import EXAMPLE, LUDO, needs, posix_only, run, said
from tests.support.terminal import ESCAPE, Tty

pytestmark = needs(module="piper")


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
    assert "64 megabytes" in first and "ready" in last
    assert progress == [f"{percent} percent." for percent in (20, 40, 60, 80)]
    assert said("fetch-voice") == f"{last}\n" and len(hub.asked) == 2
    assert "Voice: Piper ljspeech." in said(typed=["set"])
    assert all(f"/resolve/{REVISION}/" in path for path in hub.asked)


def test_a_mirror_without_the_pinned_revision_still_serves(hub):
    hub.has_history = False
    assert "ready" in said("fetch-voice")


@needs(module="pyopenjtalk")
@pytest.mark.parametrize("synth", ["Piper(Path(sys.argv[1]), print)", "OpenJTalk()"])
def test_telemetry_is_turned_off_before_any_model_opens(natural_voice, synth):
    script = f"""
import sys, onnxruntime
from pathlib import Path
from ludo_access.audio.worker import OpenJTalk, Piper
session = onnxruntime.InferenceSession
onnxruntime.disable_telemetry_events = lambda: print("Off.")
onnxruntime.InferenceSession = lambda *a, **k: print("Model.") or session(*a, **k)
synth = {synth}
synth.render("1", synth.voices[0], 200)
"""
    env = {"ORT_DISABLE_TELEMETRY": "1"}  # The script loads the runtime before the game can.
    told = run("-c", script, natural_voice, command=[sys.executable], env=env).stdout
    assert told.startswith("Off.\nModel.\n")


@pytest.mark.parametrize(
    ("fault", "cause"), [({"cut": 30_000_000}, "did not arrive whole"), ({"status": 503}, "503")]
)
def test_a_failed_fetch_tells_why_and_leaves_nothing(hub, home, fault, cause):
    vars(hub).update(fault)
    done = run("fetch-voice")
    assert (done.returncode, cause in done.stderr, [*home.glob("voices/*")]) == (1, True, [])


@posix_only
def test_an_interrupted_fetch_leaves_nothing(hub, home):
    hub.cut, hub.stalls = 30_000_000, True
    with subprocess.Popen([*LUDO, "fetch-voice"], stdout=subprocess.PIPE, text=True) as fetching:
        assert "40 percent.\n" in iter(fetching.stdout.readline, "")
        fetching.send_signal(signal.SIGINT)
        assert fetching.stdout.read() == "Stopped. Nothing was kept.\n"
    assert (fetching.returncode, [*home.glob("voices/*")]) == (130, [])


@needs("espeak-ng")
def test_a_players_own_voices_are_listed_and_a_bad_one_is_explained(
    natural_voice, home, monkeypatch
):
    monkeypatch.delenv("LUDO_ACCESS_VOICES")
    (own := home / "voices").mkdir(parents=True)
    shutil.copy(next(natural_voice.glob("*.json")), own / "mine.onnx.json")
    (own / "mine.onnx").write_text("not a model")
    (own / "lonely.onnx").write_text("")
    told = said(typed=["set voice piper", "doctor"])
    assert "The voice for English is Piper ljspeech." in told
    assert "Cause: lonely.onnx: FileNotFoundError" in told and "INVALID_PROTOBUF" in told


def test_each_rate_is_audibly_faster(natural_voice):
    piper = Piper(natural_voice, pytest.fail)
    (voice,) = piper.voices
    text = "Green captures your piece."
    lengths = [len(piper.render(text, voice, rate)[0]) for rate in voice.rates]
    assert all(slow > 1.06 * fast for slow, fast in pairwise(lengths)), lengths


@needs_ear
@pytest.mark.soak
def test_it_is_heard_tells_its_limit_stops_at_escape_and_opens_no_connection(natural_voice):
    said("fetch-voice")
    with Ear() as ear, Tty("--speech", "--position", EXAMPLE, env=ear.env) as tty:
        assert ear.wait_for_sound()
        assert "Cause" not in tty.press("doctor\r")
        assert "Rate: 245 words a minute. This voice goes no faster." in tty.press("set rate 800\r")
        assert "Rate: 220 words a minute.\n" in tty.press("slower\r")
        assert 1.5 < seconds(ear.listen(lambda: tty.press("turn\r"), quiet=2)) < 6
        ear.mark()
        tty.press("rules\r")
        assert ear.wait_for_sound()
        ear.mark()
        tty.send(ESCAPE)
        ear.wait_for_silence(2)
        assert seconds(ear.samples()) < 1
        (worker,) = tty.workers()
        opened = " ".join(str(path.readlink()) for path in Path(f"/proc/{worker}/fd").iterdir())
        local = Path("/proc/net/unix").read_text().split()
        assert {*re.findall(r"socket:\[(\d+)\]", opened)} <= {*local}
        # ONNX Runtime's telemetry keeps a database of what it has still to send.
        assert "onnxruntime" not in opened.lower(), opened

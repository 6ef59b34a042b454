"""Piper with its real model."""

import re
import shutil
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from ludo_access.audio.synths.piper import Piper
from tests.support import wording
from tests.support.ear import Ear, needs_ear, seconds
from tests.support.program import EXAMPLE, needs, run, said
from tests.support.terminal import ESCAPE, Tty

pytestmark = [pytest.mark.soak, needs(module="piper")]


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
    assert wording.VOICE_CHOSEN(language="English", name="Piper ljspeech").is_in(told)
    assert "Cause: lonely.onnx: FileNotFoundError" in told and "INVALID_PROTOBUF" in told


def test_each_rate_is_audibly_faster(natural_voice):
    piper = Piper(natural_voice, pytest.fail)
    (voice,) = piper.voices
    text = "Green captures your piece."
    lengths = [len(piper.render(text, voice, rate)[0]) for rate in voice.rates]
    assert all(slow > 1.06 * fast for slow, fast in pairwise(lengths)), lengths


@needs_ear
def test_it_is_heard_tells_its_limit_stops_at_escape_and_opens_no_connection(natural_voice):
    said("fetch-voice")
    with Ear() as ear, Tty("--speech", "--position", EXAMPLE, env=ear.env) as tty:
        assert ear.wait_for_sound()
        assert "Cause" not in tty.press("doctor\r")
        assert f"Rate: 245 words a minute. {wording.NO_FASTER.text}" in tty.press("set rate 800\r")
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

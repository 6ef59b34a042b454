"""Windows CPython under Wine, heard through a recorded sound server. Only SAPI is a stand-in."""

import json
import os
import time
from itertools import pairwise

import pytest

from tests.support.ear import Ear, is_a_tone, needs_ear, pitch, seconds
from tests.support.program import (
    CACHE,
    EXAMPLE,
    FAKE_SAPI,
    ROOT,
    WINDOWS_LUDO,
    WINDOWS_PYTHON,
    Piped,
    needs,
    run,
    said,
)

pytestmark = [pytest.mark.soak, needs_ear, needs("wine", "micromamba", "uv")]
WINDOWS = {"command": WINDOWS_LUDO, "env": FAKE_SAPI}


@pytest.fixture(autouse=True, scope="module")
def _set_up_quietly():
    assert run("-c", "pass", command=[WINDOWS_PYTHON]).returncode == 0


@pytest.fixture(autouse=True)
def ear(monkeypatch):
    """Always there: with no sound server, Wine itself writes to standard error."""
    with Ear() as listening:
        for name, value in listening.env.items():
            monkeypatch.setenv(name, value)
        yield listening


def speaking(*flags):
    env = os.environ | FAKE_SAPI
    return Piped("--speech", "--position", EXAMPLE, *flags, command=WINDOWS_LUDO, env=env)


def assert_a_new_command_stops_speech(ear, game):
    ear.mark()
    game.ask("rules")
    assert ear.wait_for_sound()
    time.sleep(0.5)
    assert seconds(ear.listen(lambda: game.ask("set speech off"), quiet=2)) < 4


def test_sapi_is_heard_again_and_again_and_a_new_command_stops_it(ear):
    said(typed=["set rate 300"])
    with speaking() as game:
        greeting = ear.listen()
        assert seconds(greeting) > 2 and pitch(greeting) == pytest.approx(440, abs=10)
        assert seconds(ear.listen(lambda: game.ask("rules"))) > 8
        assert_a_new_command_stops_speech(ear, game)
        assert "voice" not in "".join(game.transcript)


def test_a_one_core_voice_is_listed_and_speaks_and_an_odd_voice_does_no_harm(ear):
    assert said("voices", **WINDOWS).splitlines()[:3] == [
        "Voice 1: Zira, English.", "Voice 2: Broken, English.", "Voice 3: Ayumi, Japanese.",
    ]  # fmt: skip
    with speaking("--lang", "ja"):
        assert pitch(ear.listen()) == pytest.approx(880, abs=10)


def test_a_voice_that_raises_does_not_take_the_next_one_with_it(ear):
    said(typed=["set rate 450"])
    with speaking() as game:
        heard = ear.listen(lambda: game.ask("set voice broken"))
        assert seconds(heard) > 0.5 and pitch(heard) == pytest.approx(440, abs=10)
        assert "A voice failed" in game.ask("turn")
        assert "Cause: Broken: OSError: the voice's data is missing" in game.ask("doctor")


def test_the_doctor_tells_why_sapi_does_not_start():
    told = said("doctor", command=WINDOWS_LUDO, env=FAKE_SAPI | {"FAKE_SAPI_IS_MISSING": "1"})
    assert "Cause: pyttsx3: OSError: Class not registered" in told


def test_faster_always_reaches_sapis_next_step(tmp_path):
    script = (
        "import sys; from ludo_access.audio.synths.system import SystemVoices\n"
        "system = SystemVoices(sys.argv[1]); voice = system.voices[0]\n"
        "print([len(system.render('Go on.', voice, rate)[0]) for rate in voice.rates])"
    )
    python = {"command": [WINDOWS_PYTHON], "env": FAKE_SAPI, "cwd": ROOT}
    lengths = json.loads(said("-c", script, tmp_path, **python))
    assert all(1.1 < slow / fast < 1.12 for slow, fast in pairwise(lengths)) and len(lengths) > 10
    told = said("--speech", typed=["set rate 300", "faster", "set rate 800"], **WINDOWS)
    assert "Rate: 361.\n" in told and "Rate: 445. This voice goes no faster." in told


@needs(module="piper")
def test_piper_is_heard_and_a_new_command_stops_it(ear, natural_voice):
    said("fetch-voice")
    with speaking() as game:
        assert "Cause" not in game.ask("doctor")  # It waits for the voice to load.
        heard = ear.listen(lambda: game.ask("turn"), quiet=2)
        assert seconds(heard) > 1.5 and not is_a_tone(heard)
        assert_a_new_command_stops_speech(ear, game)
        assert "failed" not in "".join(game.transcript)


def test_a_data_folder_on_a_network_share_keeps_the_language(tmp_path):
    share = CACHE / "ludo-windows/wine/dosdevices/unc/localhost" / tmp_path.name
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)
    there = {
        "command": WINDOWS_LUDO,
        "env": {"LUDO_ACCESS_HOME": rf"\\localhost\{share.name}\data"},
    }
    said(typed=["set language ja"], **there)
    assert (tmp_path / "data/ludo.sqlite3").exists()
    assert "このヘルプ" in said("--help", **there)
    share.unlink()

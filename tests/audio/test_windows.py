"""Windows CPython under Wine, heard through a recorded sound server. Only SAPI is a stand-in."""

import json
import os
import re
import subprocess
import time
from importlib.metadata import version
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
COMPILER = "x86_64-w64-mingw32-gcc"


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


def add_what_rust_needs(packages):
    """Open JTalk's Rust modules take random bytes from a system library that Wine 8 lacks."""
    source = b"""
        int SystemFunction036(void *, unsigned long);
        int ProcessPrng(void *data, unsigned long count) { return SystemFunction036(data, count); }
    """
    for name in ("pydantic_core", "sudachipy"):
        library = packages / name / "bcryptprimitives.dll"
        subprocess.run([COMPILER, "-shared", "-xc", "-", "-o", library], input=source, check=True)


def using_language(*flags):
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
    with using_language() as game:
        greeting = ear.listen()
        assert seconds(greeting) > 2 and pitch(greeting) == pytest.approx(440, abs=10)
        assert seconds(ear.listen(lambda: game.ask("rules"))) > 8
        assert_a_new_command_stops_speech(ear, game)
        assert "voice" not in "".join(game.transcript)


def test_a_one_core_voice_is_listed_and_speaks_and_an_odd_voice_does_no_harm(ear):
    assert said("voices", **WINDOWS).splitlines()[:3] == [
        "Voice 1: Zira, English.", "Voice 2: Broken, English.", "Voice 3: Ayumi, Japanese.",
    ]  # fmt: skip
    with using_language("--lang", "ja"):
        assert pitch(ear.listen()) == pytest.approx(880, abs=10)


def test_a_voice_that_raises_does_not_take_the_next_one_with_it(ear):
    said(typed=["set rate 450"])
    with using_language() as game:
        heard = ear.listen(lambda: game.ask("set voice broken"))
        assert seconds(heard) > 0.5 and pitch(heard) == pytest.approx(440, abs=10)
        assert "A voice failed" in game.ask("turn")
        assert "Cause: Broken: OSError: the voice's data is missing" in game.ask("doctor")


@pytest.mark.parametrize("default", ["mute", "unlisted", "gone"])
def test_a_broken_default_voice_leaves_the_others(ear, default, monkeypatch):
    monkeypatch.setenv("FAKE_SAPI_DEFAULT", default)
    with using_language():
        heard = ear.listen()
        assert seconds(heard) > 2 and pitch(heard) == pytest.approx(440, abs=10)


@needs(module="piper")
@needs(COMPILER, module="pyopenjtalk")
def test_the_optional_voices_speak_from_a_folder_outside_ascii(natural_voice, tmp_path):
    folder = tmp_path / "José 山田"
    wheels = [f"{name}=={version(name)}" for name in ("piper-tts", "pyopenjtalk-plus")]
    for_windows = ["--python-platform", "windows", "--python-version", "3.11"]
    install = ["uv", "pip", "install", "--quiet", "--link-mode", "symlink", "--target", folder]
    subprocess.run([*install, *for_windows, *wheels], check=True)
    add_what_rust_needs(folder)
    (folder / "voices").mkdir()
    for file in natural_voice.iterdir():
        (folder / "voices" / file.name).symlink_to(file)
    env = {"WINDOWS_PYTHONPATH": str(folder), "LUDO_ACCESS_VOICES": f"Z:{folder}/voices"}
    env |= {"LC_ALL": "C.UTF-8"}
    for language, voice in (("en", "piper"), ("ja", "open")):
        typed = [f"set voice {voice}", "doctor"]
        told = said("--lang", language, typed=typed, command=WINDOWS_LUDO, env=env)
        assert ("Piper" if language == "en" else "Open JTalk") in told
        assert not re.search(r"exit \d|(Piper \w+|Open JTalk): \w+Error", told), told


@needs(module="piper")
def test_a_runtime_that_cannot_load_names_its_remedy(natural_voice, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    env = {"WINDOWS_PYTHONPATH": str(tmp_path)}
    told = said(typed=["set voice piper", "doctor"], command=WINDOWS_LUDO, env=env)
    assert "Install the Microsoft Visual C++ Redistributable" in told


@pytest.mark.parametrize(
    ("display", "region", "word"),
    [("ja_JP", "Spanish", "このヘルプ"), ("en_US", "Japanese", "this help")],
)
def test_the_display_language_counts_and_not_the_regional_format(display, region, word, tmp_path):
    name = f"{display}.UTF-8"
    subprocess.run(["localedef", "-i", display, "-f", "UTF-8", tmp_path / name], check=True)
    # Wine takes both from these variables, which a real Windows lacks. So the format is set anew.
    script = (
        "import locale, os; [os.environ.pop(name, 0) for name in ('LANGUAGE', 'LC_ALL', 'LANG')];"
        f"locale.setlocale(locale.LC_CTYPE, '{region}');"
        "from ludo_access.cli import main; main(['--help'])"
    )
    env = {"LOCPATH": str(tmp_path), "LC_ALL": name}
    assert word in said("-c", script, command=[WINDOWS_PYTHON], env=env).lower()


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
    assert (
        "Rate: 361 words a minute.\n" in told
        and "Rate: 445 words a minute. This voice goes no faster." in told
    )


@needs(module="piper")
def test_piper_is_heard_and_a_new_command_stops_it(ear, natural_voice):
    said("fetch-voice")
    with using_language() as game:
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

"""What a listener hears: the real game, the real engine, and a recorded sound server."""

import os
import signal
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests.support import wording
from tests.support.ear import loudness, needs_ear, seconds
from tests.support.program import EXAMPLE, eventually, needs, run, said
from tests.support.terminal import BACKSPACE, ESCAPE, F2, PAGE_DOWN, Tty

pytestmark = needs_ear
# Red's only piece steps in front of yellow, which then captures it.
CAPTURE = ("--position", "red=3 yellow=27 turn=red", "--dice", "1,3")
NO_DEVICE, BACK = wording.NO_SOUND_DEVICE, wording.SOUND_IS_BACK


def hear(ear, tty, keys, quiet=0.7):
    return ear.listen(lambda: tty.press(keys), quiet)


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


@pytest.mark.soak
def test_100_announcements_in_a_row_are_all_spoken(ear, start):
    tty = start("--speech", "--position", EXAMPLE)
    tty.press("set echo off\r")
    ear.wait_for_silence()
    for rate in range(350, 450):  # Each is a new sentence, so that none comes from the cache.
        hear(ear, tty, f"set rate {rate}\r", quiet=0.25)
        # The prompt alone is under 0.2 s, and rate 400, the shortest, 0.7. A busy machine pauses.
        assert eventually(lambda: seconds(ear.samples()) > 0.5), rate
    assert "Audio" not in tty.output


@pytest.mark.soak
def test_escape_and_a_new_action_cut_speech_for_good(ear, start):
    tty = start("--speech", "--position", EXAMPLE, rate=300)
    whole, short = (seconds(hear(ear, tty, keys)) for keys in ("rules\r", "turn\r"))
    assert whole > 2.5 * short
    for keys, longest in ((ESCAPE, 1), ("\x07", 1), ("turn\r", short + 1)):
        ear.mark()
        tty.press("rules\r")
        assert ear.wait_for_sound()
        time.sleep(0.3)
        ear.mark()
        tty.send(keys)
        ear.wait_for_silence(quiet=2)
        assert seconds(ear.samples()) < longest


@pytest.mark.soak
def test_a_capture_that_was_cut_off_is_said_first_next_time_and_only_then(ear, start):
    tty = start("--speech", *CAPTURE)
    tty.press(" ")
    tty.send(ESCAPE)
    ear.mark()
    ear.wait_for_silence()
    owed, plain = (seconds(hear(ear, tty, PAGE_DOWN)) for _ in range(2))
    assert owed > plain + 0.8
    assert seconds(hear(ear, tty, PAGE_DOWN)) == pytest.approx(plain, abs=0.25)


@pytest.mark.soak
def test_rate_volume_and_voice_take_effect_and_are_remembered(ear, start):
    tty = start("--speech", "--position", EXAMPLE)
    fast = hear(ear, tty, "turn\r")
    hear(ear, tty, "set rate 150\r")
    assert seconds(hear(ear, tty, "turn\r")) > 2 * seconds(fast)
    hear(ear, tty, "set rate 450\r"), hear(ear, tty, "set volume 30\r")
    assert loudness(hear(ear, tty, "turn\r")) == pytest.approx(0.3 * loudness(fast), rel=0.2)
    assert "English (America)" in tty.press("set voice english (america)\r")
    assert "Rate: 400 words a minute." in tty.press("slower\r")
    remembered = said(typed=["set"])
    assert all(
        text in remembered for text in ("Rate: 400", "Volume: 30", "Voice: English (America)")
    )


@pytest.mark.soak
def test_typing_is_echoed_unless_that_is_off(ear, start):
    tty = start("--speech")
    letter, deletion = (seconds(ear.listen(lambda k=key: tty.send(k))) for key in ("x", BACKSPACE))
    assert 0.03 < letter < deletion
    hear(ear, tty, "set echo off\r")
    ear.mark()
    tty.send("x")
    assert not ear.wait_for_sound(1)


@pytest.mark.soak
def test_one_key_switches_speech_and_both_ways_are_confirmed_aloud(ear):
    with Tty(env=ear.env) as tty:
        assert tty.workers() == []
        assert seconds(hear(ear, tty, F2)) > 1 and "Speech: on." in tty.output
        assert seconds(hear(ear, tty, F2)) > 0.5 and "Speech: off." in tty.output
        ear.mark()
        tty.send("r")
        assert not ear.wait_for_sound(1)
        tty.press("ules\r")
        assert not ear.wait_for_sound(1)


def test_the_launcher_speaks_and_the_farewell_is_heard_before_exit(ear):
    with Tty(command=[Path(sys.executable).with_name("ludo-speak")], env=ear.env) as tty:
        assert ear.wait_for_sound()
        (worker,) = tty.workers()
        tty.send(ESCAPE)
        time.sleep(0.5)
        farewell = ear.listen(lambda: (tty.send("\x04"), tty.ends()))
        assert seconds(farewell) > 1
        assert not is_running(worker)


@pytest.mark.soak
def test_mono_gives_both_ears_every_cue(ear, start):
    tty = start("--sounds", "--pieces", "1", "--dice", "1,6,1,1,1")
    tty.press("set mono on\r")
    ear.wait_for_silence()
    left, right = loudness(hear(ear, tty, " "))
    assert left == pytest.approx(right, rel=0.01)


@pytest.mark.soak
def test_quieter_and_louder_are_heard_and_tell_their_limits(ear, start):
    tty = start("--speech", "--position", EXAMPLE)
    full = loudness(hear(ear, tty, "turn\r"))
    hear(ear, tty, "quieter\r")
    assert loudness(hear(ear, tty, "turn\r")) == pytest.approx(0.7 * full, rel=0.1)
    assert f"Volume: 100 percent. {wording.LOUDEST.text}" in tty.press("louder\r")
    assert f"Rate: 900 words a minute. {wording.NO_FASTER.text}" in tty.press("set rate 900\r")


@pytest.mark.soak
def test_sounds_plays_every_cue_and_each_colors_steps(ear):
    with Tty(env=ear.env) as tty:
        loud = np.abs(hear(ear, tty, "sounds\r", quiet=1.2)).max(axis=1) > 100
    assert 1 + (np.diff(np.flatnonzero(loud)) > 0.5 * 48000).sum() == 23


@pytest.mark.parametrize(
    "blow", [signal.SIGTERM, getattr(signal, "SIGSTOP", 0)], ids=["killed", "hung"]
)
@pytest.mark.soak
def test_a_failed_worker_is_restarted(ear, start, blow):
    tty = start("--speech", "--position", EXAMPLE)
    (worker,) = tty.workers()
    os.kill(worker, blow)
    assert wording.YOU_LEAD.is_in(tty.press("score\r" + "\x05turn\r" * 300))
    tty.until(wording.AUDIO_RESTARTED.pattern)
    assert seconds(hear(ear, tty, "turn\r")) > 0.5
    assert wording.AUDIO_RESTARTED.count_in(tty.output) == 1 and not is_running(worker)


@pytest.mark.soak
def test_a_worker_that_keeps_dying_is_given_up_until_asked_for(ear, start):
    tty = start("--speech")
    for _ in range(4):
        (worker,) = eventually(tty.workers)
        os.kill(worker, signal.SIGKILL)
        assert eventually(lambda dead=worker: dead not in tty.workers())
    tty.until(wording.AUDIO_KEEPS_FAILING.pattern)
    assert wording.YOU_ROLL.is_in(tty.press(" ")) and tty.workers() == []
    assert seconds(hear(ear, tty, "set speech on\r")) > 0.5


def test_the_voice_returns_with_the_headset_and_tells_what_was_missed(ear, start):
    tty = start("--speech", "--no-sounds", *CAPTURE)
    ear.unplug()
    tty.until(NO_DEVICE.pattern)
    assert wording.MOVES_AND_CAPTURES.is_in(tty.press(" "))
    assert wording.SPEECH_STAYS_ON.is_in(tty.press(F2))
    assert "Speech: on." in tty.press("set speech on\r")
    with_the_capture = seconds(ear.listen(ear.plug_in))
    tty.until(BACK.pattern + r"\s+[^\n]+: \Z")
    assert with_the_capture > seconds(hear(ear, tty, PAGE_DOWN)) + 0.8
    assert NO_DEVICE.count_in(tty.output) == BACK.count_in(tty.output) == 1
    assert not wording.AUDIO_RESTARTED.is_in(tty.output) and "Speech: off" not in tty.output


@pytest.mark.soak
def test_the_voice_returns_more_often_than_a_worker_is_restarted(ear, start):
    tty = start("--speech", "--no-sounds")
    for _ in range(5):
        written = len(tty.output)
        ear.stop_server()
        tty.until(NO_DEVICE.pattern, written)
        assert seconds(ear.listen(ear.start_server)) > 0.5
    assert NO_DEVICE.count_in(tty.output) == BACK.count_in(tty.output) == 5
    assert wording.YOU_ROLL.is_in(tty.press(" "))
    assert not wording.AUDIO_RESTARTED.is_in(tty.output)
    assert not wording.AUDIO_KEEPS_FAILING.is_in(tty.output)


@pytest.mark.soak
@pytest.mark.parametrize("flags", [("--speech", "--no-sounds"), ("--sounds",)])
def test_a_device_that_is_missing_at_launch_is_heard_once_it_comes(ear, flags):
    ear.unplug()
    with Tty(*flags, env=ear.env) as tty:
        tty.until(NO_DEVICE.pattern)
        assert seconds(ear.listen(ear.plug_in)) > 0.2
        assert NO_DEVICE.count_in(tty.output) == BACK.count_in(tty.output) == 1


@pytest.mark.soak
def test_waiting_for_a_device_leaves_no_connections_open(ear):
    ear.unplug()
    with Tty("--speech", env=ear.env) as tty:
        tty.until(NO_DEVICE.pattern)
        (worker,) = tty.workers()
        files = Path(f"/proc/{worker}/fd")
        before = len([*files.iterdir()])
        time.sleep(5)  # Several attempts.
        assert eventually(lambda: len([*files.iterdir()]) <= before, 2)
        assert tty.workers() == [worker] and NO_DEVICE.count_in(tty.output) == 1


@pytest.mark.soak
def test_the_voice_returns_after_a_sound_server_has_hung(ear, start):
    tty = start("--speech", "--no-sounds")
    (worker,) = tty.workers()
    ear.server.send_signal(signal.SIGSTOP)
    tty.until(NO_DEVICE.pattern)
    assert eventually(lambda: worker not in tty.workers(), 60)
    assert seconds(ear.listen(lambda: ear.server.send_signal(signal.SIGCONT))) > 0.5
    assert NO_DEVICE.count_in(tty.output) == BACK.count_in(tty.output) == 1


@pytest.mark.parametrize("worker_is_stopped", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_nothing_outlives_a_killed_game(ear, start, tmp_path, worker_is_stopped):
    (scratch := tmp_path / "tmp").mkdir()
    tty = start("--speech", env={"TMPDIR": str(scratch)})
    (worker,) = tty.workers()
    tty.press("rules\r")
    if worker_is_stopped:
        os.kill(worker, signal.SIGSTOP)
        time.sleep(0.1)
    tty.process.kill()
    assert eventually(lambda: not is_running(worker))
    assert list(scratch.iterdir()) == []


def without(module, tmp_path):
    """An environment in which importing a module fails, as if it were not installed."""
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules[{module!r}] = None")
    return {"PYTHONPATH": str(tmp_path)}


@pytest.mark.soak
def test_no_engine_gives_one_message_and_cues_still_play(ear, start, tmp_path):
    tty = start("--speech", "--sounds", env=without("pyttsx3.drivers._espeak", tmp_path))
    tty.until(wording.INSTALL_ESPEAK.pattern)
    assert 0.1 < seconds(hear(ear, tty, " ")) < 2
    assert tty.output.count("espeak-ng") == 1
    assert "Cause: pyttsx3: ModuleNotFoundError" in tty.press("doctor\r")


def test_the_doctor_tells_why_a_worker_cannot_start(tmp_path):
    told = said("doctor", env=without("soundfile", tmp_path))
    assert "Cause: exit 1 ModuleNotFoundError: import of soundfile" in told


@pytest.mark.soak
def test_no_japanese_voice_is_explained_aloud_in_english(ear, tmp_path):
    said(typed=["set rate 450"])
    env = ear.env | without("pyopenjtalk", tmp_path)
    with Tty("--speech", "--no-sounds", "--lang", "ja", "--seed", 1, env=env) as tty:
        assert seconds(ear.listen()) > 1.5
        ear.mark()
        tty.press(" ")
        assert not ear.wait_for_sound(1.5)
        assert tty.output.count("--extra japanese-voice") == 1


@needs(module="pyopenjtalk")
@pytest.mark.soak
def test_japanese_is_spoken_by_open_jtalk(ear, start):
    assert said("voices", "--lang", "ja").startswith("声1：Open JTalk、日本語。")
    tty = start("--speech", "--lang", "ja", *CAPTURE, rate=300)
    assert 4 < seconds(hear(ear, tty, " ", quiet=2)) < 15
    assert "ONNX" not in tty.output and "声がありません" not in tty.output


@pytest.mark.soak
def test_doctor_says_a_test_sentence(ear):
    said(typed=["set rate 450"])
    told = []
    assert seconds(ear.listen(lambda: told.append(said("doctor", env=ear.env)))) > 2
    assert all(
        each.is_in(told[0])
        for each in (wording.FILE_IS_FINE, wording.DEVICE_IS_FINE, wording.TEST_SENTENCE)
    )


def test_no_device_gives_one_message_and_no_library_writes():
    done = run("--speech", "--sounds", "--seed", 1, typed=["roll", "score"])
    assert (done.returncode, done.stderr, wording.NO_SOUND_DEVICE.count_in(done.stdout)) == (
        0,
        "",
        1,
    )
    assert wording.NO_SOUND_DEVICE.is_in(said("doctor"))


def test_voices_lists_the_language_in_use_first_and_names_languages_in_it():
    assert "English (Great Britain)" in said("voices").splitlines()[0]
    assert "English (America)、英語。" in said("voices", "--lang", "ja")
    assert "Japanese" in said("doctor")


def test_only_the_readers_shortcut_offers_speech_and_only_until_a_key_is_pressed(ear):
    impatient = [
        sys.executable,
        "-c",
        "import sys, ludo_access.console.terminal as terminal; terminal._SILENCE_SECONDS = 1;"
        "from ludo_access.cli import main; sys.exit(main())",
    ]

    def stays_silent(*flags, keys=""):
        ear.mark()
        with Tty("--no-speech", *flags, command=impatient, env=ear.env) as tty:
            tty.send(keys)
            return not eventually(lambda: seconds(ear.samples()), 5)

    assert stays_silent()
    with Tty("--no-speech", "--offer-speech", command=impatient, env=ear.env) as tty:
        opening = tty.output
        assert ear.wait_for_sound()
        ear.wait_for_silence()
        assert 2 < seconds(ear.samples()) < 7 and tty.output == opening
        ear.mark()
        assert not eventually(lambda: seconds(ear.samples()), 2)
    assert stays_silent("--offer-speech", keys="x")
    assert stays_silent("--offer-speech")

"""Runs a terminal command under the real Orca, on a full 80 by 24 xfce4-terminal.

Each step is xdotool key names ("Tab", "ctrl+c") or "type:TEXT", or empty to only listen. The
result lists, for the launch and for each step, Orca's speech, its last braille line, and what the
command wrote.
Orca allows one instance for each user, so runs queue up.
"""

import contextlib
import itertools
import json
import os
import re
import shlex
import signal
import subprocess as sp
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SELF = [sys.executable, str(Path(__file__).resolve())]
TIMED_OUT = 75
# What `script` adds, and the requests for bracketed paste, which no reader speaks.
SCRIPT_NOTES = re.compile(
    rb'\AScript started on .*?"\]\n|\x1b\[\?2004[hl]|\nScript done on .*\Z', re.DOTALL
)
# Loaded by Orca itself: a recorder stands in for the speech server and the braille display.
RECORDER = """
import json, os, re
from orca import braille, debug, speech
log = open(os.path.expanduser("~/events"), "a", buffering=1)
def note(kind, text=""): log.write(json.dumps([kind, text]) + "\\n")
class Voice:
    def speak(self, text, *a, **k): note("speech", text)
    def speakCharacter(self, text, *a, **k): note("speech", text)
    def speakKeyEvent(self, event, *a, **k): note("echo", event.getKeyName())
    def stop(self): note("stop")
    def __getattr__(self, name): return lambda *a, **k: None
def println(level, text="", *a, **k):
    if found := re.match(r"(?s) *(BRAILLE LINE|VISIBLE):  '(.*)'", text): note(*found.groups())
    if text == "ORCA: Starting ATSPI registry.": note("ready")
speech.init = lambda: setattr(speech, "_speechserver", Voice())
braille.init, debug.println = lambda *a, **k: False, println
"""


def read(name: str) -> bytes:
    path = Path.home() / name
    return path.read_bytes() if path.exists() else b""


def wait_for(done: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        time.sleep(0.05)
    return bool(done())


def settle(quiet: float) -> None:
    """Wait until Orca and CMD have both been silent for `quiet` seconds (10 s at most)."""
    last, since, deadline = b"", time.monotonic(), time.monotonic() + max(10, quiet)
    while time.monotonic() < min(since + quiet, deadline):
        if (now := read("events") + read("raw")) != last:
            last, since = now, time.monotonic()
        time.sleep(0.05)


def press(keys: str) -> None:
    names = ["Return"] if keys == "(start)" else keys.split()
    verb, words = ("type", [keys[5:]]) if keys.startswith("type:") else ("key", names)
    sent = sp.run(["xdotool", verb, "--delay", "200", "--", *words], stderr=sp.PIPE, text=True)
    if sent.returncode or sent.stderr:
        sys.exit(f"xdotool could not send {keys!r}: {sent.stderr}")


def ask_for_keys(number: int) -> str | None:
    """The test's next step, which `answer` gives, or None after its last."""
    (Path.home() / f"asked-{number}").touch()
    if not wait_for(lambda: read(f"keys-{number}").endswith(b"\n"), 300):
        sys.exit("The test gave no next step")
    return json.loads(read(f"keys-{number}"))


def answer(home: Path, desktop: sp.Popen[bytes], keys: Iterator[str]) -> None:
    for number in itertools.count(1):
        while not (home / f"asked-{number}").exists():
            if desktop.poll() is not None:
                return
            time.sleep(0.02)
        (home / f"keys-{number}").write_text(json.dumps(next(keys, None)) + "\n")


def step(number: int, job: dict[str, Any]) -> dict[str, Any] | None:
    seen, written = read("events").count(b"\n"), len(SCRIPT_NOTES.sub(b"", read("raw")))
    keys = ask_for_keys(number) if number else "(start)"
    if keys is None:
        return None
    if keys:
        press(keys)
    if not number:
        opening = re.compile(job["opening"].encode())
        wait_for(lambda: opening.search(SCRIPT_NOTES.sub(b"", read("raw"))) or read("exit"), 60)
    settle(job["quiet"])
    events = [json.loads(line) for line in read("events").split(b"\n")[seen:-1]]
    kinds = [kind for kind, _ in events]
    raw, last = SCRIPT_NOTES.sub(b"", read("raw"))[written:], dict(events)
    return {
        "keys": keys,
        "speech": [text for kind, text in events if kind == "speech"],
        "interrupted": "speech" in kinds and "stop" in kinds[kinds.index("speech") :],
        "braille": last.get("BRAILLE LINE"),
        "braille_visible": last.get("VISIBLE"),
        "raw": raw.decode(errors="replace"),
    }


def in_terminal(job: dict[str, Any]) -> None:
    """Wait for Return as a shell would, run CMD, then keep the window open."""
    input("".join(f"filler line {n}\n" for n in range(60)) + "$ ")
    home, env = Path.home(), {**job["env"], "TERM": os.environ["TERM"], "SHELL": "/bin/sh"}
    line = f"echo $$ >{shlex.quote(str(home / 'pid'))}; exec {shlex.join(job['cmd'])}"
    code = sp.call(["script", "-qef", "-O", home / "raw", "-c", line], env=env, cwd=job["cwd"])
    (home / "exit").write_text(str(code))
    signal.pause()


def on_desktop(job: dict[str, Any]) -> None:
    """Start the window manager, Orca and the terminal; play the keys; print the result."""
    window = ["xfce4-terminal", "--disable-server", "--geometry=80x24", "-x", *SELF, "_terminal"]
    launches = [(["openbox"], b""), (["orca"], b'["ready"'), (window, b'["VISIBLE", "$')]
    with contextlib.ExitStack() as started:
        for argv, sign in launches:
            started.callback(started.enter_context(sp.Popen(argv)).kill)
            if not wait_for(lambda: sign in read("events"), 20):  # noqa: B023
                print(f"{argv[0]} did not start in time", file=sys.stderr)
                sys.exit(TIMED_OUT)
        settle(1)
        steps = list(itertools.takewhile(bool, (step(n, job) for n in itertools.count())))
        (Path.home() / "result").write_text(json.dumps({"steps": steps}))


def attempt(job: dict[str, Any], keys: Any) -> tuple[int, str]:
    """Run once on a private display, bus and home; return the status and JSON or error."""
    with tempfile.TemporaryDirectory(prefix="orca-says-", ignore_cleanup_errors=True) as name:
        home, prefs = Path(name), Path(name, ".local/share/orca")
        prefs.mkdir(parents=True)
        (prefs / "orca-customizations.py").write_text(RECORDER)
        env = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "TMPDIR"], name)
        env |= {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "ORCA_SAYS_JOB": json.dumps(job)}
        argv = ["xvfb-run", "-a", "dbus-run-session", "--", *SELF, "_desktop"]
        with (home / "log").open("w") as log:
            run = sp.Popen(argv, env=env, stdout=log, stderr=log, start_new_session=True)

        def written() -> str:
            return SCRIPT_NOTES.sub(b"", (home / "raw").read_bytes()).decode(errors="replace")

        try:
            answer(home, run, keys(written) if callable(keys) else iter(keys))
            code = run.wait()
        finally:
            with contextlib.suppress(ProcessLookupError, FileNotFoundError, ValueError):
                if not (home / "exit").exists():  # CMD is still running, in its own group.
                    os.killpg(int((home / "pid").read_text()), signal.SIGKILL)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGTERM)
                time.sleep(1)  # Let them finish writing before their home is removed.
        return code, (home / "log").read_text()[-1500:] if code else (home / "result").read_text()


def listen(command, keys, quiet=1.2, opening="."):
    """`keys` lists the steps, or is a generator function, given a way to read all the output.

    The launch lasts at least until the command has written the pattern `opening`.
    """
    import fcntl

    job = {
        "cmd": command,
        "opening": opening,
        "quiet": quiet,
        "env": dict(os.environ),
        "cwd": str(Path.cwd()),
    }
    with Path(tempfile.gettempdir(), f"orca-says-{os.getuid()}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        code, text = attempt(job, keys)
        if code == TIMED_OUT:  # The desktop did not start; the game has not run yet.
            code, text = attempt(job, keys)
    assert code == 0, text
    return json.loads(text)["steps"]


if __name__ == "__main__":
    stage = {"_desktop": on_desktop, "_terminal": in_terminal}[sys.argv[1]]
    stage(json.loads(os.environ["ORCA_SAYS_JOB"]))

"""Runs the real program through pipes."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Those with a guide. Any other is partial, and only its word lists are checked.
COMPLETE_LANGUAGES = ["en", *sorted(each.suffixes[0][1:] for each in ROOT.glob("docs/guide.*.md"))]
LUDO = [sys.executable, "-m", "ludo_access"]
# For games that cannot take --seed: a counted one, the ladder's, or the next one of a sitting.
FIXED_SEED = 4
LUDO_WITH_FIXED_DICE = [
    sys.executable,
    "-c",
    f"import sys, ludo_access.game.game as game; game.random_seed = lambda: {FIXED_SEED};"
    "from ludo_access.cli import main; sys.exit(main())",
]
WINDOWS_PYTHON = ROOT / ".ci/windows-python"
WINDOWS_LUDO = [WINDOWS_PYTHON, "-m", "ludo_access"]
FAKE_SAPI = {"WINDOWS_PYTHONPATH": str(ROOT / "tests/support/fake_sapi")}
CACHE = Path(os.environ.get("XDG_CACHE_HOME", "~/.cache")).expanduser()
EXAMPLE = "red=18,53,yard,yard yellow=48,yard,yard,yard turn=red"
# With a 4, piece 1 can capture a rival that is nearly home.
BLUNDER = "red=18,30,56,56 yellow=48,56,56,56 turn=red"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal or signals")


def quiet_environment(home):
    return {
        "LUDO_ACCESS_HOME": str(home),
        "LUDO_ACCESS_VOICES": "",
        "LUDO_ACCESS_RELAY": "ws://127.0.0.1:9/v1",  # Never the public servers.
        "LUDO_ACCESS_TRANSIT": "tcp:127.0.0.1:9",
        "LANGUAGE": "en",
        "PULSE_SERVER": f"unix:{home}/no-sound-server",
        "ALSA_CONFIG_PATH": os.devnull,
        "JACK_NO_START_SERVER": "1",
    }


def needs(*programs, module=None):
    """Skip on a machine that lacks these. In CI nothing may be skipped, so the test fails."""
    missing = [name for name in programs if not shutil.which(name)]
    missing += [module] if module and not find_spec(module) else []
    may_skip = not os.environ.get("LUDO_TEST_EVERYTHING")
    return pytest.mark.skipif(bool(missing) and may_skip, reason=f"needs {', '.join(missing)}")


def quick_first(values, quick=1):
    """Parameters of which only the first few run in the quick suite. CI runs them all."""
    values = list(values)
    return [
        *values[:quick],
        *(pytest.param(each, marks=pytest.mark.soak) for each in values[quick:]),
    ]


def run(*arguments, typed=b"", command=LUDO, env=None, **options):
    typed = typed if isinstance(typed, bytes) else "\n".join([*typed, ""]).encode()
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=300,
        check=False,
        **options,
    )
    done.stdout, done.stderr = (
        s.decode().replace("\r\n", "\n") for s in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr + done.stdout, done.stderr
    return done


def said(*arguments, **options):
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def stats():
    return json.loads(said("stats", "--json"))


def positions_in(text):
    return re.findall(r"(?m)^red=.*$", text)


def numbers_in(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def is_prompt(line):
    return line.rstrip().endswith((":", "："))


_LONGEST_GAME = 3000  # Answers. Past this, the player is stuck at a prompt.
# "Piece 1 or 2:" is how the first release asks.
_ASKS_WHICH = re.compile(r"[Ww]hich|どのコマ|[Qq]ué ficha|[Ee]lige|^Piece .* or \d:")
_ROLL_TOLD = re.compile(
    r"(?m)(?:[Rr]oll(?:s|ed)? \d\.|(?:が出|を出し)ました。|は\d。|[Uu]n \d\.)\r?$"
)


def answer_to(told):
    """Roll, or take the first piece on offer. `told` ends in the prompt."""
    if not _ASKS_WHICH.search(told.rstrip().splitlines()[-1]):
        return "roll"
    *earlier, offer = _ROLL_TOLD.split(told)
    pieces = re.findall(r"(?i)(?<=piece )\d|\d(?=番)|(?<=ficha )\d", offer)
    # If the roll has been reworded, take the last piece named: a refusal ends with a legal one.
    return pieces[0] if earlier else pieces[-1]


class Piped:
    """A game on the other end of two pipes."""

    def __init__(self, *arguments, command=LUDO, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen([*command, *map(str, arguments)], **pipes, **options)
        self.transcript, self.typed, self.prompt = [], [], None
        self.opening = self._read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def ask(self, command):
        self.typed.append(command)
        print(command, file=self.process.stdin, flush=True)
        return self._read()

    @property
    def answer(self):
        return answer_to("".join(self.transcript[-60:]))

    def play_out(self):
        while self.prompt:
            self.ask(self.answer)
            assert len(self.typed) < _LONGEST_GAME, "".join(self.transcript[-20:])
        assert self.process.wait() == 0
        return "".join(self.transcript)

    def _read(self):
        first, self.prompt = len(self.transcript), None
        while not self.prompt and (line := self.process.stdout.readline()):
            self.transcript.append(line)
            self.prompt = line.rstrip() if is_prompt(line) else None
        return "".join(self.transcript[first:])


def whole_game(*arguments, **options):
    with Piped(*arguments, **options) as game:
        return game.play_out()


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.003)
    return result

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from ludo_access.ai.simulation import margin
from tests.support import wording
from tests.support.program import eventually, run, said

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")


# Linux forks up to Python 3.13, and has a fork server from 3.14. Windows and macOS spawn.
@pytest.fixture(params=["fork", "forkserver", "spawn"])
def long_run(request):
    """The program at work on ten million games, and its two workers."""
    script = (
        f"import multiprocessing, sys; multiprocessing.set_start_method({request.param!r});"
        "from ludo_access.cli import main; sys.exit(main())"
    )
    call = ["simulate", "--levels", "random,random", "--games", "10000000", "--jobs", "2"]
    command = [sys.executable, "-c", script, *call]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as program:
        try:
            assert eventually(lambda: len(workers_of(program.pid)) == 2)
            yield program, workers_of(program.pid)
        finally:
            with suppress(ProcessLookupError):  # The test has ended them all.
                os.killpg(program.pid, signal.SIGKILL)


def status(pid, field):
    return Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]


def descendants(pid):
    for child in map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
        yield child
        yield from descendants(child)


def workers_of(pid):
    """Those that have begun, and so have a thread that watches their parent.

    The fork server and the resource tracker have only one thread.
    """
    return [each for each in descendants(pid) if int(status(each, "Threads")) > 1]


@linux_only
def test_a_worker_that_dies_ends_the_run_with_one_message(long_run):
    program, workers = long_run
    os.kill(workers[0], signal.SIGKILL)
    output, errors = program.communicate(timeout=10)
    assert (program.returncode, output) == (1, "")
    told = [line for line in errors.splitlines() if not wording.SIMULATED_SO_FAR.begins(line)]
    assert told == [wording.WORKER_ENDED.text]


@linux_only
def test_control_c_while_the_workers_are_being_started_is_not_lost():
    script = (
        "import os, signal, sys; from ludo_access.cli import main;"
        "os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT));"
        "import multiprocessing; multiprocessing.set_start_method('fork'); sys.exit(main())"
    )
    call = ["simulate", "--levels", "random,random", "--games", "200", "--jobs", "2"]
    done = run(*call, command=[sys.executable, "-c", script])
    assert (done.returncode, done.stdout.strip()) == (130, "")


@linux_only
def test_control_c_ends_the_run_and_its_workers(long_run):
    program, workers = long_run
    assert int(status(program.pid, "VmHWM")) < 60_000  # Kilobytes.
    os.killpg(program.pid, signal.SIGINT)
    assert "Traceback" not in program.communicate(timeout=10)[1]
    assert program.returncode == 130
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)


@linux_only
def test_workers_do_not_outlive_a_killed_program(long_run):
    program, _ = long_run
    program.kill()
    # The workers hold these pipes open for as long as they live.
    assert "Traceback" not in program.communicate(timeout=10)[1]


def test_simulation_does_not_depend_on_the_number_of_jobs():
    call = ["simulate", "--levels", "random,classic,easy", "--games", 60, "--seed", 9, "--json"]
    alone, shared = json.loads(said(*call)), json.loads(said(*call, "--jobs", 2))
    assert alone == shared
    assert (set(alone), alone["games"], sum(alone["wins"])) == ({"games", "rolls", "wins"}, 60, 60)
    assert max(alone["wins"]) == alone["wins"][1]


def test_margins():
    assert margin(500, 1000) == pytest.approx(0.031, abs=0.0005)
    assert margin(0, 10) > 0.1
    assert wording.SIMULATED_PLAYER.is_in(
        said("simulate", "--levels", "random,random", "--games", 4)
    )

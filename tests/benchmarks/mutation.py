"""How many of a seeded random sample of small changes the tests catch. Linux only.

One run of the tests, on a copy with probes, finds which of them reach each change, in whatever
process. Each change then meets only those tests, quickest first, until one fails.
"""

import argparse
import json
import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.benchmarks.mutants import PROBE_MODULE, mutants_in, mutated, probed
from tests.support.program import ROOT

CAUGHT, HUNG, SURVIVED, UNREACHED = "caught", "hung", "survived", "unreached"
SECONDS_TO_COLLECT = 60


def copy_checkout(target):
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, target / name)


def every_mutant(tree, parts):
    paths = sorted(path.relative_to(tree) for path in (tree / "ludo_access").rglob("*.py"))
    for path in paths:
        is_wanted = any(path.is_relative_to(part) for part in parts)
        if is_wanted and not path.is_relative_to("ludo_access/ai/training"):
            yield from mutants_in(tree, path)


def rewrite(path, source):
    path.write_text(source, "utf-8")
    for stale in path.parent.glob(f"__pycache__/{path.stem}.*"):
        stale.unlink()


def run_pytest(tree, *arguments, seconds=None):
    """The exit status, or None if the time ran out, and the output."""
    environment = os.environ | {"PYTHONPATH": str(tree)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", "pytest", "-q", "--tb=no", "--assert=plain"]
    command += ["-p", "tests.benchmarks.mutation_plugin", "-p", "no:faulthandler", "--capture=sys"]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            [*command, f"--basetemp={scratch}/t", *arguments],
            cwd=tree,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            with suppress(ProcessLookupError):  # With any program that a test left running.
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        return status, output.read()


def survey(clean, sample, tests, jobs):
    """For each mutant, the sound tests that reach it, with the seconds that each takes."""
    tree = shutil.copytree(clean, clean.with_name("survey"))
    log = tree / "reached.txt"
    log.touch()
    (tree / "mutation_probe.py").write_text(PROBE_MODULE.format(log=str(log)))
    for path in {mutant.path for mutant in sample}:
        rewrite(tree / path, probed(clean, path, sample))
    status, output = run_pytest(tree, f"-n{jobs if jobs > 1 else 0}", *tests)
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        sys.exit(output)

    seconds, unsound = Counter(), set()
    for line in (tree / "reports.jsonl").read_text().splitlines():
        test, outcome, duration = json.loads(line)
        seconds[test] += duration
        if outcome != "passed":
            unsound.add(test)
        if outcome == "failed":
            print(f"Left out, as it fails with no mutant: {test}")
    sound = {test: seconds[test] for test in seconds if test not in unsound}

    reached = defaultdict(dict)
    for line in log.read_text("utf-8").splitlines():
        number, _, test = line.partition(" ")
        if test in sound:
            reached[sample[int(number)]][test] = sound[test]
    # Any test may depend on what is made at import.
    return {mutant: reached[mutant] or (sound if mutant.is_at_import else {}) for mutant in sample}


def quickest(tests, budget):
    """The quickest tests, until together they have used the budget of seconds.

    Every test function has a turn before any has a second, as its cases are much alike.
    """
    turns, order = Counter(), {}
    for test in sorted(tests, key=tests.get):
        function = test.partition("[")[0]
        order[test] = turns[function], tests[test]
        turns[function] += 1
    plan, spent = {}, 0
    for test in sorted(tests, key=order.get):
        if spent >= budget:
            break
        plan[test] = tests[test]
        spent += tests[test]
    return plan


def judge(clean, mutant, plan):
    if not plan:
        return UNREACHED
    with tempfile.TemporaryDirectory(dir=clean.parent) as folder:
        tree = shutil.copytree(clean, Path(folder, "tree"))
        rewrite(tree / mutant.path, mutated(clean, mutant))
        (tree / "plan.json").write_text(json.dumps(plan))
        files = sorted({test.partition("::")[0] for test in plan})
        limit = SECONDS_TO_COLLECT + 5 * sum(plan.values())
        status, output = run_pytest(tree, "-n0", "-x", *files, seconds=limit)
    if status is None or "Timeout (" in output:
        return HUNG
    if status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        return SURVIVED
    return CAUGHT


def report(verdicts, population):
    for kind in (SURVIVED, UNREACHED):
        for mutant in sorted(mutant for mutant in verdicts if verdicts[mutant] == kind):
            print(f"{kind}: {mutant.description}")
    counts = Counter(verdicts.values())
    share = (counts[CAUGHT] + counts[HUNG]) / len(verdicts)
    margin = 1.96 * math.sqrt(share * (1 - share) / len(verdicts))
    print(*(f"{kind} {counts[kind]}" for kind in (CAUGHT, HUNG, SURVIVED, UNREACHED)), sep=", ")
    print(
        f"{share:.1%} of {len(verdicts)} among {population} mutants, with a margin of {margin:.1%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--budget", type=float, default=20, help="seconds of tests for a mutant")
    parser.add_argument("--only", nargs="+", default=["ludo_access"], help="paths to mutate")
    parser.add_argument("--tests", nargs="+", default=["tests"], help="paths of the tests to use")
    options = parser.parse_args()
    # A shell's background job ignores these, and so would every program that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    with tempfile.TemporaryDirectory() as folder:
        clean = Path(folder, "clean")
        copy_checkout(clean)
        population = list(every_mutant(clean, options.only))
        if not population:
            parser.error("there is nothing to mutate there")
        sample = Random(options.seed).sample(population, min(options.size, len(population)))
        reaching = survey(clean, sample, options.tests, options.jobs)
        subprocess.run([sys.executable, "-m", "compileall", "-q", clean], check=True)

        def try_out(mutant):
            began = time.monotonic()
            plan = quickest(reaching[mutant], options.budget)
            verdict = judge(clean, mutant, plan)
            effort = (
                f"{time.monotonic() - began:.0f} s, {len(plan)} of {len(reaching[mutant])} tests"
            )
            print(f"{verdict} ({effort}) {mutant.description}", file=sys.stderr)
            return verdict

        with ThreadPoolExecutor(options.jobs) as pool:
            verdicts = dict(zip(sample, pool.map(try_out, sample), strict=True))
    report(verdicts, len(population))


if __name__ == "__main__":
    main()

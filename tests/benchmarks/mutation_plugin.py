"""The mutation sample's side inside pytest: it times tests, or runs those of a plan in order."""

import faulthandler
import json
import os
import resource
import sys
from pathlib import Path

import pytest

MOST_BYTES = 4 << 30  # A mutant may fill a list without end.
resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))

# The seconds that each test took without a mutant, in the order to run them. None in the survey.
PLAN = json.loads(Path("plan.json").read_text()) if Path("plan.json").exists() else None


def pytest_collection_modifyitems(items):
    if PLAN:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in PLAN if name in by_name]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if PLAN:
        faulthandler.dump_traceback_later(10 + 5 * PLAN[item.nodeid], exit=True, file=2)
        return
    import mutation_probe

    mutation_probe.seen.clear()
    # What an earlier test left in a cache would hide that this one depends on the code too.
    for name, module in list(sys.modules.items()):
        if name.startswith("ludo_access"):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def pytest_runtest_logreport(report):
    if not PLAN and "PYTEST_XDIST_WORKER" not in os.environ:
        with Path("reports.jsonl").open("a") as reports:
            print(json.dumps([report.nodeid, report.outcome, report.duration]), file=reports)

import os
import signal
from itertools import count

import pytest

from ludo_access.audio import fetch
from ludo_access.language import using_language
from tests.support.program import CACHE, COMPLETE_LANGUAGES, quiet_environment
from tests.support.relay import relay, shared_relay  # noqa: F401  Fixtures.


@pytest.fixture(autouse=True, scope="session")
def signals_reach_children():
    """Undo, for the programs that tests launch, what `nohup` and a shell's `&` do to signals.

    A child inherits an ignored signal, but starts with the default action for a handled one.
    So with a handler that does nothing, pytest itself still outlives its terminal.
    """
    for name in ("SIGHUP", "SIGINT", "SIGQUIT"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, speaks English, and on Linux reaches no speakers."""
    folder = tmp_path / "home"
    for name, value in quiet_environment(folder).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Hundreds of launches follow.
    return folder


@pytest.fixture(autouse=True)
def repeatable_dice(monkeypatch):
    """Games made in this process take the same seeds on every run. A launch needs `--seed`."""
    seeds = count(1)
    monkeypatch.setattr("ludo_access.game.game.random_seed", seeds.__next__)
    monkeypatch.setattr("ludo_access.cli.command_line.random_seed", seeds.__next__)


@pytest.fixture(params=COMPLETE_LANGUAGES)
def language(request):
    with using_language(request.param):
        yield request.param


@pytest.fixture
def natural_voice(monkeypatch):
    """The folder with Piper's real model, which is fetched once and kept."""
    folder = CACHE / "ludo-tests/voices"
    if not fetch.is_fetched(folder):
        list(fetch.fetch(folder))
    monkeypatch.setenv("LUDO_ACCESS_VOICES", str(folder))
    return folder


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("LUDO_TEST_EVERYTHING") and "soak" not in config.option.markexpr:
        soaks = [item for item in items if item.get_closest_marker("soak")]
        config.hook.pytest_deselected(items=soaks)
        items[:] = [item for item in items if item not in soaks]

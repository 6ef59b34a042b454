import pytest

from ludo_access.narration.language import use_language
from tests.support.program import quiet_environment


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, speaks English, and on Linux reaches no speakers."""
    folder = tmp_path / "home"
    for name, value in quiet_environment(folder).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    use_language("en")
    return folder


@pytest.fixture(params=["en", "ja"])
def language(request):
    use_language(request.param)
    return request.param

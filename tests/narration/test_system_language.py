import pytest

from ludo_access.language.current import system_language


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "es:ja", "LANG": "ja_JP.UTF-8"}, "es"),
        ({"LANGUAGE": "", "LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "C"}, "en"),
        ({}, "ja"),
    ],
)
def test_the_first_variable_that_is_set_outranks_the_locale(monkeypatch, variables, expected):
    monkeypatch.setattr("locale.setlocale", lambda _category: "Japanese_Japan.932")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected

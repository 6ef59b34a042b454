"""Each language's words.toml, and what a partial language falls back on."""

import ast
import re
import shutil
import sys
from importlib import import_module
from string import Formatter

import pytest

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.meanings import ASIDES, MEANINGS
from ludo_access.language import SOURCE, languages
from ludo_access.language.catalogs import LOCALES
from ludo_access.language.word_lists import word_lists
from ludo_access.narration.characters import CHARACTERS
from ludo_access.narration.play.remarks import Occasion
from tests.support.program import ROOT, said
from tools.compile_catalogs import compile_catalogs


def names_passed_to(*functions):
    """The strings and constants that the source passes to these functions."""
    names = set()
    for path in (ROOT / "ludo_access").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions:
                for argument in node.args:
                    if isinstance(argument, ast.Constant):
                        names.add(argument.value)
                    elif isinstance(argument, ast.Name) and argument.id.isupper():
                        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
                        names.add(getattr(import_module(module), argument.id))
    return names


def entries(language):
    sections = word_lists(language).items()
    return {(section, name): each for section, own in sections for name, each in own.items()}


def test_english_has_every_entry_that_the_code_asks_for_and_no_other():
    commands = {each.name for each in COMMANDS.values()}
    aliases = {alias.key_words for each in COMMANDS.values() for alias in each.aliases}
    others = names_passed_to("key_matches", "matches_in_any_language", "optional_words")
    assert not commands & aliases
    assert {section: set(own) for section, own in word_lists(SOURCE).items()} == {
        "key_words": commands | aliases | others,
        "examples": {ASIDES, *(each.line for each in MEANINGS)},
        "lists": names_passed_to("listed") | {"passing on a message"},
        "pairs": names_passed_to("paired"),
        **{rival: set(Occasion) for rival in CHARACTERS},
    }


@pytest.mark.parametrize("code", languages()[1:])
def test_a_language_has_no_entry_that_english_lacks(code):
    assert entries(code).keys() - entries(SOURCE).keys() == set()


@pytest.mark.parametrize("code", ["es", "ja"])
def test_a_complete_language_has_every_entry(code):
    assert {name for name, each in entries(SOURCE).items() if each} - entries(code).keys() == set()


def is_text_list(value):
    return isinstance(value, list) and all(isinstance(each, str) and each.strip() for each in value)


def is_phrase_list(value):
    """Commas and bars are no separators here, and a line never holds one when it is matched."""
    misspelled = r"[,|+()]|\*.|(^|[ /])/|/( |$)"
    return is_text_list(value) and value and not any(re.search(misspelled, each) for each in value)


def is_well_formed(section, name, value):
    if section == "key_words":
        combinations = value.get("combinations", [])
        parts = [part for each in combinations for part in each]
        parts += [each for field, each in value.items() if field != "combinations"]
        has_known_fields = value.keys() <= {"phrases", "combinations", "optional"}
        return has_known_fields and all(combinations) and all(map(is_phrase_list, parts))
    if section == "pairs":
        pattern = r"x?\d+|\+" if name in ("numbers", "ordinals", "counts") else ".*"
        return all(word and re.fullmatch(pattern, meant) for word, meant in value.items())
    if not is_text_list(value):
        return False
    if section == "lists":
        return name != "not the piece" or all("#" in each for each in value)
    wanted = {"mine", "yours"} if name == Occasion.SCORE and section in CHARACTERS else set()
    fields = ({field for _, field, _, _ in Formatter().parse(each) if field} for each in value)
    return bool(value) and all(each == wanted for each in fields)


@pytest.mark.parametrize("code", languages())
def test_every_entry_is_well_formed(code):
    assert [name for name, each in entries(code).items() if not is_well_formed(*name, each)] == []


@pytest.mark.parametrize(
    ("section", "name", "value"),
    [
        ("key_words", "roll", {"phrase": ["throw"]}),
        ("key_words", "roll", {"phrases": "throw"}),
        ("key_words", "roll", {"phrases": ["throw | toss"]}),
        ("key_words", "roll", {"combinations": [["throw", "dice"]]}),
        ("pairs", "numbers", {"one": "uno"}),
        ("lists", "not the piece", ["not that"]),
        ("examples", "roll", []),
        ("fox", "score", ["I have {mine}, and you have {your}."]),
    ],
)
def test_a_likely_mistake_is_not_well_formed(section, name, value):
    assert not is_well_formed(section, name, value)


SOME_WORDS = """
[key_words.roll]
phrases = ["lança", "copo d'água"]

[examples]
danger = ["alguém me consegue apanhar agora"]

[puppy]
on_winning = ["Ganhei!"]
"""
SOME_OF_A_CATALOG = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "You roll {roll}."
msgstr "Tiras {roll}."
"""


def test_the_build_refuses_a_catalog_that_has_a_message_twice(tmp_path):
    (folder := tmp_path / "pt/LC_MESSAGES").mkdir(parents=True)
    twice = SOME_OF_A_CATALOG + '\nmsgid "You roll {roll}."\nmsgstr "Saiu {roll}."\n'
    (folder / "ludo.po").write_text(twice, "utf-8")
    with pytest.raises(ValueError, match="You roll"):
        compile_catalogs(tmp_path)


@pytest.mark.parametrize(("has_words", "has_catalog"), [(True, True), (True, False), (False, True)])
def test_what_a_partial_language_lacks_is_english(tmp_path, has_words, has_catalog):
    shutil.copytree(LOCALES / SOURCE, tmp_path / "locales" / SOURCE)
    (folder := tmp_path / "locales/pt").mkdir()
    if has_words:
        (folder / "words.toml").write_text(SOME_WORDS, "utf-8")
    if has_catalog:
        (folder / "LC_MESSAGES").mkdir()
        (folder / "LC_MESSAGES/ludo.po").write_text(SOME_OF_A_CATALOG, "utf-8")
        compile_catalogs(folder.parent)
    script = (
        "import pathlib, sys; from ludo_access.language import catalogs;"
        f"catalogs.LOCALES = pathlib.Path({str(folder.parent)!r});"
        "from ludo_access.cli import main; sys.exit(main())"
    )

    def play(*typed, flags=("--lang", "pt")):
        game = "--position", "red=1 yellow=55 turn=red", "--dice", "1,1", "--rivals", "puppy"
        return said(*game, *flags, typed=typed, command=[sys.executable, "-c", script])

    rolled = "Tiras 1." if has_catalog else "You roll 1."
    told = play("toss the dice")
    assert rolled in told and "The puppy wins." in told
    own_line = ["Ganhei!"] if has_words else word_lists(SOURCE)["puppy"]["on_winning"]
    assert told.partition("The puppy says: ")[2].startswith(tuple(own_line))
    assert (rolled in play("lança")) == (rolled in play("copo d’água")) == has_words
    assert (play("alguém me consegue apanhar agora") == play("danger")) == has_words
    assert play("give me a rundown of mine") == play("pieces")
    assert rolled in play("set language pt", "roll", flags=())
    assert "You roll 1." in play("set language English", "roll", flags=())

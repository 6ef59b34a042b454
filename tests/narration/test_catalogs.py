import ast
import re
from collections import Counter
from string import Formatter

import polib
import pytest

from ludo_access import Position
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.commands.helping import TOPICS
from ludo_access.dialog.settings import SETTINGS
from ludo_access.dialog.vocabulary import (
    COLOR_WORDS,
    LEVEL_WORDS,
    RULE_WORDS,
    as_heard,
    spellings,
    words_of,
)
from ludo_access.narration.language import LOCALES, languages
from tests.support.program import ROOT, said
from tests.support.talk import Talk

CATALOGS = {code: polib.pofile(LOCALES / code / "LC_MESSAGES/ludo.po") for code in languages()[1:]}


def messages_in_source():
    for path in (ROOT / "ludo_access").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "tr",
                "trn",
                "noun",
                "nouns",
                "mark",
            ):
                first = node.args[0]
                for option in (
                    (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,)
                ):
                    if isinstance(option, ast.Constant):
                        yield option.value


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", CATALOGS)
def test_a_catalog_has_every_message_and_no_other(code):
    assert {entry.msgid for entry in CATALOGS[code].translated_entries()} == set(
        messages_in_source()
    )
    assert len(CATALOGS[code]) == len(CATALOGS[code].translated_entries()) > 500


@pytest.mark.parametrize("code", CATALOGS)
def test_placeholders_match(code):
    for entry in CATALOGS[code]:
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fields(text) == fields(entry.msgid_plural or entry.msgid), entry.msgid


@pytest.mark.parametrize(
    "group",
    [COMMANDS, TOPICS, SETTINGS, (*LEVEL_WORDS, *RULE_WORDS), COLOR_WORDS],
)
def test_each_spelling_is_one_word_with_one_meaning(group):
    words = [{as_heard(w) for code in languages() for w in spellings(each, code)} for each in group]
    counts = Counter(word for own in words for word in own)
    assert [word for word in counts if counts[word] > 1 or words_of(word) != [word]] == []


def test_the_commands_that_japanese_text_quotes_exist():
    quoted = {
        text
        for entry in CATALOGS["ja"]
        if "Windows" not in entry.msgstr and "システム設定" not in entry.msgstr
        for text in re.findall("「([^{」]+)」", entry.msgstr)
    }
    assert len(quoted) > 50
    for text in sorted(quoted - {"3マス後ろ", "コマ 2"}):
        talk = Talk(Position.opening(4))
        assert not re.search("not a (command|choice|number)|no help on|extra words", talk(text)), (
            text
        )
        talk.session.sound.close()


@pytest.mark.parametrize(
    "env", [{"LANGUAGE": "", "LC_ALL": "ja_JP.UTF-8"}, {"LANGUAGE": "Japanese_Japan.932"}]
)
def test_the_language_follows_the_system_then_the_setting_then_the_flag(env):
    assert "あなたの番です：" in said(env=env, typed=["設定 言語 英語"])
    assert "Your turn" in said(env=env)
    assert "まだありません" in said("stats", "--lang", "JA", env=env)
    assert "With a 1" in said("analyze", "red=1 yellow=1 turn=red", env=env)
    said(env=env, typed=["set language system"])
    assert "このヘルプ" in said("--help", env=env)

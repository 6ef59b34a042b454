"""The catalogs, a translator's tools, and which language is used."""

import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from string import Formatter

import polib
import pytest

from ludo_access import Position
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.commands.glossary import TERMS
from ludo_access.dialog.commands.helping import TOPICS
from ludo_access.language import languages
from ludo_access.language.catalogs import LOCALES, system_language
from ludo_access.reading.normalized import NormalizedLine
from ludo_access.reading.vocabulary import COLOR_WORDS, LEVEL_WORDS, RULE_WORDS, as_heard, spellings
from ludo_access.settings.values import SETTINGS
from tests.support.messages import extracted, write_template
from tests.support.program import COMPLETE_LANGUAGES, ROOT, needs, posix_only, said
from tests.support.talk import Talk
from tools.compile_catalogs import compile_catalogs

CATALOGS = {
    code: polib.pofile(LOCALES / code / "LC_MESSAGES/ludo.po") for code in COMPLETE_LANGUAGES[1:]
}


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def key(context, message):
    return context, message if isinstance(message, str) else tuple(message)


@pytest.mark.parametrize("code", CATALOGS)
def test_a_catalog_has_every_message_that_the_documented_command_finds_and_no_other(code):
    held = {
        key(entry.msgctxt, (entry.msgid, entry.msgid_plural) if entry.msgid_plural else entry.msgid)
        for entry in CATALOGS[code].translated_entries()
    }
    assert held == {key(message.context, message.id) for message in extracted()}
    assert len(CATALOGS[code]) == len(held) > 500


@needs("msgfmt", "msgmerge")
def test_a_translators_tools_accept_each_catalog_and_doubt_no_entry(tmp_path):
    template, merged = write_template(tmp_path), tmp_path / "merged.po"
    for code, entries in CATALOGS.items():
        source = LOCALES / code / "LC_MESSAGES/ludo.po"
        subprocess.run(["msgmerge", "--quiet", "-o", merged, source, template], check=True)
        assert len(polib.pofile(merged).translated_entries()) == len(entries)
        for path in (source, merged):
            command = ["msgfmt", "--check", "-o", tmp_path / "ludo.mo", path]
            checked = subprocess.run(command, capture_output=True, text=True, check=False)
            assert (checked.returncode, checked.stderr) == (0, "")


def test_no_message_hides_from_the_extractor_in_a_conditional():
    for path in (ROOT / "ludo_access").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "tr",
                "noun",
                "mark",
            ):
                first = node.args[0]
                options = (first.body, first.orelse) if isinstance(first, ast.IfExp) else ()
                assert not any(isinstance(each, ast.Constant) for each in options), (
                    path,
                    node.lineno,
                )


def test_every_count_has_its_plural():
    assert [m.id for m in extracted() if not m.pluralizable and "{count}" in m.id] == []


@pytest.mark.parametrize("code", CATALOGS)
def test_placeholders_match(code):
    for entry in CATALOGS[code]:
        wanted = fields(entry.msgid_plural or entry.msgid)
        offered = set(re.findall(r"you may add \{(\w+)\}", entry.comment))
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            for form in text.split("|"):
                assert wanted - {"count"} <= fields(form) <= wanted | offered, entry.msgid


STUB = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=n > 1;\\n"

msgctxt "own name of this language"
msgid "English"
msgstr "português"

msgctxt "forms"
msgid "plain=*"
msgstr "de=de *"

msgctxt "marks that end a sentence"
msgid ".?!"
msgstr "।!"

#, fuzzy
msgid "Roll:"
msgstr "Doubted:"

#, fuzzy
#~ msgid "obsolete"
#~ msgstr "gone"

msgid "yellow"
msgstr "o amarelo|de=do amarelo"

msgid "{who} wins."
msgstr "¡{who} ganha! Vitória {who:de}।"
"""


def test_a_new_language_is_one_catalog(tmp_path):
    shutil.copytree(LOCALES / "en", tmp_path / "en")
    (folder := tmp_path / "pt_BR/LC_MESSAGES").mkdir(parents=True)
    (folder / "ludo.po").write_text(STUB, "utf-8")
    compile_catalogs(tmp_path)
    script = (
        "import pathlib, sys; from ludo_access.language import catalogs;"
        f"catalogs.LOCALES = pathlib.Path({str(tmp_path)!r});"
        "from ludo_access.cli import main; sys.exit(main())"
    )

    def ending(*flags, **options):
        game = "--position", "red=1 yellow=55 turn=red", "--dice", "1,1"
        return said(*game, *flags, command=[sys.executable, "-c", script], **options)

    won = "¡O amarelo ganha! Vitória do amarelo।"
    told = ending("--lang", "PT-br", typed=["roll"])
    assert won in told and "Roll:" in told
    assert won in ending(env={"LANGUAGE": "Portuguese_Brazil.1252"}, typed=["roll"])
    assert "¡ann ganha! Vitória de ann।" in ending(
        "--seats", "me,ann", "--lang", "pt", typed=["roll"] * 2
    )
    assert won in ending(typed=["set language Português", "roll"])
    assert ending(typed=["menu"]).count("Language") == 1


@posix_only
def test_a_game_that_has_a_catalog_open_reads_it_whole_during_a_build(tmp_path):
    (folder := tmp_path / "pt/LC_MESSAGES").mkdir(parents=True)
    (folder / "ludo.po").write_text(STUB, "utf-8")
    compile_catalogs(tmp_path)
    before = (folder / "ludo.mo").read_bytes()
    with (folder / "ludo.mo").open("rb") as opened:
        (folder / "ludo.po").write_text(STUB.replace("ganha", "vence"), "utf-8")
        compile_catalogs(tmp_path)
        assert opened.read() == before != (folder / "ludo.mo").read_bytes()


@pytest.mark.parametrize(
    "group",
    [COMMANDS, TOPICS, TERMS, SETTINGS, (*LEVEL_WORDS, *RULE_WORDS), COLOR_WORDS],
)
def test_each_spelling_is_one_word_with_one_meaning(group):
    words = [{as_heard(w) for code in languages() for w in spellings(each, code)} for each in group]
    counts = Counter(word for own in words for word in own)
    assert [word for word in counts if counts[word] > 1 or not NormalizedLine(word).text] == []


@pytest.mark.soak
def test_the_commands_that_japanese_text_quotes_exist():
    quoted = {
        text
        for entry in CATALOGS["ja"]
        if "Windows" not in entry.msgstr and "システム設定" not in entry.msgstr
        for text in re.findall("「([^{」]+)」", entry.msgstr)
    }
    assert len(quoted) > 50
    no_commands = {"3マス後ろ", "コマ 2", "前のゲームに戻る", "声と音", "不具合の診断"}
    only_in_their_place = {"次", "開始", "離席 はな"}  # A review, a wait, and a table with はな.
    for text in sorted(quoted - no_commands - only_in_their_place):
        talk = Talk(Position.opening(4))
        assert not re.search(
            "not a (command|choice|number)|no help on|extra words|not understood", talk(text)
        ), text
        talk.audio.close()


@pytest.mark.parametrize(
    "env", [{"LANGUAGE": "", "LC_ALL": "ja_JP.UTF-8"}, {"LANGUAGE": "Japanese_Japan.932"}]
)
@pytest.mark.soak
def test_the_language_follows_the_system_then_the_setting_then_the_flag(env):
    assert "あなたの番：" in said(env=env, typed=["設定 言語 英語"])
    assert "Roll:" in said(env=env)
    assert "まだありません" in said("stats", "--lang", "JA", env=env)
    assert "With a 1" in said("analyze", "red=1 yellow=1 turn=red", env=env)
    said(env=env, typed=["set language system"])
    assert "このヘルプ" in said("--help", env=env)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "es:ja", "LANG": "ja_JP.UTF-8"}, "es"),
        ({"LANGUAGE": "", "LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "C"}, "en"),
        pytest.param(
            {}, "ja", marks=pytest.mark.skipif(os.name == "nt", reason="Windows has its own call")
        ),
    ],
)
def test_the_first_variable_that_is_set_outranks_the_locale(monkeypatch, variables, expected):
    monkeypatch.setattr("locale.setlocale", lambda _category: "Japanese_Japan.932")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected

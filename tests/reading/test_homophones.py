"""The table of kanji readings, and the script that makes it."""

import os
import random
import runpy
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest

from ludo_access.dialog.commands import COMMANDS
from ludo_access.language import using_language
from ludo_access.reading import homophones, vocabulary
from tests.support.program import ROOT
from tests.support.talk import Talk

needs_dictionaries = pytest.mark.skipif(
    not all(Path("/usr/share/edict", name).is_file() for name in ("kanjidic", "edict"))
    and not os.environ.get("LUDO_TEST_EVERYTHING"),
    reason="needs Debian's kanjidic and edict packages",
)


@pytest.fixture(scope="module")
def script():
    return SimpleNamespace(**runpy.run_path(str(ROOT / ".ci/readings.py")))


@pytest.fixture(scope="module")
def full(script):
    return script.full_table(script.catalog_words())


def homophones_of(sounds, table):
    """For each sound, one way that an input method might write it."""
    written, rng = defaultdict(list), random.Random(1)
    for text in sorted(table):
        for reading in table[text]:
            written[reading.removeprefix("-")].append(text)
    for sound in sorted(sounds):
        text, rest = "", sound
        while rest:
            size = rng.choice([n for n in range(1, len(rest) + 1) if n == 1 or rest[:n] in written])
            text, rest = text + rng.choice(written.get(rest[:size]) or [rest[:size]]), rest[size:]
        yield text


@needs_dictionaries
@pytest.mark.soak
def test_the_table_is_what_the_script_makes(script, full):
    made = script.as_text(script.needed(full, script.catalog_words()))
    is_current = (ROOT / "locales/ja/readings.txt").read_text("utf-8") == made
    assert is_current, "Run: uv run python .ci/readings.py"


@needs_dictionaries
@pytest.mark.soak
def test_the_rows_left_out_change_no_word_that_is_found(script, full, monkeypatch):
    sample = {*homophones_of(script.sounds_of(script.catalog_words(), full), full)}
    messages = (
        *COMMANDS,
        *(word for each in COMMANDS.values() for word in each.grammar.accepts.known_words()),
    )

    # Months are written with digits, so the table leaves out their homophones.
    messages = tuple(each for each in messages if not each.startswith("January"))

    def found():
        vocabulary._by_reading.cache_clear()
        return {word: vocabulary.find(word, messages) for word in sample}

    with monkeypatch.context() as patch:
        patch.setattr(homophones, "_table", lambda language: full if language == "ja" else {})
        expected = found()
    assert found() == expected
    assert sum(map(bool, expected.values())) > len(sample) / 2


def test_a_kanji_that_the_table_leaves_out_is_not_phonetic():
    assert homophones.readings_of("躊", "ja") == {"躊"}
    assert not homophones.is_phonetic("躊", "ja")
    assert homophones.is_phonetic("すたーと", "ja")


@pytest.mark.parametrize(("sound", "name"), [("にほんご", "日本語"), ("えいご", "英語")])
def test_a_language_is_found_by_its_sound(sound, name):
    def reply(text):
        with using_language("ja"):
            return Talk()("set language Japanese", f"set language {text}")

    assert reply(sound) == reply(name)

"""Writes locales/ja/readings.txt, from Debian's kanjidic and edict packages.

It keeps only the readings that can spell a word of the game, so run it again when those change.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import polib  # type: ignore[import-untyped]

from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import language_name, languages, own_name, using_language
from ludo_access.language.catalogs import LOCALES
from ludo_access.reading.homophones import LONGEST_ENTRY, ReadingTable, is_ideograph, readings_by
from ludo_access.reading.vocabulary import as_heard, spellings

KANJIDIC, EDICT = Path("/usr/share/edict/kanjidic"), Path("/usr/share/edict/edict")
HEADING = """\
# How kanji are read. Each row is a reading in hiragana, a tab, the single characters that have it,
# and then any irregular whole words of up to four characters, each after a tab.
# A reading with a leading hyphen is a voiced form, which cannot open a word.
# Made by .ci/readings.py: run that, and do not edit this.
#
# Derived from KANJIDIC (Debian's kanjidic 2022.08.23) and EDICT (Debian's edict 2021.02.03), the
# property of the Electronic Dictionary Research and Development Group, https://www.edrdg.org/.
# Like them, this file is under the Creative Commons Attribution-ShareAlike Licence 3.0.
# Taken: the kanji of JIS level 1 or with a grade or frequency, without their readings in names,
# and the irregular words that are common or sound like a word of the catalog.
# Added: voiced forms, forms that end in a small tsu, absorbed okurigana, and the digits.
# Kept: only the readings that can be part of a word that players type.
"""
JIS_LEVEL_2 = 0x5021
NOUN_ENDING = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")
VOICED = (
    dict(zip("かきくけこさしすせそたてと", "がぎぐげござじずぜぞだでど", strict=True))
    | {"ち": "ぢじ", "つ": "づず"}
    | {"は": "ばぱ", "ひ": "びぴ", "ふ": "ぶぷ", "へ": "べぺ", "ほ": "ぼぽ"}
)


def catalog_words() -> list[set[str]]:
    """The spellings of each word, house rule and language that players may type."""
    entries = polib.pofile(str(LOCALES / "ja/LC_MESSAGES/ludo.po"))
    typed = [each.msgid_with_context for each in entries if each.msgid.startswith("typed:")]
    with using_language("ja"):
        names = [f"{own_name(code)} {language_name(code)}" for code in languages()]
    return [{*map(as_heard, spellings(each, "ja"))} for each in (*typed, *RULE_NAMES, *names)]


def shows_its_sound(spelling: str) -> bool:
    return not any(is_ideograph(each) or each in "123456789" for each in spelling)


def forms_of(listed: str) -> set[str]:
    """The sounds that a kanji has within words, from one reading such as ふ.れる."""
    stem, _, okurigana = as_heard(listed).strip("-").partition(".")
    forms = {stem}
    if okurigana:
        whole = stem + okurigana
        forms |= {whole[:size] for size in range(len(stem), len(whole))}
        forms.add(whole[:-1] + whole[-1].translate(NOUN_ENDING))
    elif len(stem) > 1 and stem[-1] in "きくちつ":
        forms.add(stem[:-1] + "っ")
    return forms


def kanji_table() -> dict[str, set[str]]:
    table = {}
    for row in KANJIDIC.read_text("euc_jp").splitlines()[1:]:
        # Readings in names follow T1 or T2, and meanings are in braces.
        kanji, code, *fields = re.split(r" T[12] | \{", row)[0].split()
        is_ranked = any(re.fullmatch(r"[GF]\d+", field) for field in fields)
        if int(code, 16) < JIS_LEVEL_2 or is_ranked:
            plain = {form for field in fields if not field.isascii() for form in forms_of(field)}
            voiced = {first + form[1:] for form in plain for first in VOICED.get(form[0], "")}
            table[kanji] = plain | {"-" + form for form in voiced - plain}
    return table | {str(digit): table[kanji] for digit, kanji in enumerate("一二三四五六七八九", 1)}


def dictionary_words(sounds: set[str]) -> Iterator[tuple[str, str]]:
    """The short words that are common or have one of these sounds, each with its reading."""
    pattern = rf"(?m)^([^\s\d]{{1,{LONGEST_ENTRY}}}) \[(\S+)\] (.*)"
    for written, reading, senses in re.findall(pattern, EDICT.read_text("euc_jp")):
        if senses.endswith("/(P)/") or as_heard(reading) in sounds:
            yield as_heard(written), as_heard(reading)


def full_table(words: list[set[str]]) -> ReadingTable:
    """Every kanji, and the words that cannot be read from their kanji."""
    kanji = kanji_table()
    table = defaultdict(set, {written: {*readings} for written, readings in kanji.items()})
    for written, reading in dictionary_words(sounds_of(words, kanji)):
        beginnings = {reading[:size] for size in range(1, len(reading) + 1)}
        if not shows_its_sound(written) and reading not in readings_by(kanji, written, beginnings):
            table[written].add(reading)
    return dict(table)


def sounds_of(words: list[set[str]], table: ReadingTable) -> set[str]:
    """How the words sound: as a message spells them in kana, or else in any possible way."""
    sounds = set()
    for own in words:
        given = {each for each in own if shows_its_sound(each)}
        sounds |= given
        for spelling in own - given:
            possible = readings_by(table, spelling)
            if not possible & given:
                sounds |= possible
    return sounds


def needed(table: ReadingTable, words: list[set[str]]) -> ReadingTable:
    """The part of a table that can spell any of the words, in whole or in part."""
    parts = set()
    for sound in sounds_of(words, table):
        for start in range(len(sound)):
            for end in range(start + 1, len(sound) + 1):
                parts.add(sound[start:end])
                if start:
                    parts.add("-" + sound[start:end])
    return {written: kept for written in table if (kept := parts.intersection(table[written]))}


def as_text(table: ReadingTable) -> str:
    by_reading = defaultdict(list)
    for written in sorted(table):
        for reading in table[written]:
            by_reading[reading].append(written)
    rows = []
    for reading, spelled in sorted(by_reading.items()):
        characters = "".join(each for each in spelled if len(each) == 1)
        rows.append("\t".join([reading, characters, *(each for each in spelled if len(each) > 1)]))
    return HEADING + "\n".join(rows) + "\n"


def main() -> None:
    if not (KANJIDIC.is_file() and EDICT.is_file()):
        raise SystemExit("Install Debian's kanjidic and edict packages first.")
    words = catalog_words()
    text = as_text(needed(full_table(words), words))
    (LOCALES / "ja/readings.txt").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()

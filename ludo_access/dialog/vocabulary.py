"""Reads words as people type them, in English and in the words of every catalog.

A message that starts with "typed:" lists spellings. Its first English word is its meaning.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.narration.announcement import is_text, quoted
from ludo_access.narration.language import catalog, current_language, languages, mark, one_of, tr

LINE_LIMIT = 1000
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KANJI_DIGITS = "一二三四五六"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))

COLOR_WORDS = (mark("typed: red"), mark("typed: green"), mark("typed: yellow"), mark("typed: blue"))
LEVEL_WORDS = tuple(LEVELS[name].words for name in PLAYING_LEVELS)
VERBOSITY_WORDS = (mark("typed: brief"), mark("typed: normal"), mark("typed: full"))
SWITCH = (mark("typed: on yes"), mark("typed: off no"))
YES_NO = (mark("typed: yes y"), mark("typed: no n"))
PIECE = mark("typed: pieces piece")
RULE_WORDS = RULE_NAMES


class Refusal(Exception):
    """Input that cannot be acted on. The message names the cause and what would work."""


class Failure(Exception):
    """A right call that could not be carried out. The message names the cause."""


def folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_INVISIBLE)
    return re.sub(r"(?<=[a-z])[ー−](?=[a-z])", "-", plain)


def _with_digits(text: str) -> str:
    """A word may open with a number in kanji, which sounds just like its digit."""
    return re.sub(f"(?<!\\w)[{_KANJI_DIGITS}]", lambda n: str(_KANJI_DIGITS.index(n[0]) + 1), text)


@lru_cache(maxsize=2048)
def as_heard(word: str) -> str:
    """Alike for spellings that a listener cannot tell apart."""
    return _with_digits(folded(word)).translate(_KATAKANA_TO_HIRAGANA)


def words_of(line: str) -> list[str]:
    if len(line) > LINE_LIMIT:
        text = mark("That line is too long. A command has at most {limit} characters.")
        raise Refusal(tr(text, limit=LINE_LIMIT))
    if any("\ud800" <= character <= "\udfff" or character == "\ufffd" for character in line):
        raise Refusal(tr("That line has bytes that are not text. Use UTF-8, and type it again."))
    if not all(is_text(character) or character == "\t" for character in line):
        raise Refusal(tr("That line has a control character. Type it again in plain letters."))
    # An input method leaves a middle dot for the slash, and no space before a number.
    text = folded(line).strip()
    text = text.lstrip("/・").rstrip(".。!") or text
    uncounted = re.sub(r"(?<=\d)[人個つ番](?![^\W\d])", " ", _with_digits(text))
    return re.sub(r"[,、]|(?<=[^\W\d])(?=\d)", " ", uncounted).split() or text.split()


def spellings(message: str, language: str) -> list[str]:
    return catalog(language).gettext(message).removeprefix("typed:").split()


def meaning(message: str) -> str:
    return spellings(message, "en")[0]


def shown(message: str) -> str:
    """The spelling to teach in the current language."""
    return spellings(message, current_language())[0]


def find(word: str, messages: Iterable[str]) -> str | None:
    """The message that has this spelling."""
    searched = ("en", current_language()) if word.isascii() else languages()
    for message in messages:
        if as_heard(word) in (as_heard(s) for name in searched for s in spellings(message, name)):
            return message
    return None


def unjoined(word: str, messages: Iterable[str]) -> list[str]:
    """Japanese is written without spaces: split a word if it is made of spellings alone."""
    known = {
        as_heard(s) for each in messages for code in languages() for s in spellings(each, code)
    }
    longest_first = sorted((each for each in known if not each.isascii()), key=len, reverse=True)
    parts = re.findall("|".join(map(re.escape, longest_first)), as_heard(word))
    return parts if "".join(parts) == as_heard(word) else [word]


def nearest(word: str, messages: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    known = {
        as_heard(spelling): spelling
        for message in messages
        for language in ("en", current_language())
        for spelling in spellings(message, language)
        if len(spelling) > 1
    }
    return next((known[match] for match in get_close_matches(as_heard(word), known, 1, 0.65)), None)


def chosen_message(word: str, messages: Iterable[str]) -> str:
    """The message of a word that has to be one of these."""
    if message := find(word, messages):
        return message
    raise not_among(word, one_of(map(shown, messages)))


def choose(word: str, messages: Iterable[str]) -> str:
    return meaning(chosen_message(word, messages))


def not_among(word: str, choices: str) -> Refusal:
    text = tr("{word} is not a choice here. Use {choices}.", word=quoted(word), choices=choices)
    return Refusal(text)


def is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 19  # Fits SQLite's integers.


def number_in(word: str, allowed: range) -> int:
    if is_number(word) and int(word) in allowed:
        return int(word)
    if len(allowed) == 1:
        raise not_among(word, str(allowed[0]))
    raise not_among(word, tr("a number from {low} to {high}", low=allowed[0], high=allowed[-1]))

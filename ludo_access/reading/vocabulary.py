"""Reads words as people type them, in English and in the words of every catalog.

A message that starts with "typed:" lists spellings. Its first English word is its meaning.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from os.path import commonprefix

from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS, RIVALS
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import (
    SOURCE,
    current_language,
    languages,
    mark,
    one_of,
    tr,
    translation,
    word_list,
)
from ludo_access.narration.announcement import quoted
from ludo_access.reading.homophones import is_phonetic, readings_of
from ludo_access.reading.refusal import Refusal

LINE_LIMIT = 1000
_MOST_WORDS_ECHOED = 3  # More is talk, and no slip that hearing it would explain.
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("’"): "'"}
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))

# Translators: a message that starts with "typed:" lists what players may type, separated by spaces.
# The first spelling is the one that the game teaches. Accents are optional when they type.
COLOR_WORDS = (mark("typed: red"), mark("typed: green"), mark("typed: yellow"), mark("typed: blue"))
LEVEL_WORDS = tuple(LEVELS[name].words for name in PLAYING_LEVELS)
RIVAL_WORDS = tuple(LEVELS[name].words for name in RIVALS)
VERBOSITY_WORDS = (
    mark("typed: minimal"),
    mark("typed: brief"),
    mark("typed: normal"),
    mark("typed: full"),
)
ON, OFF = mark("typed: on yes"), mark("typed: off no")
# Translators: every everyday way to agree. Join the words of a phrase with hyphens.
YES = mark(
    "typed: yes y yeah yep yup yea aye ok okay k sure alright all-right right that's-right "
    "that's-it correct exactly fine that's-fine good sounds-good please do-it please-do "
    "go-ahead go-on go-for-it of-course certainly definitely absolutely indeed sure-thing why-not "
    "no-problem i-do i-did i-think-so i-guess uh-huh mhm"
)
_NO = mark(
    "typed: no n nope nah not not-now not-yet not-really not-that not-at-all no-way don't i-don't "
    "i-didn't i-don't-think-so i'd-rather-not better-not wrong uh-uh"
)
YES_NO = (YES, _NO)
PIECE = mark("typed: pieces piece")
RULE_WORDS = RULE_NAMES


def folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().translate(INVISIBLE)
    return re.sub(r"(?<=[a-z])[ー−](?=[a-z])", "-", plain)


@lru_cache(maxsize=2048)
def as_heard(word: str) -> str:
    """Normalize case, width, accents and kana, so that spellings that sound alike are equal."""
    plain = unicodedata.normalize("NFD", folded(word)).translate(_ACCENTS)
    return unicodedata.normalize("NFC", plain).translate(_KATAKANA_TO_HIRAGANA)


def languages_for(text: str) -> tuple[str, ...]:
    """The languages to search, the one in use first. Plain letters load no other catalog."""
    return tuple(
        dict.fromkeys((current_language(), SOURCE, *(() if text.isascii() else languages())))
    )


@cache
def listed(name: str, languages: tuple[str, ...]) -> tuple[str, ...]:
    """Return the items of one of the `lists` in these languages' `words.toml`."""
    return tuple(as_heard(item) for code in languages for item in word_list("lists", name, code))


@cache
def paired(name: str, languages: tuple[str, ...]) -> Mapping[str, str]:
    """Return one of the `pairs` in these languages' `words.toml`. An earlier language wins."""
    pairs = [pair for code in languages for pair in word_list("pairs", name, code).items()]
    return {as_heard(word): as_heard(value) for word, value in reversed(pairs)}


def spellings(message: str, language: str) -> list[str]:
    return translation(message, language).removeprefix("typed:").split()


def meaning(message: str) -> str:
    return spellings(message, SOURCE)[0]


def shown(message: str) -> str:
    """The spelling to teach in the current language."""
    return spellings(message, current_language())[0]


def find_exact(word: str, messages: Iterable[str]) -> str | None:
    normalized, messages = as_heard(word), tuple(messages)
    for language in languages_for(word):
        if message := _by_spelling(messages, language).get(normalized):
            return message
    return None


def is_yes(answer: Iterable[str]) -> bool:
    """Whether some words of `YES_NO` agree. One no among them is a no, as in "of course not"."""
    return all(find_exact(word, [YES]) for word in answer)


def find(word: str, messages: Iterable[str]) -> str | None:
    """The message that has this spelling, or else one that is read the same way."""
    messages = tuple(messages)
    if (message := find_exact(word, messages)) or word.isascii():
        return message
    for language in languages_for(word):
        known, beginnings = _by_reading(messages, language)
        if found := readings_of(as_heard(word), language, beginnings) & known.keys():
            return known[min(found)]
    return None


@lru_cache(maxsize=256)
def _by_spelling(messages: tuple[str, ...], language: str) -> dict[str, str]:
    return {as_heard(s): each for each in reversed(messages) for s in spellings(each, language)}


@lru_cache(maxsize=256)
def _by_reading(messages: tuple[str, ...], language: str) -> tuple[dict[str, str], set[str]]:
    """The message of each reading, and every beginning of a reading."""
    given: dict[str, str] = {}
    guessed: dict[str, str] = {}
    for message in reversed(messages):
        own = {as_heard(each) for each in spellings(message, language)}
        phonetic = {each for each in own if is_phonetic(each, language)}
        given |= dict.fromkeys(phonetic, message)
        for spelling in own - phonetic:
            # Where the catalog does not say how a word is read, any possible way will do.
            if not (possible := readings_of(spelling, language)) & phonetic:
                guessed |= dict.fromkeys(possible, message)
    known = guessed | given
    return known, {each[:size] for each in known for size in range(1, len(each) + 1)}


def chosen_message(word: str, messages: Iterable[str]) -> str:
    """Return the message that has this spelling, or refuse the word."""
    if message := find(word, messages):
        return message
    raise not_among(word, one_of(map(shown, messages)))


def choose(word: str, messages: Iterable[str]) -> str:
    return meaning(chosen_message(word, messages))


def not_among(word: str, choices: str) -> Refusal:
    if len(word.split()) > _MOST_WORDS_ECHOED:
        return Refusal(tr("That is not a choice here. Use {choices}.", choices=choices))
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


_CLOSE = 0.75  # Of the letters.
_SHORTEST_SLIPPED = 4  # In a shorter word, one other letter makes another word.


def nearest(word: str, messages: Iterable[str]) -> str | None:
    """The message that has a spelling most like this word, if any is near."""
    messages = tuple(messages)
    if message := one_slip_from(word, messages):
        return message
    known = _long_spellings(messages)
    matches = get_close_matches(as_heard(word), known, n=1, cutoff=_CLOSE)
    return known[matches[0]] if matches else None


def one_slip_from(word: str, messages: Iterable[str]) -> str | None:
    known = _long_spellings(messages)
    return next((known[each] for each in known if is_one_slip(as_heard(word), each)), None)


def is_one_slip(typed: str, meant: str) -> bool:
    """Whether one letter is wrong, missing or added, or two neighbors are swapped."""
    if len(meant) < _SHORTEST_SLIPPED or typed == meant:
        return False
    same = len(commonprefix([typed, meant]))
    typed, meant = typed[same:], meant[same:]
    is_swap = typed[:2] == meant[:2][::-1] and typed[2:] == meant[2:]
    return is_swap or typed[1:] == meant[1:] or typed[1:] == meant or typed == meant[1:]


def _long_spellings(messages: Iterable[str]) -> dict[str, str]:
    return {
        as_heard(spelling): message
        for message in messages
        for language in (SOURCE, current_language())
        for spelling in spellings(message, language)
        if len(spelling) > 1
    }

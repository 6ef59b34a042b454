"""Scores the similarity of a line to example sentences, by their shared character n-grams."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ludo_access.language import word_list, writing
from ludo_access.reading.normalized import normalized_text
from ludo_access.reading.vocabulary import (
    COLOR_WORDS,
    RIVAL_WORDS,
    listed,
    meaning,
    paired,
    spellings,
)

_PIECE, _PLAYER, _UNSEATED_RIVAL = "#", "@", "&"
_NUMBER = re.compile(r"(?<!\d)[1-6](?!\d)")
_SPACED_GROUPS, _UNSPACED_GROUPS = (3, 5), (1, 2, 3)  # Letters.


class Gist(NamedTuple):
    """A line with a placeholder for each player and piece, and the values they replaced."""

    text: str
    language: str
    numbers: list[int]  # The last to be said comes first, as people change their minds.
    players: list[str]  # By color.
    unseated_rivals: list[str]


class Likeness(NamedTuple):
    score: float
    share: float  # Of the line's groups, how many the examples have.


def gist_of(line: str, language: str, colors: Mapping[str, str]) -> Gist:
    """`colors` gives the color of each player at the table, by name or by level."""
    known = {word: colors.get(each, each) for word, each in _players(language).items()}
    known |= {normalized_text(name): color for name, color in colors.items()}
    text, named = _with_signs(line, language, known, set(colors.values()))
    numbers = list(_NUMBER.finditer(text))
    text = _with_piece_signs(text)
    excluded = {
        found.start() + phrase.index(_PIECE)
        for phrase in listed("not the piece", (language,))
        for found in _any_of((phrase,), language).finditer(text)
    }
    return Gist(
        text,
        language,
        [int(each[0]) for each in reversed(numbers) if each.start() not in excluded],
        [each for each in named if each in colors.values()],
        [each for each in named if each in map(meaning, RIVAL_WORDS)],
    )


def likenesses(gist: Gist, names: Sequence[str]) -> list[Likeness]:
    """Score the line against each named list of examples. Rarer letter groups weigh more."""
    examples = [_examples(name, gist.language) for name in names]
    usual_length = sum(map(len, examples)) / len(examples)
    # A long list has many groups by chance, so it needs each more often.
    needed = [(1 + len(each) / usual_length) / 2 for each in examples]
    scores, shared = [0.0] * len(examples), [0] * len(examples)
    groups = _groups(gist.text, gist.language)
    for group in groups:
        counts = {index: each.count(group) for index, each in enumerate(examples) if group in each}
        for index, count in counts.items():
            rarity = math.log(1 + len(examples) / len(counts))
            scores[index] += rarity * count / (count + needed[index])
            shared[index] += 1
    return [
        Likeness(score, count / max(len(groups), 1))
        for score, count in zip(scores, shared, strict=True)
    ]


def is_ordinary(word: str, names: Iterable[str], language: str) -> bool:
    """Whether any of the examples has the word, or it only hedges."""
    gap = " " if writing(language).has_spaces else ""
    if paired("same in talk", (language,)).get(normalized_text(word)) == "":
        return True
    wanted = gap + _as_compared(word, language) + gap
    return any(wanted in _examples(name, language) for name in names)


def is_an_example(line: str, name: str, language: str) -> bool:
    """Whether a line is one of the examples, word for word."""
    return normalized_text(line) in _each_example(name, language)


@cache
def _each_example(name: str, language: str) -> set[str]:
    return set(map(normalized_text, word_list("examples", name, language)))


def _groups(text: str, language: str) -> list[str]:
    text = f" {text} "
    sizes = _SPACED_GROUPS if writing(language).has_spaces else _UNSPACED_GROUPS
    found = (text[start : start + size] for size in sizes for start in range(len(text) - size + 1))
    return [group for group in dict.fromkeys(found) if group.strip()]


@cache
def _examples(name: str, language: str) -> str:
    sentences = " | ".join(word_list("examples", name, language))
    return f" {_as_compared(sentences, language)} "


def _as_compared(text: str, language: str) -> str:
    seated = (*map(meaning, COLOR_WORDS), meaning(RIVAL_WORDS[0]))
    return _with_piece_signs(_with_signs(text, language, _players(language), seated)[0])


def _with_piece_signs(text: str) -> str:
    return _NUMBER.sub(lambda found: _PIECE if found[0] < "5" else found[0], text)


def _with_signs(
    text: str, language: str, players: Mapping[str, str], seated: Iterable[str]
) -> tuple[str, list[str]]:
    """The text with a sign for each player, and those players."""
    same, named = paired("same in talk", (language,)), []

    def sign(found: re.Match[str]) -> str:
        named.append(player := players[found[0]])
        return _PLAYER if player in seated else _UNSEATED_RIVAL

    text = _any_of(tuple(same), language).sub(lambda found: same[found[0]], normalized_text(text))
    text = " ".join(text.split())
    return _any_of(tuple(filter(None, players)), language).sub(sign, text), named


@cache
def _players(language: str) -> dict[str, str]:
    """The colors and the rivals, by each spelling that is too long to turn up by chance."""
    return {
        normalized_text(spelling): meaning(message)
        for message in (*COLOR_WORDS, *RIVAL_WORDS)
        for index, spelling in enumerate(spellings(message, language))
        if index == 0 or len(spelling) > 2
    }


@cache
def _any_of(words: tuple[str, ...], language: str) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<!\S)(?:{either})(?!\S)" if writing(language).has_spaces else either)

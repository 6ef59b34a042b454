"""How like some example sentences a line is, by the groups of letters that they share."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ludo_access.language import mark, translation, writing
from ludo_access.reading.normalized import normalized_text
from ludo_access.reading.vocabulary import COLOR_WORDS, RIVAL_WORDS, listed, meaning, spellings

# Translators: what to read a word as, in a line and in the examples, before they are compared.
# List the numbers up to 6, everyday words for the animals, what dictation often gets wrong,
# and with nothing after the sign, words that only hedge.
_SAME_IN_TALK = mark(
    "same in talk: one=1, first=1, first one=1, 1st=1, won=1, two=2, second=2, "
    "second one=2, 2nd=2, three=3, third=3, third one=3, 3rd=3, tree=3, four=4, "
    "fourth=4, fourth one=4, 4th=4, five=5, six=6, sixes=6 s, peace=piece, peice=piece, "
    "ty=thanks, rol=roll, piece to=piece 2, piece too=piece 2, piece for=piece 4, "
    "dog=puppy, doggy=puppy, doggie=puppy, pup=puppy, rabbit=hare, bunny=hare, "
    "turtle=tortoise, u=you, pls=, please=, um=, uh=, er=, erm=, oh=, ok=, okay=, "
    "well=, dear=, lol=, actually=, number to=2, number too=2, number for=4, hair=hare, "
    "whats=what s, wheres=where s, whos=who s, im=i m, dont=don t, cant=can t, "
    "didnt=didn t, wanna=want to, gonna=going to, gimme=give me, dunno=don t know"
)
# Translators: phrases in which a number, written #, is not the piece to move. @ is a player.
_NOT_THE_PIECE = mark(
    "not the piece: not #, not piece #, not number #, instead of #, rather than #, forget #, "
    "anything but #, anything but number #, anything but piece #, except #, "
    "is that #, move that #, this #, which #, the # that, the # in, the # at, "
    "is the #, s the #, # moment, # dice, "
    "safe #, safest #, safer #, star #, front #, lead #, back #, new #, other #, @ #"
)
_PIECE, _PLAYER, _STRANGER = "#", "@", "&"
_NUMBER = re.compile(r"(?<!\d)[1-6](?!\d)")
_SPACED_GROUPS, _UNSPACED_GROUPS = (3, 5), (1, 2, 3)  # Letters.


class Gist(NamedTuple):
    """A line with a sign in place of each player and piece, and what those stood for."""

    text: str
    language: str
    numbers: list[int]  # The last to be said comes first, as people change their minds.
    players: list[str]  # By color.
    strangers: list[str]  # Rivals who are not at the table.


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
        for phrase in listed(_NOT_THE_PIECE, language)
        for found in _any_of((phrase,), language).finditer(text)
    }
    return Gist(
        text,
        language,
        [int(each[0]) for each in reversed(numbers) if each.start() not in excluded],
        [each for each in named if each in colors.values()],
        [each for each in named if each in map(meaning, RIVAL_WORDS)],
    )


def likenesses(gist: Gist, messages: Sequence[str]) -> list[Likeness]:
    """One for each message of examples. A group counts for more the fewer of them have it."""
    examples = [_examples(message, gist.language) for message in messages]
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


def is_ordinary(word: str, messages: Iterable[str], language: str) -> bool:
    """Whether any of the examples has the word, or it only hedges."""
    gap = " " if writing(language).has_spaces else ""
    if _same_words(language).get(normalized_text(word)) == "":
        return True
    wanted = gap + _as_compared(word, language) + gap
    return any(wanted in _examples(message, language) for message in messages)


def is_an_example(line: str, message: str, language: str) -> bool:
    """Whether a line is one of the examples, word for word."""
    return normalized_text(line) in _each_example(message, language)


@cache
def _each_example(message: str, language: str) -> set[str]:
    every = translation(message, language).removeprefix("examples:").split("|")
    return set(map(normalized_text, every))


def _groups(text: str, language: str) -> list[str]:
    text = f" {text} "
    sizes = _SPACED_GROUPS if writing(language).has_spaces else _UNSPACED_GROUPS
    found = (text[start : start + size] for size in sizes for start in range(len(text) - size + 1))
    return [group for group in dict.fromkeys(found) if group.strip()]


@cache
def _examples(message: str, language: str) -> str:
    return f" {_as_compared(translation(message, language).removeprefix('examples:'), language)} "


def _as_compared(text: str, language: str) -> str:
    seated = (*map(meaning, COLOR_WORDS), meaning(RIVAL_WORDS[0]))
    return _with_piece_signs(_with_signs(text, language, _players(language), seated)[0])


def _with_piece_signs(text: str) -> str:
    return _NUMBER.sub(lambda found: _PIECE if found[0] < "5" else found[0], text)


def _with_signs(
    text: str, language: str, players: Mapping[str, str], seated: Iterable[str]
) -> tuple[str, list[str]]:
    """The text with a sign for each player, and those players."""
    same, named = _same_words(language), []

    def sign(found: re.Match[str]) -> str:
        named.append(player := players[found[0]])
        return _PLAYER if player in seated else _STRANGER

    text = _any_of(tuple(same), language).sub(lambda found: same[found[0]], normalized_text(text))
    text = " ".join(text.split())
    return _any_of(tuple(filter(None, players)), language).sub(sign, text), named


@cache
def _same_words(language: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in listed(_SAME_IN_TALK, language))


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

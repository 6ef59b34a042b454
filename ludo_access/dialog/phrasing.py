"""From the way people speak, and input methods write, to the words that commands declare."""

from collections.abc import Callable
from functools import cache

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.completion import every_word
from ludo_access.language import mark, writing
from ludo_access.reading.numbers import digits_of, in_digits
from ludo_access.reading.vocabulary import (
    PIECE,
    RULE_WORDS,
    Word,
    as_heard,
    as_typed,
    find,
    find_exact,
    folded,
    languages_for,
    listed,
    meaning,
    paired,
    spellings,
)

# Translators: words that are ignored in a command.
FILLERS = mark("fillers: please, the, number, and, with, against, versus, vs")
# Translators: each opens a line, is written without fillers, and stands for English command words.
PHRASES = mark(
    "phrases: new game=new, start new game=new, start a new game=new, a new game=new, "
    "quick game=new quick, play again=again, roll dice=roll, roll die=roll, roll again=roll, "
    "throw dice=roll, say again=repeat, say that again=repeat, what if=whatif, "
    "give me a hint=hint, whose turn=turn, where is=where, quit game=quit, "
    "what's score=score, what is score=score, who's winning=score, who is winning=score, "
    "where am i=pieces"
)
# Translators: what dictation may write for a piece's number, or for a command said alone.
SOUND_ALIKES = mark(
    "sound-alikes: won=1, to=2, too=2, tree=3, free=3, for=4, fore=4, "
    "peace=piece, peaces=pieces, role=roll, roles=rolls, bored=board, wear=where"
)
_LONGEST_JOINED = 30


def plainly(words: list[Word]) -> list[Word]:
    """The words without fillers, and with phrases as the commands that they stand for."""
    languages = languages_for("".join(words))
    fillers = {each for code in languages for each in listed(FILLERS, code)}
    if len(words) > 1 and _is_unspaced(words[0]) and words[1][0].isdecimal():
        # An input method may write part of a command as a digit.
        joined = words[0].read_as(words[0] + words[1], words[1])
        words = [joined, *words[2:]] if find(joined, COMMANDS) else words
    words = _unjoined(words[0], fillers) + words[1:]
    words = [word for word in words if as_heard(word) not in fillers] or words
    return _with_rules(_with_phrase(words, paired(PHRASES, languages)), languages, fillers)


def _with_phrase(words: list[Word], phrases: dict[str, str]) -> list[Word]:
    for phrase in sorted(phrases, key=len, reverse=True):
        size = len(phrase.split())
        if [*map(as_heard, words[:size])] == phrase.split():
            meant = [words[0].read_as(each, words[size - 1]) for each in phrases[phrase].split()]
            return meant + words[size:]
    return words


def _with_rules(words: list[Word], languages: tuple[str, ...], fillers: set[str]) -> list[Word]:
    """Nobody hears the hyphens of three-tries, and its number is no count of players."""
    words, heard = [*words], [as_heard(in_digits(word)) for word in words]
    for name in (s for rule in RULE_WORDS for code in languages for s in spellings(rule, code)):
        parts = [as_heard(in_digits(part)) for part in name.split("-") if part not in fillers]
        for start in range(len(words)) if len(parts) > 1 else ():
            if heard[start : (end := start + len(parts))] == parts:
                words[start:end] = [words[start].read_as(name, words[end - 1])]
                heard[start:end] = [name]
    return words


def _is_unspaced(word: str) -> bool:
    ways = map(writing, languages_for(word))
    return any(not way.has_spaces and way.is_own(word) for way in ways)


def _unjoined(word: Word, fillers: set[str]) -> list[Word]:
    """In a script without spaces, split a word if it is made of known words alone."""
    if (
        not _is_unspaced(word)
        or len(word) > _LONGEST_JOINED
        or find(word, COMMANDS)
        or digits_of(word)
    ):
        return [word]

    def split(search: Callable[[str, tuple[str, ...]], str | None]) -> list[Word] | None:
        @cache
        def after(start: int) -> list[Word] | None:
            for end in range(len(word), start, -1):
                part = word[start:end]
                if as_heard(part) in fillers or digits_of(part) or search(part, every_word()):
                    rest = [] if end == len(word) else after(end)
                    if rest is not None:
                        return [word.part(start, end), *rest]
            return None

        return after(0)

    return split(find_exact) or split(find) or [word]


def with_sound_alikes(words: list[Word]) -> list[Word]:
    """Only for a command alone or a piece: in "move to 4", "to" is no number."""
    alikes = paired(SOUND_ALIKES, languages_for("".join(words)))
    if find_exact(words[0], COMMANDS):
        alikes.pop(as_heard(words[0]), None)
    meant = [word.read_as(alikes.get(as_heard(word), word)) for word in words]
    *before, last = meant
    leads = [PIECE, *(each for each in COMMANDS if meaning(each) in ("move", "where"))]
    is_piece = last.isdecimal() and all(find(word, leads) for word in before)
    return meant if is_piece or not before else words


def with_names(words: list[Word], names: list[str]) -> list[Word]:
    """A player called Two is no number."""
    parts = {as_heard(part) for name in names for part in name.split() if not part.isdecimal()}
    return [
        word.read_as(folded(as_typed(word))) if as_heard(as_typed(word)) in parts else word
        for word in words
    ]

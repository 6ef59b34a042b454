"""Reads the words that ask for a table: players, seats, a level, pieces and house rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ludo_access.engine.board import PIECES
from ludo_access.game.table import Seats
from ludo_access.language import mark, tr, writing
from ludo_access.narration.announcement import quoted
from ludo_access.narration.cast import ME
from ludo_access.reading.arguments import Word, WordKind, are_adjacent, as_typed, is_bare_number
from ludo_access.reading.key_words import COMMON_WORDS, FILLERS, optional_words
from ludo_access.reading.normalized import COMMAS, normalized_text
from ludo_access.reading.refusal import Refusal, Suggestion
from ludo_access.reading.seating import seats_of
from ludo_access.reading.vocabulary import (
    LEVEL_WORDS,
    PIECE,
    RIVAL_WORDS,
    RULE_WORDS,
    find_exact,
    is_one_slip,
    meaning,
    nearest,
    number_in,
    one_slip_from,
    shown,
    spellings,
)

STANDARD_RULES, QUICK = mark("typed: standard"), mark("typed: quick")
OPTIONS = (*RULE_WORDS, *LEVEL_WORDS, *RIVAL_WORDS, PIECE, STANDARD_RULES, QUICK)
_SHORTEST_PART = 3  # Of an option's name, for a word to pass for it.


@dataclass
class TableRequest:
    """What is asked of a new game. The rest is taken over from the last table."""

    is_quick: bool = False
    is_standard: bool = False
    pieces: int | None = None
    rules: list[str] = field(default_factory=list)
    level: str | None = None
    numbers: list[str] = field(default_factory=list)  # Players, then humans.
    seats: Seats = ()
    rivals: list[str] = field(default_factory=list)  # For the seats after the humans.


class UnclearName(NamedTuple):
    """A word that would make a new person, though it may be meant as something else."""

    word: Word
    near: str | None  # The option that it is near.


def read_table_request(words: Sequence[Word], known: list[str]) -> TableRequest:
    seats, options = _seats_and_options(words)
    seated = seats_of([_spelled(each) for each in seats], known, rivals_too=True) if seats else ()
    return replace(_read_options(options), seats=seated)


def unclear_names(words: Sequence[Word]) -> list[UnclearName]:
    seats, _ = _seats_and_options(words)
    found = []
    # Several words with capitals, between commas, are a name whatever each of them means.
    unsure = [seat for seat in seats if len(seat) == 1 or not as_typed(seat).istitle()]
    for word in (word for seat in unsure for word in seat if word.kind == WordKind.UNKNOWN):
        near = one_slip_from(word, OPTIONS) or _option_with_part(word)
        if near or _is_like_a_filler(word) or _is_prose(word) or _trails_the_options(word, words):
            found.append(UnclearName(word, near))
    return found


def _option_with_part(word: Word) -> str | None:
    """The option that this word begins, or is one of the words of."""
    text = normalized_text(word)
    for option in OPTIONS if len(text) >= _SHORTEST_PART else ():
        for language in word.normalized.languages:
            for name in map(normalized_text, spellings(option, language)):
                begins = name.startswith(text) and 2 * len(text) > len(name)
                # Kana spell one sound in several ways, so a slip in them may be a long one.
                begins |= writing(language).is_own(text) and name.startswith(text[:_SHORTEST_PART])
                if begins or text in name.split() or text == name.replace(" ", ""):
                    return option
    return None


def _trails_the_options(word: Word, words: Sequence[Word]) -> bool:
    """Whether a word stands where a house rule would, with no capital to show that it is a name."""
    is_last = word is words[-1] and not word.as_typed[0].isupper()
    return is_last and words[-2].kind == WordKind.KNOWN


def _is_prose(word: Word) -> bool:
    """Whether a word stands in a sentence without the capital that a name would have."""
    normalized = word.normalized
    fillers = optional_words(FILLERS, normalized.languages)
    opens_with_a_filler = normalized.text.split()[0] in fillers
    return word.as_typed.islower() and (normalized.typed[0].isupper() or opens_with_a_filler)


def _is_like_a_filler(word: Word) -> bool:
    text, languages = normalized_text(word), word.normalized.languages
    joining = [*optional_words("new", languages), *optional_words(FILLERS, languages)]
    is_near = any(is_one_slip(text, each) for each in joining if len(each) > _SHORTEST_PART + 1)
    return is_near or text in optional_words(COMMON_WORDS, languages)


def _seats_and_options(words: Sequence[Word]) -> tuple[list[list[Word]], list[Word]]:
    """The words of each seat, and the others. There are no seats unless they make a table."""
    has_commas = any(comma in as_typed(words) for comma in COMMAS) if words else False
    seats, options = _parted(words, has_commas)
    if len(seats) == 1:  # The commas were not between seats.
        seats, options = _parted(words, has_commas=False)
    # A lone word is a level or a slip, and so is any word beside a count of players.
    counts = sum(word.kind == WordKind.NUMBER for word in options)
    counts -= sum(bool(find_exact(word, [PIECE])) for word in options)
    are_all_rivals = all(_is_rival(seat[0]) for seat in seats)
    is_a_table = len(seats) > 1 and counts <= 0 and not are_all_rivals
    return (seats, options) if is_a_table else ([], list(words))


def _is_rival(word: Word) -> bool:
    return word.kind == WordKind.KNOWN and find_exact(word, RIVAL_WORDS) is not None


def _parted(words: Sequence[Word], has_commas: bool) -> tuple[list[list[Word]], list[Word]]:
    """Separate the seats from the options. Commas keep a new name of several words whole."""
    seats: list[list[Word]] = []
    options: list[Word] = []
    for index, word in enumerate(words):
        if not _is_seat(words, index):
            options.append(word)
        elif has_commas and seats and _goes_on_from(seats[-1][-1], word):
            seats[-1].append(word)
        else:
            seats.append([word])
    return seats, options


def _is_seat(words: Sequence[Word], index: int) -> bool:
    word = words[index]
    if word.kind == WordKind.KNOWN:
        return bool(find_exact(word, (*LEVEL_WORDS, *RIVAL_WORDS, ME)))
    if word.kind != WordKind.NUMBER:
        return True
    # Among names, a number that is spelled out is one more name, unless it counts something.
    neighbors = words[max(index - 1, 0) : index + 2]
    return (
        word.as_typed.isalpha()
        and not word.as_typed.islower()
        and (is_bare_number(word) or word not in ("2", "3", "4"))
        and not any(find_exact(each, [PIECE]) for each in neighbors)
        and any(each.kind in (WordKind.NAME, WordKind.UNKNOWN) for each in words)
        and sum(each.kind == WordKind.NUMBER for each in words) == 1
    )


def _goes_on_from(before: Word, word: Word) -> bool:
    """Whether a word is more of a name, though it may be a known one: Mary Ann, or Ben Fox."""
    if before.kind == WordKind.KNOWN or not are_adjacent(before, word):
        return False
    if word.kind == WordKind.NAME:
        return before.kind == WordKind.UNKNOWN
    return word.kind == WordKind.UNKNOWN or (_is_rival(word) and word.as_typed.istitle())


def _spelled(seat: list[Word]) -> str:
    is_understood = len(seat) == 1 and seat[0].kind in (WordKind.KNOWN, WordKind.NAME)
    return str(seat[0]) if is_understood else as_typed(seat)


def _read_options(words: Sequence[Word]) -> TableRequest:
    request, rest = TableRequest(), list(words)
    while rest:
        word = rest.pop(0)
        option = None if word.kind == WordKind.NAME else find_exact(word, OPTIONS)
        if word.kind == WordKind.NUMBER:
            request.numbers.append(word)
        elif option is None:
            raise _no_option(word)
        elif option == PIECE:
            request.pieces = _take_pieces(rest, request.numbers)
        elif option == QUICK:
            request.is_quick = True
        elif option == STANDARD_RULES:
            request.is_standard = True
        elif option in RIVAL_WORDS:
            request.rivals.append(meaning(option))
        elif option in LEVEL_WORDS:
            request.level = meaning(option)
        else:
            request.rules.append(option)
    if len(request.numbers) > 2:
        raise Refusal(tr("Give two numbers at most: players, then humans."))
    return request


def _take_pieces(words_after: list[Word], numbers_before: list[str]) -> int:
    """Read the number of pieces, from "pieces 2" or from "2 pieces"."""
    count: str
    if words_after and words_after[0].kind == WordKind.NUMBER:
        count = words_after.pop(0)
    elif numbers_before:
        count = numbers_before.pop()
    else:
        raise Refusal(tr("Say how many pieces, as in new 2 1 pieces 2."))
    return number_in(count, range(1, PIECES + 1))


def _no_option(word: Word) -> Refusal:
    text = mark("{word} is not a number, a level or a house rule. Type help new.")
    cause = tr(text, word=quoted(word.as_typed))
    if option := one_slip_from(word, OPTIONS):
        return Suggestion.of_word(
            cause, shown(option), word.normalized.with_typed(word.span, shown(option))
        )
    if option := _option_with_part(word) or nearest(word, OPTIONS):
        return Refusal(cause, tr("The nearest is {word}.", word=shown(option)))
    return Refusal(cause)

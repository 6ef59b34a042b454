"""What a line may mean that is not a plain command, and whether that is sure enough to answer."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ludo_access.dialog.commands.glossary import TERMS
from ludo_access.dialog.commands.named_moves import EFFECTS, moves_with_effect
from ludo_access.dialog.commands.playing import is_choice, piece_offers
from ludo_access.dialog.commands.seat_names import seats_by_part
from ludo_access.dialog.commands.seats import replaceable_seats, returnable_seats
from ludo_access.dialog.commands.talking import can_talk
from ludo_access.dialog.context import Context
from ludo_access.dialog.meanings import AMONG_FRIENDS, ASIDES, MEANINGS, Meaning
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import current_language, noun
from ludo_access.narration.characters import CHARACTERS
from ludo_access.reading import likeness
from ludo_access.reading.key_words import NEGATIONS, key_matches, matches_in_any_language
from ludo_access.reading.likeness import Gist
from ludo_access.reading.normalized import COMMAS, NormalizedLine, normalized_text
from ludo_access.reading.refusal import SuggestedCommand
from ludo_access.reading.vocabulary import shown, spellings

_EXAMPLES = (ASIDES, *(each.line for each in MEANINGS))
_LONGEST_TALK = 200  # Characters. More has something in common with every meaning.
_MOST_OFFERS = 3
_CAPTURE, _THANKS = "capture it", "thanks"
_MOVES = ("move", *EFFECTS)
_LOCATING = {"where", "pieces"}  # Each answers for the other.
# Tuned on the sentences in tests/data.
_KEY_WORD_BONUS = 0.1  # For each unit of their weight.
_ASIDE_WEIGHT, _MOVE_WEIGHT, _NAMED_WEIGHT = 1.1, 1.15, 1.3
_LEAST_SCORE, _LEAST_SHARE, _NEARLY_AS_LIKE = 6.0, 0.15, 0.55
_SURE, _SURE_IF_AGREED = 0.9, 0.65
# A word or two can resemble an example by chance, but seldom score this much.
MIN_SCORE_WITHOUT_KEYWORDS = 16.0

_Fields = dict[str, object]


class Guess(NamedTuple):
    command: str  # Its name, or for a move by what it does, the plain order. An aside has none.
    offers: list[SuggestedCommand]  # Empty for what cannot be done now.
    score: float
    share: float


_NO_GUESS = Guess("", [], 0, 0)


class Guesses:
    """The meanings of a line, the likeliest first."""

    def __init__(
        self, line: NormalizedLine, context: Context, key_words: Mapping[str, float]
    ) -> None:
        """`key_words` has the weight of those that the line has, by command."""
        self._line, self._context, self._key_words = line, context, key_words
        self._ranked = [_NO_GUESS]
        if likeness.is_an_example(line.typed, ASIDES, current_language()):
            return
        for language in line.languages if len(line.text) <= _LONGEST_TALK else ():
            ranked = sorted(self._guesses(language), key=lambda each: -each.score)
            if ranked[0].score > self._best.score:
                self._ranked = ranked
            if self._best.share > _LEAST_SHARE:
                break
        if self._best.command in EFFECTS and matches_in_any_language(line, NEGATIONS):
            # It may be the very move that is not wanted. What is said last counts.
            last = NormalizedLine(re.split(f"[{COMMAS}]", line.typed)[-1])
            is_negated = matches_in_any_language(last, NEGATIONS)
            self._ranked = [_NO_GUESS] if is_negated else Guesses(last, context, {})._ranked

    @property
    def offers(self) -> list[SuggestedCommand]:
        if not self._best.command:
            return []
        least = max(_LEAST_SCORE, self._best.score * _NEARLY_AS_LIKE)
        likely = [each for each in self._ranked if each.score >= least]
        offers = (offer for each in likely if each.share >= _LEAST_SHARE for offer in each.offers)
        return list(dict.fromkeys(offers))[:_MOST_OFFERS]

    @property
    def is_empty(self) -> bool:
        """Whether the line is like nothing, or is one of the known asides."""
        return self._best is _NO_GUESS

    @property
    def is_a_move_not_open(self) -> bool:
        """Whether the line clearly names a move by what it does, and no move does that now."""
        return self._best.command in EFFECTS and not self._best.offers and self._sureness >= _SURE

    def sure_line(self, by_key_words: str) -> str:
        """The plain line for the likeliest meaning, if there is little doubt of it.

        It takes less where the key words point to the same command.
        """
        best = self._best
        if best.command == _THANKS:  # It would be odd to ask.
            return _THANKS if self._sureness >= _SURE_IF_AGREED else ""
        if not self.offers or not best.offers:
            return ""
        is_agreed = by_key_words == best.command or {by_key_words, best.command} == _LOCATING
        if not is_agreed and best.score < MIN_SCORE_WITHOUT_KEYWORDS:
            return ""
        needed = _SURE_IF_AGREED if is_agreed else _SURE
        return best.offers[0].line if self._sureness >= needed else ""

    def best_has(self, words: Iterable[str]) -> bool:
        """Whether the examples of the likeliest meaning have all these words."""
        own = [name for name in _EXAMPLES if name == self._best.command]
        return all(likeness.is_ordinary(word, own, current_language()) for word in words)

    @property
    def _best(self) -> Guess:
        return self._ranked[0]

    @property
    def _sureness(self) -> float:
        """How much of the line the likeliest meaning has, plus its lead over any other."""
        best = self._best
        other = next(each for each in self._ranked if each.command != best.command)
        return best.share + 1 - other.score / best.score

    def _guesses(self, language: str) -> Iterator[Guess]:
        gist = likeness.gist_of(self._line.typed, language, _colors(self._context))
        asks = self._line.is_question or any(
            key_matches(self._line, "asking about a move", language)
        )
        aside, *found = likeness.likenesses(gist, _EXAMPLES)
        yield Guess("", [], aside.score * _ASIDE_WEIGHT, aside.share)
        for each, (score, share) in zip(MEANINGS, found, strict=True):
            fields = self._fields(each, gist)
            if fields is None:
                continue
            command = each.line if each.line in EFFECTS else each.line.split()[0]
            weight = self._key_words.get(command, 0)
            score = score * (1 + _KEY_WORD_BONUS * weight) + weight
            if share == 1 and likeness.is_an_example(self._line.typed, each.line, language):
                score += MIN_SCORE_WITHOUT_KEYWORDS
            # A player or a piece is one sign, and so has too few letters to speak for itself.
            if (fields and "term" not in fields) or (command == _CAPTURE and gist.players):
                score *= _NAMED_WEIGHT
            if command in _MOVES:
                score *= 1 / _MOVE_WEIGHT if asks else _MOVE_WEIGHT
            yield Guess(command, self._offers(each, fields, gist), score, share)

    def _fields(self, wanted: Meaning, gist: Gist) -> _Fields | None:
        """What fills a meaning's fields. None if the line cannot have that meaning."""
        context = self._context
        match wanted.line.partition("{")[2].rstrip("}"):
            case "piece" if own := [
                each for each in gist.numbers if each <= context.game.table.pieces
            ]:
                return {"piece": own[0], "number": own[0]}
            case "number" if gist.numbers:
                return {"number": gist.numbers[0]}
            case "color" if gist.players:
                seat = context.game.start.colors.index(gist.players[0])
                if not _can_concern(wanted, seat, context):
                    return None
                return {"color": gist.players[0], "who": context.cast.who(seat)}
            case "rival" if gist.unseated_rivals:
                rival = gist.unseated_rivals[-1]
                return {"rival": rival, "who": noun(CHARACTERS[rival].name)}
            case "term" if term := _term_in(self._line, gist.language):
                return {"term": shown(term)}
            case "" if wanted.line == "pieces":
                is_own = set(gist.players) <= {context.game.start.colors[context.viewer]}
                return {} if is_own else None
            case "" if wanted.line not in AMONG_FRIENDS or can_talk(context):
                return {}
        return None

    def _offers(self, wanted: Meaning, fields: _Fields, gist: Gist) -> list[SuggestedCommand]:
        game = self._context.game
        if wanted.offer:
            return [SuggestedCommand(noun(wanted.offer, **fields), wanted.line.format(**fields))]
        if wanted.line == _THANKS or not is_choice(self._context):
            return []
        if wanted.line in EFFECTS:
            return piece_offers(move.piece for move in moves_with_effect(wanted.line, game))
        movable = [move.piece for move in game.pending_moves]
        return piece_offers(number for number in gist.numbers if number in movable)


def is_ordinary(word: str) -> bool:
    """Whether a word is one of everyday talk, which no refusal should blame."""
    return likeness.is_ordinary(word, _EXAMPLES, current_language())


def _can_concern(wanted: Meaning, seat: int, context: Context) -> bool:
    match wanted.line.split()[0]:
        case "away":
            return seat in replaceable_seats(context)
        case "rejoin":
            return seat in returnable_seats(context)
    return True


def _colors(context: Context) -> dict[str, str]:
    """Each player's color, by all that the player goes by."""
    colors, parts = context.cast.colors, seats_by_part(context)
    seats = zip(context.game.seats, colors, strict=True)
    return {part: colors[seat] for part, seat in parts.items() if not is_ordinary(part)} | {
        word: color
        for seat, color in seats
        for word in (color, seat.name, seat.level if seat.level in CHARACTERS else "")
        if word
    }


def _term_in(line: NormalizedLine, language: str) -> str | None:
    """The longest of the game's own words that the line has."""
    found = [
        (len(word), message)
        for message in (*TERMS, *RULE_NAMES)
        for word in map(normalized_text, spellings(message, language))
        if word in line.text and any(line.find(word))
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None

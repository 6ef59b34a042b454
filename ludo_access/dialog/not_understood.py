"""The reply to a line that is not acted on: what it may have meant, or else the way to the menu."""

import unicodedata

from ludo_access.dialog.commands import COMMANDS, playing, talking
from ludo_access.dialog.commands.registry import command_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.guessing import Guesses, is_ordinary
from ludo_access.language import tr
from ludo_access.narration.announcement import cells, quoted
from ludo_access.playing.services import how_to_scan
from ludo_access.reading.parser import Cost, LineParser
from ludo_access.reading.refusal import Refusal, SuggestedCommand, Suggestion
from ludo_access.reading.vocabulary import find_exact, is_one_slip, nearest, one_slip_from, shown
from ludo_access.settings.values import SETTINGS

LONGEST_WORD = 12  # Cells. Where no spaces are written, more is a sentence.
MOST_WORDS_IN_A_SLIP = 3


def refusal(parser: LineParser, guesses: Guesses, context: Context) -> Refusal:
    if slip := _slip(parser):
        return slip
    if guesses.is_a_move_not_open:
        return playing.no_such_move(context)
    if guesses.offers:
        return _offering(guesses.offers, context)
    typed = parser.normalized.typed
    if find_exact(typed.partition(" ")[0], [command_named("say").words]):
        return talking.nobody_to_talk_to()
    is_one_word = len(parser.normalized.typed_words) == 1 and cells(typed) <= LONGEST_WORD
    if is_one_word and not is_ordinary(typed):
        cause = tr("{word} is not a command.", word=quoted(typed))
    else:
        cause = tr("That was not understood, so nothing was done.")
    by_keys = context.services.for_keys(tr("The Down key opens the menu."), how_to_scan())
    advice = [by_keys if context.services.has_keys else tr("Type menu or help.")]
    # An input method converts what it can of an English word, and leaves the rest.
    if {"W", "Na"} <= {unicodedata.east_asian_width(each) for each in typed if each.isalpha()}:
        advice.append(tr("To type English commands, switch the input method off."))
    return Refusal(cause, *advice)


def _offering(offers: list[SuggestedCommand], context: Context) -> Suggestion:
    services = context.services
    if offers[0].line.startswith("move "):
        said = [*playing.ask_which_piece(offers).args]
    else:
        said = [tr("Did you mean: {guess}?", guess=offers[0].words)]
    if services.has_keys and services.is_first_time("offer"):
        said.append(tr("Enter is yes."))
    if services.has_keys and len(offers) > 1 and services.is_first_time("other offers"):
        said.append(tr("Down has other guesses."))
    return Suggestion(offers, *said)


def _slip(parser: LineParser) -> Suggestion | None:
    """The command that the first word is a slip for. A costly one must be only one letter off."""
    line, strange = parser.normalized, parser.strange_words(parser.held_back())
    if len(strange) != 1 or len(line.typed_words) > MOST_WORDS_IN_A_SLIP:
        return None
    (word,) = strange
    if word.span.start > 0 or is_ordinary(word):
        return None
    cheap = [each.words for each in COMMANDS.values() if each.grammar.cost <= Cost.SLIGHT]
    settings = [each for each in SETTINGS if is_one_slip(word, shown(each))]
    meant = one_slip_from(word, [*cheap, *COMMANDS, *settings]) or nearest(word, cheap)
    if not meant:
        return None
    cause = tr("{word} is not a command.", word=quoted(word.as_typed))
    return Suggestion.of_word(cause, shown(meant), line.with_typed(word.span, shown(meant)))

"""Tells talk from commands, at a table with distant friends. In doubt, a line is talk."""

import re

from ludo_access.dialog.commands.talking import can_talk, listeners
from ludo_access.dialog.context import Context
from ludo_access.language import all_of, current_language, noun, tr, word_list, writing
from ludo_access.narration.cast import called
from ludo_access.reading.key_words import matches_in_any_language
from ludo_access.reading.normalized import COMMAS, NormalizedLine
from ludo_access.reading.parser import Cost, Parse
from ludo_access.reading.refusal import SuggestedCommand, Suggestion


def as_command(line: str, context: Context) -> str:
    """Rewrite an order to pass something on, such as "tell Ben hello", as `say`."""
    if not can_talk(context):
        return line
    language = current_language()
    names = (re.escape(form) for s in listeners(context) for form in (called(s.name), s.name))
    pause = rf"[\s:：{COMMAS}]"
    gap = f"{pause}+" if writing(language).has_spaces else f"{pause}*"
    fields = {"name": f"(?:{'|'.join(names) or '(?!)'})", "words": rf"{pause}*(\S.*?)"}
    for order in word_list("lists", "passing on a message", language):
        pattern = order.format(**fields) + ("" if "{words}" in order else rf"{gap}(\S.*)")
        if found := re.match(pattern, line.strip(), re.IGNORECASE):
            return f"say {found[1]}"
    return line


def is_said_to_the_game(words_after_say: str) -> bool:
    """Whether they ask for something to be said again, as in "say that again"."""
    line = NormalizedLine(words_after_say)
    found = matches_in_any_language(line, "said again")
    return any(match.spans[0] == (0, len(line.text)) for match in found)


def is_for_the_game(parse: Parse, line: NormalizedLine) -> bool:
    """Whether a line that is a whole command is surely not meant for a friend as well."""
    own = [*parse.match.spans, *(word.span for word in parse.remainder.words)]
    if parse.grammar.key_words in ("thanks", "goodbye"):  # Either way it goes to them.
        return True
    if matches_in_any_language(line, "speaking to someone"):
        return False
    if parse.grammar.cost == Cost.FREE:
        return True
    has_comma = any(each in line.typed for each in COMMAS) and not parse.remainder.words
    return not has_comma and any(span.start == 0 for span in own)


def offer_to_send(line: str, commands: list[SuggestedCommand], context: Context) -> Suggestion:
    who = all_of([called(seat.name) for seat in listeners(context)] or [noun("your friend")])
    said, services = [tr("Send that to {who}?", who=who)], context.services
    if services.has_keys and services.is_first_time("message"):
        said.append(tr("Enter is yes."))
    if services.has_keys and commands and services.is_first_time("message or command"):
        said.append(tr("If it was a command, press Down."))
    return Suggestion([SuggestedCommand("", "say", message=line), *commands], *said)

"""Commands that take an invitation's code, say it again, and copy it."""

import re
import sys
from functools import partial
from itertools import combinations

from ludo_access.dialog.commands.friends import (
    as_someone,
    attend,
    friend_named,
    game_for_two,
    meet,
    new_meeting,
)
from ludo_access.dialog.commands.registry import Alias, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, PromptEffect, Question, Response, ResponseLike
from ludo_access.friends import codes
from ludo_access.game.table import Seat
from ludo_access.language import mark, tr
from ludo_access.narration import friends as words
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.narration.records import daily_result
from ludo_access.reading.arguments import Arguments
from ludo_access.reading.numbers import digits_in
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal, SuggestedCommand, Suggestion
from ludo_access.reading.seating import without_chatter
from ludo_access.reading.vocabulary import LINE_LIMIT
from ludo_access.storage import people

_MOST_NUMBERS = 30  # In a message that is searched for a code.


def digits_of_code(text: str) -> str:
    """The digits in a text. If it has others too, such as a time, only those of its one code."""
    digits, groups = digits_in(text), [digits_in(each) for each in re.findall(r"\d+", text)]
    runs = ("".join(groups[first:last]) for first, last in combinations(range(len(groups) + 1), 2))
    found = set(filter(codes.is_valid, runs)) if len(groups) < _MOST_NUMBERS else set()
    if len(found) > 1:
        raise Refusal(tr("That has several codes. Each friend types just one."))
    return found.pop() if found and len(digits) > codes.DIGITS else digits


def offer_to_join(line: str) -> Suggestion | None:
    """A line that holds a whole code is a pasted invitation."""
    code = digits_of_code(line) if sum(map(str.isdecimal, line)) >= codes.DIGITS else ""
    if not codes.is_valid(code):
        return None
    question = tr("Join with the code {code}?", code=words.written_code(code))
    return Suggestion([SuggestedCommand("", f"join {code}")], question)


def checked_code(digits: str) -> str:
    if len(digits) != codes.DIGITS:
        raise Refusal(tr("A code has nine digits, and that has {digits}.", digits=len(digits)))
    if not codes.is_valid(digits):
        text = mark("There is a slip in {code}. Ask to hear it again. Nothing was spent.")
        raise Refusal(tr(text, code=words.written_code(digits)))
    return digits


def join_with(code: str, player: Seat, context: Context) -> Announcement:
    meeting = new_meeting(context)
    (player,) = people.enrolled(context.database, (player,))
    meeting.join(code, player)
    return attend(meeting, game_for_two(player), context)


def _how_to_give_digits(context: Context) -> str:
    return context.services.for_keys(
        tr("Type the code's nine digits, or choose each with Down and Enter."),
        tr("Press Space when you hear each of the code's nine digits."),
    )


def _with_digits(digits: str, context: Context, by_menu: bool = False) -> ResponseLike:
    """Join once there are nine digits. Until then, ask for more, typed or from the menu."""
    if len(digits) >= codes.DIGITS:
        try:
            return as_someone(partial(join_with, checked_code(digits)), context, by_menu)
        except Refusal as refusal:
            return Response([line(*refusal.args)], _asking_for_digits(""))
    if not digits:
        return Response(lines(_how_to_give_digits(context)), _asking_for_digits(""))
    last = lines(tr("Digit {digit}", digit=digits[-1]))
    so_far = words.code_slowly(digits)[-1:] if len(digits) % 3 == 0 else last
    return Response(so_far, _asking_for_digits(digits), opens_menu=by_menu)


def _join_by_clipboard(context: Context) -> ResponseLike:
    import pyperclip

    try:
        digits = digits_of_code(pyperclip.paste()[:LINE_LIMIT])
    except pyperclip.PyperclipException:
        raise _no_clipboard() from None
    if not digits:
        raise Refusal(tr("The clipboard holds no code. Copy your friend's message first."))
    return _with_digits(checked_code(digits), context, by_menu=True)


def _no_clipboard() -> Refusal:
    if sys.platform == "linux":
        return Refusal(tr("There is no clipboard. On Linux, install xclip or wl-clipboard."))
    return Refusal(tr("Another program is using the clipboard. Try again in a moment."))


def _asking_for_digits(digits: str) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        if not (more := digits_of_code(arguments.line)):
            raise Refusal(_how_to_give_digits(context))
        return _with_digits(more if len(more) == codes.DIGITS else digits + more, context)

    choices = [
        MenuItem(
            tr("Digit {digit}", digit=digit), partial(_with_digits, digits + digit, by_menu=True)
        )
        for digit in "1234567890"
    ]
    if digits:
        choices.append(MenuItem(tr("Delete the last"), partial(_with_digits, digits[:-1])))
    else:
        choices.append(MenuItem(tr("Take it from the clipboard"), _join_by_clipboard))
    prompt = tr("Code, place {place}:", place=len(digits) + 1) if digits else tr("Code:")
    return Question(prompt, answer, choices, accepts_any_text=True, is_about_the_game=True)


@command(
    mark("typed: join"),
    mark("join 123 456 789 takes a seat at a friend's table. join Ben needs no code."),
    cost=Cost.HIGH,
    aliases=[Alias("having a code", cost=Cost.SLIGHT)],
    takes_text=lambda _context: True,
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def join(context: Context, arguments: Arguments) -> ResponseLike:
    typed = arguments.line if arguments.is_text else ""
    if friend := friend_named(without_chatter(typed), context):
        return meet(friend, context)
    if digits := digits_of_code(typed):
        return as_someone(partial(join_with, checked_code(digits)), context)
    return _with_digits("", context)


def has_codes(context: Context) -> bool:
    meeting = context.open_games.meeting
    return bool(meeting and meeting.peers.open_codes)


def has_late_codes(context: Context) -> bool:
    """Whether the game has begun, and a friend can still join it."""
    return has_codes(context) and context.open_games.sitting is not None


def is_inviting(context: Context) -> bool:
    return has_codes(context) and context.session.is_waiting


@command(
    mark("typed: code"),
    mark("code says your invitation's code again, slowly."),
    cost=Cost.FREE,
    aliases=[Alias("the code again", when=has_codes)],
)
def hear_code(context: Context, _arguments: Arguments) -> Announcement:
    meeting = context.open_games.meeting
    if not meeting or not meeting.peers.open_codes:
        raise Refusal(tr("No code is waiting. Type invite to get one."))
    told: Announcement = []
    for code in meeting.peers.open_codes:
        told += lines(tr("The next code.")) if told else []
        told += words.code_slowly(code)
    return told


def text_to_copy(context: Context) -> str:
    """What there is to send to a friend: the open codes, or a daily game's result."""
    meeting = context.open_games.meeting
    if meeting and (meeting.is_attended or not context.game.day):
        return ", ".join(map(words.written_code, meeting.peers.open_codes))
    return daily_result(context.game) if context.game.day and context.game.is_over else ""


@command(
    mark("typed: copy"),
    mark("copy puts the invitation's code, or the daily game's line, on the clipboard."),
    cost=Cost.SLIGHT,
)
def copy(context: Context, _arguments: Arguments) -> Announcement:
    import pyperclip

    if not (text := text_to_copy(context)):
        raise Refusal(tr("There is something to copy after invite, or after the daily game."))
    try:
        pyperclip.copy(text)
        is_copied = pyperclip.paste() == text  # It ignores a program that fails.
    except pyperclip.PyperclipException:
        is_copied = False
    if not is_copied:
        raise _no_clipboard()
    return lines(tr("Copied. Paste it into a message."))

"""What is said of a meeting with distant friends: its code, its talk and its troubles."""

from collections.abc import Sequence

from ludo_access.language import all_of, mark, mark_with_context, tr
from ludo_access.narration.announcement import Announcement, Cue, Line, Sentence, line

# By the name that is sent, so that each copy says it in its own language.
PHRASES = {
    "hello": mark("Hello!"),
    "good-move": mark("Good move!"),
    "oh-no": mark("Oh no!"),
    "wait": mark("One moment, please."),
    "good-game": mark("Good game!"),
    "thanks": mark("Thank you!"),
    "goodbye": mark("I have to go. Goodbye!"),
}
_GROUP = 3  # Digits.


def _groups(code: str) -> list[str]:
    return [code[at : at + _GROUP] for at in range(0, len(code), _GROUP)]


def written_code(code: str) -> str:
    return " ".join(_groups(code))


def code_sentence(code: str, number: int | None) -> Sentence:
    """Tell a code, which a voice reads digit by digit. With several, each has a number."""
    text = mark("Code {number} is {code}.") if number else mark("The code is {code}.")
    by_digit = ", ".join(" ".join(group) for group in _groups(code))
    return Sentence(
        tr(text, number=number, code=written_code(code)),
        spoken=tr(text, number=number, code=by_digit),
    )


def code_slowly(code: str) -> Announcement:
    """A sentence for each digit and a line for each group, so that any voice pauses."""
    return [line(*(tr("{digit}.", digit=digit) for digit in group)) for group in _groups(code)]


def chat(who: str, words: str) -> Line:
    text = tr(mark_with_context("chat", "{who} says: {words}"), who=who, words=words)
    return [Sentence(text, Cue.CHAT, vital=True)]


def waiting_for(names: Sequence[str]) -> str:
    return tr("Waiting for {who}.", who=all_of(names))


def score(name: str, ahead: int, behind: int) -> str:
    """The listener's score against a friend."""
    return tr("Games won: you, {ahead}. {who}, {behind}.", who=name, ahead=ahead, behind=behind)

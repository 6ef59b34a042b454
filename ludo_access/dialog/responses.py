"""What a command is given to run, and what it gives back: words, and perhaps a prompt to open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from ludo_access.dialog.context import Context
from ludo_access.language import one_of, tr
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.playing.open_games import LeavesFriendsError
from ludo_access.reading.arguments import NOTHING, Arguments, ArgumentSpec
from ludo_access.reading.vocabulary import YES_NO, is_yes, not_among, shown

YES_OR_NO = ArgumentSpec(most=1, known_words=lambda: YES_NO)


class Then(Enum):
    """Where the player is once a menu item is done."""

    CLOSE = auto()
    ASK_AGAIN = auto()  # The menu closes, and offers the item second when it next opens.
    STAY = auto()
    BACK = auto()


@dataclass(frozen=True)
class MenuItem:
    """An item of the menu. It runs an action, or opens a list."""

    label: str
    action: "Action | None" = None
    then: Then = Then.CLOSE
    opens: "MenuProvider | None" = None
    spoken: str | None = None  # Where the label had to be shortened.
    piece: int | None = None  # Of a move.
    title: str = ""  # Of the list that it opens, where its label would not do.
    is_present: bool = False  # The value in effect, at which its list opens.


@dataclass(frozen=True)
class Question:
    """What a command wants to know. The conversation opens a prompt for it."""

    prompt: str
    answer: "Handler"
    choices: Sequence[MenuItem] = ()  # For the menu.
    accepts: ArgumentSpec = NOTHING  # Its answers, which outrank commands.
    accepts_any_text: bool = False  # The whole line, even a command's word: a name may be one.
    is_about_the_game: bool = False  # Then it ends when the game changes.
    # If it asks whether to keep the setting on trial: tells that setting's value.
    setting_on_trial: Callable[[Context], str] | None = None


class Delivery(Enum):
    USUAL = auto()
    ALOUD = auto()  # Spoken, even with speech off.
    SHOWCASE = auto()  # Each cue is played by itself, even with sounds off.


@dataclass(frozen=True)
class Response:
    """A command's result. The conversation adds the prompt, to make a `Reply`."""

    told: Announcement
    question: Question | None = None
    opens_menu: bool = False
    sublist: MenuItem | None = None  # The item whose list is to open.
    again: MenuItem | None = None  # To offer second in the menu.
    delivery: Delivery = Delivery.USUAL
    is_last: bool = False


ResponseLike = Announcement | Response  # Most commands only tell something.
Action = Callable[[Context], ResponseLike]
Handler = Callable[[Context, Arguments], ResponseLike]
MenuProvider = Callable[[Context], list[MenuItem]]
Condition = Callable[[Context], bool]


class PromptEffect(Enum):
    """What a request does to the open prompts, once it has succeeded."""

    KEEPS_ALL = auto()
    ANSWERS = auto()  # Any question closes, and the menu stays. Every menu item has this effect.
    CLOSES_ALL = auto()
    CANCELS_ALL = auto()  # The same, and the player is told that a question was cancelled.


@dataclass(frozen=True)
class Request:
    """What the player asked for, by any key, line or menu item, ready to run."""

    action: Action
    prompt_effect: PromptEffect


def as_response(result: ResponseLike) -> Response:
    return result if isinstance(result, Response) else Response(result)


def leave_it(_context: Context) -> Announcement:
    return lines(tr("Nothing is changed."))


def yes_or_no(prompt: str, on_yes: Action, on_no: Action = leave_it) -> Question:
    def answer(context: Context, arguments: Arguments) -> ResponseLike:
        if not arguments.is_plain:
            raise not_among(arguments.line, one_of(map(shown, YES_NO)))
        return on_yes(context) if is_yes(arguments.words) else on_no(context)

    choices = [MenuItem(tr("No"), on_no), MenuItem(tr("Yes"), on_yes)]
    return Question(prompt, answer, choices, YES_OR_NO)


def ask_first(action: Action, *warning: str, is_about_the_game: bool = False) -> Response:
    question = yes_or_no(tr("Yes or no:"), action)
    return Response([line(*warning)], replace(question, is_about_the_game=is_about_the_game))


def ask_to_leave_friends(leave: Action) -> Response:
    return ask_first(leave, tr("Leave your friends' table?"), tr("The game with them is kept."))


def run_or_ask_to_leave(action: Action, context: Context) -> ResponseLike:
    """Run an action. If it turns out to leave a table with friends, ask first."""

    def leave(context: Context) -> ResponseLike:
        context.open_games.close_meeting()
        return action(context)

    try:
        return action(context)
    except LeavesFriendsError:
        return ask_to_leave_friends(leave)


def replacing_the_game(action: Action) -> Action:
    """The action, after a question if it would set aside a game that is under way."""
    return partial(_replace_game, action)


def _replace_game(action: Action, context: Context) -> ResponseLike:
    open_games = context.open_games
    # Leaving friends has a question of its own, by every route.
    if open_games.sitting or not any(each.is_under_way for each in open_games.sessions):
        return run_or_ask_to_leave(action, context)
    way_back = tr("It is kept, and the menu has Back to your earlier game.")
    return ask_first(action, tr("Set this game aside?"), way_back, is_about_the_game=True)


def switch_label(name: str, is_on: bool) -> str:
    return tr("{name}, on", name=name) if is_on else tr("{name}, off", name=name)

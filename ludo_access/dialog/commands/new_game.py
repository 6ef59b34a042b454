"""The commands that lay a new table."""

from collections.abc import Sequence
from functools import partial

from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.playing import is_over, is_to_roll_again
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, Alias, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import PromptEffect, Response, ResponseLike, yes_or_no
from ludo_access.dialog.table_setup import set_table
from ludo_access.game import practice
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, line, lines, quoted
from ludo_access.narration.cast import ME
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, Word, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.table_request import (
    OPTIONS,
    TableRequest,
    UnclearName,
    read_table_request,
    unclear_names,
)
from ludo_access.reading.vocabulary import shown


def short_game(context: Context) -> ResponseLike:
    return set_table(TableRequest(is_quick=True), context)


@command(
    mark("typed: new"),
    mark(
        "new starts a game, and keeps the old one. new 2 1 means 2 players, 1 of them human. "
        "new Ann expert Ben easy seats people and computers in order. "
        "Add house rules, a level or pieces 2 if you like; they are remembered. "
        "new standard goes back to the standard rules. new quick is a four-minute game."
    ),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(
        most=ROOM_FOR_NAMES,
        known_words=lambda: (ME, *OPTIONS),
        numbers=Numbers.ANY,
        names=True,
        new_names=True,
    ),
    prompt_effect=PromptEffect.CLOSES_ALL,
    aliases=[Alias("quick game", run=lambda context, _: short_game(context))],
)
def new(context: Context, arguments: Arguments) -> ResponseLike:
    return _set_once_sure(arguments.words, unclear_names(arguments.words), context)


def _set_once_sure(
    words: Sequence[Word], unclear: list[UnclearName], context: Context
) -> ResponseLike:
    """Set the table, after asking about each word that might wrongly become a person."""
    if not unclear:
        return set_table(read_table_request(words, known_names(context.database)), context)
    (word, near), *others = unclear
    name = quoted(word.as_typed)

    def ask_if_a_person(_context: Context) -> Response:
        told = lines(tr("Is {name} a new person?", name=name))
        seat_them = partial(_set_once_sure, words, others)
        return Response(told, yes_or_no(tr("Yes or no:"), seat_them, _no_new_game))

    if not near:
        return ask_if_a_person(context)
    option = Word(shown(near), WordKind.KNOWN, word.normalized, word.span)
    take_option = partial(_set_once_sure, [option if w is word else w for w in words], others)
    told = line(
        tr("Nobody is called {name} yet.", name=name), tr("Did you mean {guess}?", guess=option)
    )
    return Response([told], yes_or_no(tr("Yes or no:"), take_option, ask_if_a_person))


def can_play_again(context: Context) -> bool:
    is_apart = context.mode.policy.needs_meeting and not context.session.sitting
    return is_over(context) and not is_apart


def _no_new_game(_context: Context) -> Announcement:
    return lines(tr("The game goes on as it was."))


@command(
    mark("typed: rematch"),
    mark("rematch plays again at the same table, and the next color starts."),
    cost=Cost.HIGH,
    aliases=[Alias("play again", when=lambda context: not is_to_roll_again(context))],
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def rematch(context: Context, _arguments: Arguments) -> Announcement:
    told = (
        lines(tr("This is an ordinary short game, not the daily one.")) if context.game.day else []
    )
    return told + context.open_games.rematch()


def can_play_on(context: Context) -> bool:
    return practice.can_play_on(context.game)


@command(
    mark("typed: continue"),
    mark("continue, after a win, plays on for the other places. The counted result stays."),
    cost=Cost.HIGH,
)
def play_on(context: Context, _arguments: Arguments) -> Announcement:
    if not can_play_on(context):
        raise Refusal(tr("There are places to play on for only after a win among three or four."))
    return context.open_games.begin(practice.game_for_remaining_places(context.game))

"""Help: a short first answer, then topics and single commands."""

from collections.abc import Iterable, Sequence
from functools import partial

from ludo_access.dialog.commands.glossary import PARTS_OF_THE_BOARD, TERMS
from ludo_access.dialog.commands.registry import COMMANDS, command, command_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, PromptEffect, Response, Then
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.language import Noun, mark, series, tr
from ludo_access.narration.announcement import Announcement, lines, quoted
from ludo_access.narration.picture.board_state import marks
from ludo_access.narration.questions import newcomer
from ludo_access.narration.questions.rulebook import house_rules
from ludo_access.playing.services import how_to_scan
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Word
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Suggestion
from ludo_access.reading.vocabulary import find, find_exact, nearest, shown
from ludo_access.settings.values import BOARD, SETTINGS

_ALL_COMMANDS, _HOUSE_RULES = mark("typed: commands"), mark("typed: house-rules house")
_KEYS, _WORDS = mark("typed: keys"), mark("typed: words glossary")
# The commands that are taught, by group. The menu has the help of every one.
TAUGHT = {
    mark("To play: {names}."): ("roll", "move", "undo", "repeat"),
    mark("To ask: {names}."): ("moves", "pieces", "board", "danger", "score", "last", "rules"),
    mark("To learn: {names}."): ("hint", "odds", "review", "puzzle"),
    mark("Games: {names}."): ("new", "ladder", "daily", "invite", "resume", "stats", "quit"),
    mark("Settings: {names}."): ("set", "faster", "slower"),
}
_SAFE_SQUARES = mark(
    "The starts are at 0, 13, 26 and 39, and a star lies 8 after each. All are safe."
)
TOPICS = {
    _KEYS: (
        mark("On an empty line, Space rolls, or rereads your choice."),
        mark(
            "At a choice, a number moves that piece. "
            "Or Tab steps through the moves, and Enter plays one."
        ),
        mark("Down opens the menu and steps through it. Enter chooses, and Escape goes back."),
        mark("Enter alone says the last reply again. Page Up and Page Down go through past ones."),
        mark("Right and Left walk along the track, from piece to piece."),
        mark("Question mark or F1 gives help. F2 or Control T switches speech. Any key stops it."),
        mark("F3 switches between text and a board for the eye."),
        mark("While typing, Tab completes a word. Up recalls earlier commands."),
        mark("Control C or Control D leaves, with the game saved."),
    ),
    mark("typed: board v"): (
        mark(
            "The board is a ring of 52 squares. Each color counts steps from its own start, step 0."
        ),
        mark("After step 50 come your private home column, from 51 to 55, and the goal, 56."),
        _SAFE_SQUARES,
        mark("Rivals are told by distance: 3 behind means that a roll of 3 would land on you."),
    ),
    mark("typed: readers screen reader screen-readers braille"): (
        mark("With a screen reader, leave the game's speech off, and let it read new output."),
        mark("Text only grows downward, and the prompt stays on the braille line."),
        mark("If a key cut off the reading, or you missed the greeting, Enter writes it again."),
        mark("With NVDA, step through the menu with Tab. It is read more cleanly than Down."),
        mark("With Narrator, or in Japanese on Windows 10, play in Windows Terminal."),
        mark("set verbosity brief or minimal saves words. set sounds on adds short cues."),
    ),
    mark("typed: speech"): (
        mark("F2 or set speech on makes the game speak. Any key stops a sentence."),
        mark("faster and slower change the speed. So does set rate, from 80 to 900."),
        mark("See also louder, quieter, set voice, set echo, set sounds and set mono."),
    ),
    mark("typed: coach"): (
        mark("At a choice, type hint. Before a roll, whatif. At any time, odds, why or review."),
        mark("To practice, type puzzle, or daily for the game of the day."),
        mark("set tutor on warns before a costly move. set level makes the computer stronger."),
    ),
    _HOUSE_RULES: (mark("Name house rules after new, as in new 2 1 blockades head-start."),),
    _WORDS: (mark("Type help and one of these words to hear what it means."),),
    _ALL_COMMANDS: (
        mark("Type help and a command's name to hear what it does."),
        mark("The menu has all the others, under Help."),
    ),
}
# A newcomer's questions: the label and the answer, by what is typed after help.
_QUESTIONS = {
    mark("typed: ludo"): (mark("What Ludo is"), newcomer.what_ludo_is),
    mark("typed: six sixes"): (mark("What a 6 does"), newcomer.what_a_six_does),
    mark("typed: sharing"): (mark("Two pieces on a square"), newcomer.sharing_a_square),
    mark("typed: together"): (mark("Several people on one computer"), newcomer.playing_together),
    mark("typed: computer"): (mark("How the computer chooses"), newcomer.how_the_computer_chooses),
    mark("typed: privacy data"): (mark("Where your data goes"), newcomer.your_data),
}


def _answer(question: str, context: Context) -> Announcement:
    _label, answer = _QUESTIONS[question]
    return lines(*answer(context.game.start.rules))


def _question_items(_context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr(label), partial(_answer, words), Then.STAY)
        for words, (label, _) in _QUESTIONS.items()
    ]


def about(topic: str | None, name: str | None, context: Context) -> Announcement:
    """A topic's help, and that of the command which has the same word."""
    told = [tr(text) for text in TOPICS.get(topic or "", ())]
    if context.game.start.rules.no_safe_squares and tr(_SAFE_SQUARES) in told:
        instead = tr("In this game only the home column, from step 51, is safe.")
        told[told.index(tr(_SAFE_SQUARES))] = instead
    if topic == _KEYS and context.services.scans:
        told.insert(0, how_to_scan())
    if topic == _HOUSE_RULES:
        told += house_rules(RULE_NAMES)
    if topic == _ALL_COMMANDS:
        told = [_group(heading, names) for heading, names in TAUGHT.items()] + told
    if topic == _WORDS:
        told.append(tr("Words: {names}.", names=series(map(shown, _listed_terms()))))
    if name:
        told.append(tr(COMMANDS[name].help))
    return lines(*told)


def _group(heading: str, names: Iterable[str]) -> str:
    return tr(heading, names=series(shown(command_named(name).words) for name in names))


def _listed_terms() -> list[str]:
    return [words for words, term in TERMS.items() if term.is_listed]


def _meaning(words: str, _context: Context) -> Announcement:
    return lines(*map(tr, TERMS[words].meaning))


def _term_items(_context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr("{word}, help", word=Noun(shown(words))), partial(_meaning, words), Then.STAY)
        for words in _listed_terms()
    ]


def _help_item(words: str) -> MenuItem:
    topic = words if words in TOPICS else None
    name = words if words in COMMANDS else None
    label = tr("{word}, help", word=Noun(shown(words)))
    return MenuItem(label, partial(about, topic, name), Then.STAY)


def _command_items(_context: Context) -> list[MenuItem]:
    return [_help_item(words) for words in sorted(COMMANDS, key=shown)]


def help_items(_context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr("The essentials"), _essentials, Then.STAY),
        MenuItem(tr("First questions"), opens=_question_items),
        *(_help_item(topic) for topic in TOPICS if topic not in (_ALL_COMMANDS, _WORDS)),
        MenuItem(tr("Words of the game"), opens=_term_items),
        MenuItem(tr("Typed commands"), opens=_command_items),
    ]


def _essentials(context: Context) -> Announcement:
    context.services.renew_reminders()
    if context.services.scans:
        return lines(tr("Space rolls. Wait, and the menu reads itself out."), how_to_scan())
    if context.services.has_keys and context.settings.view == BOARD:
        return lines(*marks())
    if context.services.has_keys:
        how = tr("Space rolls. At a choice, press a piece's number. Down opens the menu.")
    else:
        how = tr("Type roll to roll. At a choice, type a piece's number.")
    return lines(
        how,
        tr("Type pieces, danger or score to hear how things stand. Or new, or quit."),
        tr("For more, type help and one of these: {topics}.", topics=series(map(shown, TOPICS))),
    )


def _all_with_help() -> list[str]:
    return [*TOPICS, *COMMANDS, *RULE_NAMES, *SETTINGS, *TERMS, *_QUESTIONS]


def _is_a_part_of_the_board(words: Sequence[Word]) -> bool:
    """Whether the words name a part of the board, which can only be to ask what it is."""
    return bool(words) and all(find_exact(word, PARTS_OF_THE_BOARD) for word in words)


@command(
    mark("typed: help h"),
    mark("help gives the essentials. help and a command or topic gives more."),
    cost=Cost.FREE,
    accepts=ArgumentSpec(most=3, known_words=_all_with_help),
    is_implied_by=_is_a_part_of_the_board,
    completes=lambda _: (*TOPICS, *COMMANDS, *_listed_terms()),
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def give_help(context: Context, arguments: Arguments) -> Announcement:
    words = arguments.words
    if not words:
        return _essentials(context)
    if question := find_exact(words[0], _QUESTIONS):
        return _answer(question, context)
    if rule := find(words[0], RULE_NAMES):
        return lines(*house_rules((rule,)))
    topic, name = find(words[0], TOPICS), find(words[0], COMMANDS)
    setting = find(words[-1], SETTINGS)
    if setting and (len(words) > 1 or not (topic or name)):
        return lines(tr(SETTINGS[setting].about))
    term = next(filter(None, (find(word, TERMS) for word in words)), None)
    if term and find(words[0], [term]):
        return _meaning(term, context) + about(topic, name, context)
    if topic or name:
        return about(topic, name, context)
    if term:
        return _meaning(term, context)
    cause = tr("There is no help on {word}.", word=quoted(words[0].as_typed))
    guess = shown(nearest(words[0], _all_with_help()) or _ALL_COMMANDS)
    raise Suggestion.of_word(cause, guess, words[0].normalized.with_typed(words[0].span, guess))


@command(
    mark("typed: menu"),
    mark("menu, or the Down key, opens a list of all that you can do. Enter chooses."),
    cost=Cost.FREE,
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def menu(_context: Context, _arguments: Arguments) -> Response:
    return Response([], opens_menu=True)

"""The commands that lay a new table."""

from dataclasses import dataclass, field, replace

from ludo_access.dialog.commands.new_game_menu import lengths
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.menu import GAMES, NEW, NOW, Item, offer, sublist
from ludo_access.dialog.session import Question, Session
from ludo_access.dialog.vocabulary import (
    LEVEL_WORDS,
    PIECE,
    RULE_WORDS,
    Refusal,
    find,
    is_number,
    meaning,
    nearest,
    number_in,
)
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.rules import STANDARD, Rules
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Table, humans_first, is_standard
from ludo_access.narration.announcement import Announcement, lines, quoted
from ludo_access.narration.language import mark, tr

PLAYERS = range(min(TABLES), max(TABLES) + 1)
_STANDARD, _QUICK = mark("typed: standard"), mark("typed: quick")


@dataclass
class _Wish:
    """What the words after `new` ask for."""

    table: Table
    is_quick: bool
    is_whole: bool = False  # Nothing is taken over from the last table.
    level: str | None = None
    numbers: list[str] = field(default_factory=list)  # Players, then humans.


def _read_wish(session: Session, words: list[str]) -> _Wish:
    rest = [word for word in words if not find(word, [_QUICK])]
    is_quick, rules = rest != words, []
    wish = _Wish(QUICK_TABLE if is_quick else session.settings.table, is_quick)
    while rest:
        word = rest.pop(0)
        if is_number(word):
            wish.numbers.append(word)
        elif find(word, [PIECE]):
            # Both "pieces 2" and "2 pieces" are natural.
            follows = bool(rest) and is_number(rest[0])
            if not follows and not wish.numbers:
                raise Refusal(tr("Say how many pieces, as in new 2 1 pieces 2."))
            count = rest.pop(0) if follows else wish.numbers.pop()
            wish.table = replace(wish.table, pieces=number_in(count, range(1, PIECES + 1)))
        elif find(word, [_STANDARD]):
            wish.table = replace(wish.table, pieces=PIECES, rules=STANDARD)
            wish.is_whole = True
        elif message := find(word, LEVEL_WORDS):
            wish.level = meaning(message)
        elif message := find(word, RULE_WORDS):
            rules.append(message)
        elif rest and any(rule.startswith(f"{word}-") for rule in RULE_WORDS):
            rest[0] = f"{word}-{rest[0]}"  # Nobody hears the hyphen in head-start.
        else:
            text = mark("{word} is not a number, a level or a house rule. Type help new.")
            guess = nearest(word, [*RULE_WORDS, *LEVEL_WORDS, _STANDARD, _QUICK])
            advice = [tr("Did you mean {guess}?", guess=guess)] if guess else []
            raise Refusal(tr(text, word=quoted(word)), *advice)
    if len(wish.numbers) > 2:
        raise Refusal(tr("Give two numbers at most: players, then humans."))
    if rules:
        kept = wish.table.rules.names if is_quick else ()
        wish.table = replace(wish.table, rules=Rules.named([*kept, *rules]))
    if is_quick:
        wish.numbers += ["2", "1"][len(wish.numbers) :]
    return wish


def _numbers(allowed: range) -> list[Item]:
    return [Item(tr("Number {number}", number=number), str(number)) for number in allowed]


def _begin(session: Session, wish: _Wish, players: int, humans: int) -> Announcement:
    settings, last = session.settings, session.game
    names = [last.seats[seat].name for seat in last.humans] if len(last.humans) == humans else []
    seats = humans_first(players, humans, wish.level or settings.level, names)
    table = replace(wish.table, seats=seats)
    if wish.is_quick:
        return session.begin(Game.at(table, quick=True))
    settings.remember_table(table)
    if wish.level:
        settings.remember(level=wish.level)
    told = session.begin(Game.at(table))
    if not is_standard(table.opening()) and not wish.is_whole:
        told.insert(1, *lines(tr("Type new standard for the standard rules.")))
    return told


@command(
    mark("typed: new"),
    mark(
        "new starts a game, and keeps the old one. new 2 1 means 2 players, 1 of them human. "
        "Add house rules, a level or pieces 2 if you like; they are remembered. "
        "new standard goes back to the standard rules. new quick is a three-minute game."
    ),
    30,
    then=(*RULE_WORDS, *LEVEL_WORDS, PIECE, _STANDARD, _QUICK),
    question=OpenQuestion.ENDS,
    menu=[sublist(NEW, mark("New game"), lengths)],
)
def new(session: Session, words: list[str]) -> Announcement:
    wish = _read_wish(session, words)

    def ask_or_begin(answers: list[str]) -> Announcement:
        if not answers:
            session.question = Question(tr("Players, 2 to 4:"), ask_or_begin, _numbers(PLAYERS))
            return lines(
                tr("New game. How many players, counting the computer? Or type new quick.")
            )
        players = number_in(answers[0], PLAYERS)
        if len(answers) == 1:
            prompt = tr("Humans, 1 to {most}:", most=players)
            session.question = Question(
                prompt, lambda more: ask_or_begin(answers + more), _numbers(range(1, players + 1))
            )
            return lines(tr("How many of them are humans?"))
        humans = number_in(" ".join(answers[1:]), range(1, players + 1))
        return _begin(session, wish, players, humans)

    return ask_or_begin(wish.numbers)


@command(
    mark("typed: rematch again"),
    mark("rematch plays again at the same table."),
    question=OpenQuestion.ENDS,
    menu=[
        offer(NOW, mark("Play again"), when=lambda session: session.game.is_over),
        offer(GAMES, mark("Start over at this table"), when=lambda s: not s.game.is_over),
    ],
)
def rematch(session: Session, _words: list[str]) -> Announcement:
    return session.begin(Game.at(session.game.table, quick=session.game.quick))

"""The commands that lay a new table."""

import re
from dataclasses import dataclass, field, replace

from ludo_access.dialog.commands.new_game_menu import lengths
from ludo_access.dialog.commands.people import known_names
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.menu import GAMES, LIKELY, NEW, NOW, Item, offer, sublist
from ludo_access.dialog.modes import PlayingOn
from ludo_access.dialog.seating import COMMAS, refuse_unplayable, seats_of
from ludo_access.dialog.session import Question, Session
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.rules import STANDARD, Rules
from ludo_access.game.game import Game
from ludo_access.game.table import QUICK_TABLE, Seats, Table, humans_first, is_standard
from ludo_access.language import mark, tr, trn
from ludo_access.narration.announcement import Announcement, lines, quoted
from ludo_access.narration.names import ME
from ludo_access.reading.vocabulary import (
    LEVEL_WORDS,
    PIECE,
    RULE_WORDS,
    Refusal,
    Word,
    as_typed,
    find,
    is_number,
    meaning,
    nearest,
    number_in,
)
from ludo_access.storage.games import SavedGame

PLAYERS = range(min(TABLES), max(TABLES) + 1)
_STANDARD, _QUICK = mark("typed: standard"), mark("typed: quick")


@dataclass
class _Wish:
    """What the words after `new` ask for."""

    table: Table
    is_quick: bool
    is_whole: bool = False  # Nothing is taken over from the last table.
    names_rules: bool = False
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
        else:
            text = mark("{word} is not a number, a level or a house rule. Type help new.")
            guess = nearest(word, [*RULE_WORDS, *LEVEL_WORDS, _STANDARD, _QUICK])
            advice = [tr("Did you mean {guess}?", guess=guess)] if guess else []
            raise Refusal(tr(text, word=quoted(word)), *advice)
    if len(wish.numbers) > 2:
        raise Refusal(tr("Give two numbers at most: players, then humans."))
    if "teams" in rules and not wish.numbers:
        wish.numbers = ["4"]
    if rules:
        wish.names_rules = True
        kept = wish.table.rules.names if is_quick else ()
        wish.table = replace(wish.table, rules=Rules.named([*kept, *rules]))
    if is_quick:
        wish.numbers += ["2", "1"][len(wish.numbers) :]
    return wish


def _numbers(allowed: range) -> list[Item]:
    return [
        Item(trn("{count} player", "{count} players", number), str(number)) for number in allowed
    ]


def _begin(session: Session, wish: _Wish, seats: Seats) -> Announcement:
    settings, rules = session.settings, wish.table.rules
    if not wish.names_rules and len(seats) < max(PLAYERS):
        rules = replace(rules, teams=False)  # It was only remembered from a table of four.
    refuse_unplayable(rules, len(seats))
    table = Table(seats, wish.table.pieces, rules)
    if wish.is_quick:
        return session.begin(Game.at(table, quick=True))
    settings.remember_table(table)
    if wish.level:
        settings.remember(level=wish.level)
    told = session.begin(Game.at(table))
    if not is_standard(table.opening()) and not wish.is_whole:
        told.insert(1, *lines(tr("Type new standard for the standard rules.")))
    return told


def _is_option(word: str) -> bool:
    return is_number(word) or bool(find(word, (*RULE_WORDS, PIECE, _STANDARD, _QUICK)))


def _known_at(word: Word, known: list[str]) -> tuple[str, int] | None:
    """A known name that this word is part of, and where it ends: "The Boss" is read whole."""
    for name in sorted(known, key=len, reverse=True):
        for found in re.finditer(rf"(?<![^\s{COMMAS}]){re.escape(name)}(?!\w)", word.line, re.I):
            if 0 < found.start() <= word.start < found.end():
                return name, found.end()
    return None


def _split_seats(
    known: list[str], words: list[str], has_commas: bool
) -> tuple[list[str], list[str]]:
    """The seats as typed, and the other words. Commas keep a new name of several words whole."""
    seats: list[str] = []
    options: list[str] = []
    end, is_open = 0, False
    for word in (each for each in words if isinstance(each, Word) and each.start >= end):
        gap, end = word.line[end : word.start], word.end
        is_name = not (_is_option(word) or find(word, (*LEVEL_WORDS, ME)))
        if is_open and (not gap or (is_name and has_commas and gap.isspace())):
            seats[-1] += gap + as_typed(word)
        elif found := _known_at(word, known):
            seats.append(found[0])
            end, is_open = found[1], has_commas
        elif _is_option(word):
            options.append(word)
            is_open = False
        else:
            seats.append(as_typed(word))
            is_open = is_name
    return seats, options


def _names_seats(seats: list[str], options: list[str]) -> bool:
    """A lone word is a level or a slip, and so is any word beside a count of players."""
    counts = sum(map(is_number, options)) - sum(bool(find(word, [PIECE])) for word in options)
    return len(seats) > 1 and counts <= 0


@command(
    mark("typed: new"),
    mark(
        "new starts a game, and keeps the old one. new 2 1 means 2 players, 1 of them human. "
        "new Ann expert Ben easy seats people and computers in order. "
        "Add house rules, a level or pieces 2 if you like; they are remembered. "
        "new standard goes back to the standard rules. new quick is a four-minute game."
    ),
    200,
    then=(ME, *RULE_WORDS, *LEVEL_WORDS, PIECE, _STANDARD, _QUICK),
    question=OpenQuestion.ENDS,
    menu=[sublist(NEW, mark("New game"), lengths)],
)
def new(session: Session, words: list[str]) -> Announcement:
    known = known_names(session.database)
    named, options = _split_seats(known, words, bool({*session.arguments_as_typed} & {*COMMAS}))
    if len(named) == 1:  # The commas were not between seats.
        named, options = _split_seats(known, words, has_commas=False)
    if _names_seats(named, options):
        seats = seats_of(named, known)
        return _begin(session, _read_wish(session, options), seats)
    wish, last = _read_wish(session, words), session.game

    def ask_or_begin(answers: list[str]) -> Announcement:
        if not answers:
            session.question = Question(
                tr("Players, from 2 to 4:"), ask_or_begin, _numbers(PLAYERS)
            )
            return lines(
                tr("New game. How many players, counting the computer? Or type new quick.")
            )
        players = number_in(answers[0], PLAYERS)
        if len(answers) == 1:
            prompt = tr("Humans, from 1 to {most}:", most=players)
            session.question = Question(
                prompt, lambda more: ask_or_begin(answers + more), _numbers(range(1, players + 1))
            )
            return lines(tr("How many of them are humans?"))
        humans = number_in(" ".join(answers[1:]), range(1, players + 1))
        names = [last.seats[seat].name for seat in last.humans] * (len(last.humans) == humans)
        level = wish.level or session.settings.level
        return _begin(session, wish, humans_first(players, humans, level, names))

    return ask_or_begin(wish.numbers)


@command(
    mark("typed: rematch again"),
    mark("rematch plays again at the same table, and the next color starts."),
    question=OpenQuestion.ENDS,
    menu=[
        offer(NOW, mark("Play again"), when=lambda session: session.game.is_over),
        offer(GAMES, mark("Start over at this table"), when=lambda s: not s.game.is_over),
    ],
)
def rematch(session: Session, _words: list[str]) -> Announcement:
    return session.begin(session.mode.rematch(session))


@command(
    mark("typed: continue"),
    mark("continue, after a win, plays on for the other places. The counted result stays."),
    menu=[offer(LIKELY, mark("Play on for the other places"), when=lambda s: s.game.can_play_on)],
)
def play_on(session: Session, _words: list[str]) -> Announcement:
    won = session.game
    if not won.can_play_on:
        raise Refusal(tr("There are places to play on for only after a win among three or four."))
    session.set_game(SavedGame(won.played_on()), PlayingOn(won))
    told = session.act(session.game.play_computers, may_autoroll=False)
    return lines(tr("Playing on for second place. The win stands.")) + told

"""The steps to a new game in the menu. Each adds to a wish."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.dialog.answers import Answer, Item, ListMaker, Then
from ludo_access.dialog.commands.people import asking_for_a_name, known_names
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import switch_label
from ludo_access.dialog.tables import lay_table
from ludo_access.engine.board import COLORS, TABLES
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.game.table import QUICK_TABLE, Seat
from ludo_access.language import languages, mark, noun, nouns, tr, trn
from ludo_access.narration.announcement import Announcement, harmless, lines
from ludo_access.narration.names import why_misleading
from ludo_access.narration.rulebook import HOUSE_RULES, house_rules
from ludo_access.narration.standing import table_size
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import vetted
from ludo_access.reading.tables import Wish


class Length(NamedTuple):
    label: str
    wish: Wish
    minutes: tuple[int, int, int]  # Spoken, for 2, 3 and 4 players. The words benchmark tells them.


_ENDINGS = {"teams": 4, "play-on": 3}  # One at most, each with the fewest players for it.
LENGTHS = (
    Length(mark("Short, from {minutes}"), Wish(is_quick=True), (4, 4, 5)),
    Length(mark("Medium, from {minutes}"), Wish(is_standard=True, pieces=2), (6, 7, 9)),
    Length(mark("Full length, from {minutes}"), Wish(is_standard=True), (16, 22, 26)),
)


def _minutes(count: int) -> str:
    return nouns("{count} minute", "{count} minutes", count)


def _computer(level: str) -> str:
    return tr("{level} computer", level=noun(level))


def lengths(_context: Context) -> list[Item]:
    return [
        Item(tr(each.label, minutes=_minutes(each.minutes[0])), opens=partial(_players, each))
        for each in LENGTHS
    ]


def _players(length: Length, _context: Context) -> list[Item]:
    items = []
    for players, minutes in zip(TABLES, length.minutes, strict=True):
        text = mark("{players}, about {minutes}")
        label = tr(text, players=table_size(players), minutes=_minutes(minutes))
        items.append(Item(label, opens=partial(_humans, length.wish, players)))
    return items


def _humans(wish: Wish, players: int, _context: Context) -> list[Item]:
    def next_step(humans: int) -> ListMaker:
        counted = replace(wish, numbers=[str(players), str(humans)])
        return partial(_levels, counted, players) if humans < players else _rules(counted, players)

    counts = [
        Item(trn("{count} human", "{count} humans", humans), opens=next_step(humans))
        for humans in range(2, players + 1)
    ]
    by_name = Item(tr("Choose each seat"), opens=partial(_next_seat, wish, players))
    return [Item(tr("Just me"), opens=next_step(1)), by_name, *counts]


def _levels(wish: Wish, players: int, context: Context) -> list[Item]:
    usual_first = sorted(PLAYING_LEVELS, key=lambda level: level != context.settings.level)
    return [
        Item(_computer(level), opens=_rules(replace(wish, level=level), players))
        for level in usual_first
    ]


def _next_seat(wish: Wish, players: int, context: Context) -> list[Item]:
    """Who can take it."""
    taken = [seat.name for seat in wish.seats]
    color = noun(COLORS[TABLES[players][len(taken)]])

    def label(who: str) -> str:
        return tr("{who}, as {color}", who=who, color=color)

    def after(seat: Seat) -> ListMaker:
        seated = replace(wish, seats=(*wish.seats, seat))
        if len(seated.seats) < players:
            return partial(_next_seat, seated, players)
        return _rules(seated, players)

    def seat_newcomer(typed: str, context: Context) -> Answer:
        name = vetted(typed, [*known_names(context.database), *filter(None, taken)])
        if name in taken:
            raise Refusal(tr("Two humans have the same name. Give each their own."))
        return Answer([], sublist=after(Seat(name=name)))

    def ask_name(_context: Context) -> Answer:
        return Answer(lines(tr("Type the name, then Enter.")), asking_for_a_name(seat_newcomer))

    items = [
        Item(label(harmless(name)), opens=after(Seat(name=name)))
        for name in known_names(context.database)
        if name not in taken and not why_misleading(name, languages())
    ]
    items.append(Item(label(tr("Me")), opens=after(Seat())))
    needs_a_human = len(taken) == players - 1 and not any(seat.is_human for seat in wish.seats)
    if not needs_a_human:
        items += [Item(label(_computer(each)), opens=after(Seat(each))) for each in PLAYING_LEVELS]
    return [*items, Item(label(tr("A new person")), ask_name, Then.STAY)]


def _rules(wish: Wish, players: int) -> ListMaker:
    """The last list, which keeps the rules that are switched on in it."""
    on: set[str] = set()
    fixed = QUICK_TABLE.rules.names if wish.is_quick else ()

    def flip(rule: str, _context: Context) -> Announcement:
        if rule in on:
            on.remove(rule)
            return []
        if rule in _ENDINGS:
            on.difference_update(_ENDINGS)
        on.add(rule)
        return lines(*house_rules((rule,)))

    def switch(rule: str) -> Item:
        state = switch_label(noun(rule), rule in on)
        label = tr("{switch}. {gist}", switch=state, gist=tr(HOUSE_RULES[rule].gist))
        return Item(label, partial(flip, rule), Then.STAY)

    def switches(_context: Context) -> list[Item]:
        return [switch(rule) for rule in RULE_NAMES if rule not in (*fixed, *_ENDINGS)]

    def items(_context: Context) -> list[Item]:
        count = len(on - _ENDINGS.keys())
        return [
            Item(tr("Start"), partial(lay_table, replace(wish, rules=sorted(on)))),
            Item(trn("House rules, {count} on", "House rules, {count} on", count), opens=switches),
            *(switch(rule) for rule, fewest in _ENDINGS.items() if players >= fewest),
        ]

    return items

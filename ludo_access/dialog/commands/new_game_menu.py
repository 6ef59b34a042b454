"""The steps to a new game in the menu. Each adds to the table request."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ludo_access.ai.levels import PLAYING_LEVELS, RIVALS
from ludo_access.dialog.commands.people import asking_for_a_name, known_names
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import (
    MenuItem,
    MenuProvider,
    Response,
    Then,
    replacing_the_game,
    switch_label,
)
from ludo_access.dialog.table_setup import set_table
from ludo_access.engine.board import COLORS, TABLES
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.game.table import QUICK_TABLE, Seat
from ludo_access.language import languages, mark, noun, nouns, opening, tr, trn
from ludo_access.narration.announcement import Announcement, lines, sanitized
from ludo_access.narration.cast import called, why_misleading
from ludo_access.narration.characters import CHARACTERS
from ludo_access.narration.questions.rulebook import HOUSE_RULES, house_rules
from ludo_access.narration.questions.status import table_size
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.seating import checked_name
from ludo_access.reading.table_request import TableRequest


class Length(NamedTuple):
    label: str
    request: TableRequest
    minutes: tuple[int, int, int]  # Spoken, for 2, 3 and 4 players. The words benchmark tells them.


_TEAM_PLAYERS, _PARTNER_GAP = 4, 2
_ENDINGS = ("teams", "play-on")  # One at most.
_LIVELY = "running-start"  # Nobody waits for a 6, so a family is offered it first.
LENGTHS = (
    Length(mark("Short, from {minutes}"), TableRequest(is_quick=True), (4, 4, 4)),
    Length(mark("Medium, from {minutes}"), TableRequest(is_standard=True, pieces=2), (6, 7, 9)),
    Length(mark("Full length, from {minutes}"), TableRequest(is_standard=True), (16, 22, 27)),
)


def _minutes(count: int) -> str:
    return nouns("{count} minute", "{count} minutes", count)


def _computer(level: str) -> str:
    return tr("{level} computer", level=noun(level))


def lengths(_context: Context) -> list[MenuItem]:
    return [
        MenuItem(
            tr(each.label, minutes=_minutes(each.minutes[0])),
            opens=partial(_players, each),
            title=tr("How many players"),
        )
        for each in LENGTHS
    ]


def _players(length: Length, _context: Context) -> list[MenuItem]:
    items = []
    for players, minutes in zip(TABLES, length.minutes, strict=True):
        text = mark("{players}, about {minutes}")
        label = tr(text, players=table_size(players), minutes=_minutes(minutes))
        if players == _TEAM_PLAYERS:
            items.append(
                MenuItem(label, opens=partial(_sides, length.request), title=tr("Teams or not"))
            )
        else:
            items.append(_to_humans(label, length.request, players))
    return items


def _sides(request: TableRequest, _context: Context) -> list[MenuItem]:
    """The list of teams or not. It comes before the seats, so that partners can be picked."""
    return [
        _to_humans(tr("Everyone for themselves"), request, _TEAM_PLAYERS),
        _to_humans(tr("Two against two"), replace(request, rules=["teams"]), _TEAM_PLAYERS),
    ]


def _to_humans(label: str, request: TableRequest, players: int) -> MenuItem:
    return MenuItem(label, opens=partial(_humans, request, players), title=tr("Who plays"))


def _humans(request: TableRequest, players: int, _context: Context) -> list[MenuItem]:
    def with_humans(label: str, humans: int) -> MenuItem:
        counted = replace(request, numbers=[str(players), str(humans)])
        if humans == players:
            return _to_rules(label, counted, players)
        return MenuItem(label, opens=partial(_levels, counted, players), title=tr("Which computer"))

    counts = [
        with_humans(trn("{count} human", "{count} humans", humans), humans)
        for humans in range(2, players + 1)
    ]
    by_name = _to_next_seat(tr("Choose each seat"), request, players)
    return [with_humans(tr("Just me"), 1), by_name, *counts]


def _levels(request: TableRequest, players: int, context: Context) -> list[MenuItem]:
    items = []
    for level in PLAYING_LEVELS:
        item = _to_rules(_computer(level), replace(request, level=level), players)
        items.append(replace(item, is_present=level == context.settings.level))
    for rival in RIVALS:
        items.append(_to_rules(_rival(rival), replace(request, rivals=[rival]), players))
    return items


def _rival(name: str) -> str:
    return opening(noun(CHARACTERS[name].name))


def _color(players: int, seat: int) -> str:
    return noun(COLORS[TABLES[players][seat]])


def _to_next_seat(label: str, request: TableRequest, players: int) -> MenuItem:
    seat = len(request.seats)
    if seat == players:
        return _to_rules(label, request, players)
    title = tr("Who plays {color}", color=_color(players, seat))
    if "teams" in request.rules and seat >= _PARTNER_GAP:
        partner = called(request.seats[seat - _PARTNER_GAP].name)
        title = tr("Partner of {who}", who=partner or _color(players, seat - _PARTNER_GAP))
    return MenuItem(label, opens=partial(_next_seat, request, players), title=title)


def _next_seat(request: TableRequest, players: int, context: Context) -> list[MenuItem]:
    """Who can take it."""
    taken = [seat.name for seat in request.seats]

    def label(who: str) -> str:
        return tr("{who}, as {color}", who=who, color=_color(players, len(taken)))

    def seating(who: str, seat: Seat) -> MenuItem:
        return _to_next_seat(label(who), replace(request, seats=(*request.seats, seat)), players)

    def seat_newcomer(typed: str, context: Context) -> Response:
        name = checked_name(typed, [*known_names(context.database), *filter(None, taken)])
        if name in taken:
            raise Refusal(tr("Two humans have the same name. Give each their own."))
        return Response([], sublist=seating(name, Seat(name=name)))

    def ask_name(_context: Context) -> Response:
        return Response(lines(tr("Type the name, then Enter.")), asking_for_a_name(seat_newcomer))

    items = [
        seating(sanitized(name), Seat(name=name))
        for name in known_names(context.database)
        if name not in taken and not why_misleading(name, languages())
    ]
    unnamed = tr("Someone else") if Seat() in request.seats else tr("Me")
    items += [seating(unnamed, Seat()), MenuItem(label(tr("A new person")), ask_name, Then.STAY)]
    needs_a_human = len(taken) == players - 1 and not any(seat.is_local for seat in request.seats)
    if not needs_a_human:
        items += [seating(_computer(level), Seat(level)) for level in PLAYING_LEVELS]
        items += [seating(_rival(rival), Seat(rival)) for rival in RIVALS]
    return items


def _to_rules(label: str, request: TableRequest, players: int) -> MenuItem:
    return MenuItem(label, opens=_rules(request, players), title=tr("Ready to start"))


def _people_in(request: TableRequest) -> int:
    if request.seats:
        return len([seat for seat in request.seats if seat.is_local])
    return int(request.numbers[-1])


def _rules(request: TableRequest, players: int) -> MenuProvider:
    """The last list, which keeps the rules that are switched on in it."""
    on: set[str] = set()
    fixed = QUICK_TABLE.rules.names if request.is_quick else ()

    def flip(rule: str, _context: Context) -> Announcement:
        if rule in on:
            on.remove(rule)
            return []
        on.add(rule)
        return lines(*house_rules((rule,)))

    def switch(rule: str) -> MenuItem:
        state = switch_label(noun(rule), rule in on)
        label = tr("{switch}. {gist}", switch=state, gist=tr(HOUSE_RULES[rule].gist))
        return MenuItem(label, partial(flip, rule), Then.STAY)

    def switches(_context: Context) -> list[MenuItem]:
        return [switch(rule) for rule in RULE_NAMES if rule not in (*fixed, *_ENDINGS)]

    def start(label: str, *more: str) -> MenuItem:
        rules = [*request.rules, *sorted(on.union(more))]
        return MenuItem(
            label, replacing_the_game(partial(set_table, replace(request, rules=rules)))
        )

    def starts() -> list[MenuItem]:
        if _people_in(request) == 1 or _LIVELY in on:
            return [start(tr("Start"))]
        return [start(tr("Start with every piece out"), _LIVELY), start(tr("Start the usual way"))]

    def items(_context: Context) -> list[MenuItem]:
        count = len(on.difference(_ENDINGS))
        label = trn("House rules, {count} on", "House rules, {count} on", count)
        listed = [*starts(), MenuItem(label if count else tr("House rules, none"), opens=switches)]
        if players > 2 and "teams" not in request.rules:
            listed.append(switch("play-on"))
        return listed

    return items

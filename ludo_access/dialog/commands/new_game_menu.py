"""The steps to a new game in the menu. They end in a `new` command."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.dialog.commands.people import ask_for_a_name, known_names
from ludo_access.dialog.menu import Item, Then, switch_label
from ludo_access.dialog.seating import vetted
from ludo_access.dialog.session import Session
from ludo_access.engine.board import COLORS, TABLES
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.game.table import QUICK_TABLE
from ludo_access.language import languages, mark, noun, nouns, tr, trn
from ludo_access.narration.announcement import Announcement, harmless, lines
from ludo_access.narration.names import why_misleading
from ludo_access.narration.rulebook import HOUSE_RULES, house_rules
from ludo_access.narration.standing import table_size
from ludo_access.reading.vocabulary import Refusal
from ludo_access.storage import people


@dataclass(frozen=True)
class Length:
    label: str
    words: str
    minutes: tuple[int, int, int]  # Spoken, for 2, 3 and 4 players. The words benchmark tells them.
    fixed_rules: tuple[str, ...] = ()


Opener = Callable[[], list[Item]]
_ENDINGS = {"teams": 4, "play-on": 3}  # One at most, each with the fewest players for it.
LENGTHS = (
    Length(mark("Short, from {minutes}"), "quick", (4, 4, 5), QUICK_TABLE.rules.names),
    Length(mark("Medium, from {minutes}"), "standard pieces 2", (6, 7, 9)),
    Length(mark("Full length, from {minutes}"), "standard", (16, 22, 26)),
)


def _minutes(count: int) -> str:
    return nouns("{count} minute", "{count} minutes", count)


def lengths(session: Session, name: str) -> list[Item]:
    return [
        Item(
            tr(length.label, minutes=_minutes(length.minutes[0])),
            opens=partial(_players, session, length, f"{name} {length.words}"),
        )
        for length in LENGTHS
    ]


def _players(session: Session, length: Length, typed: str) -> list[Item]:
    return [
        Item(
            tr(
                "{players}, about {minutes}", players=table_size(players), minutes=_minutes(minutes)
            ),
            opens=partial(_humans, session, length, typed, players),
        )
        for players, minutes in zip(TABLES, length.minutes, strict=True)
    ]


def _humans(session: Session, length: Length, typed: str, players: int) -> list[Item]:
    def next_step(humans: int) -> Opener:
        seated = f"{typed} {players} {humans}"
        if humans < players:
            return partial(_levels, session, length, seated, players)
        return partial(_rules, length, seated, players, set())

    counts = [
        Item(trn("{count} human", "{count} humans", humans), opens=next_step(humans))
        for humans in range(2, players + 1)
    ]
    by_name = Item(
        tr("Choose each seat"), opens=partial(_seat, session, length, typed, players, ())
    )
    return [Item(tr("Just me"), opens=next_step(1)), by_name, *counts]


def _levels(session: Session, length: Length, typed: str, players: int) -> list[Item]:
    usual_first = sorted(PLAYING_LEVELS, key=lambda level: level != session.settings.level)
    return [
        Item(_computer(level), opens=partial(_rules, length, f"{typed} {level}", players, set()))
        for level in usual_first
    ]


def _computer(level: str) -> str:
    return tr("{level} computer", level=noun(level))


def _seat(
    session: Session, length: Length, typed: str, players: int, taken: tuple[str, ...]
) -> list[Item]:
    """Who can take the next seat."""

    def after(word: str) -> Opener:
        seated = (*taken, word)
        if len(seated) < players:
            return partial(_seat, session, length, typed, players, seated)
        return partial(_rules, length, ", ".join((typed, *seated)), players, set())

    def new_person() -> Announcement:
        def seat_them(text: str) -> Announcement:
            if (name := vetted(text, known_names(session.database))) in taken:
                raise Refusal(tr("Two humans have the same name. Give each their own."))
            people.add(session.database, name)
            assert menu
            session.menu = menu
            menu.enter(after(name))
            return []

        menu, session.menu = session.menu, None
        ask_for_a_name(session, seat_them)
        return lines(tr("Type the name, then Enter."))

    free = [name for name in known_names(session.database) if name not in taken]
    words = {name: harmless(name) for name in free if not why_misleading(name, languages())}
    words["me"] = tr("Me")
    if len(taken) < players - 1 or not {*taken} <= {*PLAYING_LEVELS}:  # A table needs a human.
        words |= {level: _computer(level) for level in PLAYING_LEVELS}
    label = partial(tr, mark("{who}, as {color}"), color=noun(COLORS[TABLES[players][len(taken)]]))
    return [
        *(Item(label(who=who), opens=after(word)) for word, who in words.items()),
        Item(label(who=tr("A new person")), then=Then.STAY, deed=new_person),
    ]


def _rules(length: Length, typed: str, players: int, on: set[str]) -> list[Item]:
    def flip(rule: str) -> Announcement:
        on.symmetric_difference_update({rule})
        if rule in _ENDINGS:
            on.difference_update({*_ENDINGS} - {rule})
        return lines(*house_rules((rule,))) if rule in on else []

    def switch(rule: str) -> Item:
        label = switch_label(noun(rule), rule in on)
        told = tr("{switch}. {gist}", switch=label, gist=tr(HOUSE_RULES[rule].gist))
        return Item(told, then=Then.STAY, deed=partial(flip, rule))

    def switches() -> list[Item]:
        return [switch(rule) for rule in RULE_NAMES if rule not in (*length.fixed_rules, *_ENDINGS)]

    count = trn("House rules, {count} on", "House rules, {count} on", len(on - {*_ENDINGS}))
    return [
        Item(tr("Start"), ", ".join([typed, *sorted(on)])),
        Item(count, opens=switches),
        *(switch(rule) for rule, fewest in _ENDINGS.items() if players >= fewest),
    ]

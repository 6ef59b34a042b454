"""The steps to a new game in the menu. They end in a `new` command."""

from dataclasses import dataclass
from functools import partial

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.dialog.menu import Item, Then, switch_label
from ludo_access.dialog.session import Session
from ludo_access.engine.board import TABLES
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.game.table import QUICK_TABLE
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.language import mark, noun, tr, trn
from ludo_access.narration.rulebook import HOUSE_RULES, house_rules


@dataclass(frozen=True)
class Length:
    label: str
    words: str
    minutes: tuple[int, int, int]  # Spoken, for 2, 3 and 4 players. The words benchmark tells them.
    fixed_rules: tuple[str, ...] = ()


LENGTHS = (
    Length(mark("Short, from {minutes} minutes"), "quick", (3, 4, 6), QUICK_TABLE.rules.names),
    Length(mark("Medium, from {minutes} minutes"), "standard pieces 2", (6, 10, 15)),
    Length(mark("Full length, from {minutes} minutes"), "standard", (12, 20, 30)),
)


def lengths(session: Session, name: str) -> list[Item]:
    return [
        Item(
            tr(length.label, minutes=length.minutes[0]),
            opens=partial(_players, session, length, f"{name} {length.words}"),
        )
        for length in LENGTHS
    ]


def _players(session: Session, length: Length, typed: str) -> list[Item]:
    return [
        Item(
            tr("{players} players, {minutes} minutes", players=players, minutes=minutes),
            opens=partial(_humans, session, length, typed, players),
        )
        for players, minutes in zip(TABLES, length.minutes, strict=True)
    ]


def _humans(session: Session, length: Length, typed: str, players: int) -> list[Item]:
    def next_step(humans: int) -> list[Item]:
        seated = f"{typed} {players} {humans}"
        return _levels(session, length, seated) if humans < players else _rules(length, seated, on)

    on: set[str] = set()
    return [
        Item(
            tr("Just me") if humans == 1 else trn("{count} human", "{count} humans", humans),
            opens=partial(next_step, humans),
        )
        for humans in range(1, players + 1)
    ]


def _levels(session: Session, length: Length, typed: str) -> list[Item]:
    usual_first = sorted(PLAYING_LEVELS, key=lambda level: level != session.settings.level)
    return [
        Item(
            tr("{level} computer", level=noun(level)),
            opens=partial(_rules, length, f"{typed} {level}", set()),
        )
        for level in usual_first
    ]


def _rules(length: Length, typed: str, on: set[str]) -> list[Item]:
    def flip(rule: str) -> Announcement:
        on.symmetric_difference_update({rule})
        return lines(*house_rules((rule,))) if rule in on else []

    def switch(rule: str) -> Item:
        label = switch_label(noun(rule), rule in on)
        told = tr("{switch}. {gist}", switch=label, gist=tr(HOUSE_RULES[rule].gist))
        return Item(told, then=Then.STAY, deed=partial(flip, rule))

    def switches() -> list[Item]:
        return [switch(rule) for rule in RULE_NAMES if rule not in length.fixed_rules]

    count = trn("House rules, {count} on", "House rules, {count} on", len(on))
    return [Item(tr("Start"), " ".join([typed, *sorted(on)])), Item(count, opens=switches)]

"""Every setting, each declared once, and their values for this run."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.audio.voices import RATE_STEPS, VOLUME_STEPS
from ludo_access.coach.puzzles import HARDEST
from ludo_access.dialog import menu
from ludo_access.dialog.setting_kinds import Choice, Remembered, Setting, Switch
from ludo_access.dialog.voice_settings import Rate, Sounds, Speech, Voices, Volume
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.rules import RULE_NAMES, STANDARD, Rules
from ludo_access.game.table import Table, at_level, humans_first, seats_as_list, seats_from
from ludo_access.language import (
    SOURCE,
    current_language,
    language_name,
    languages,
    mark,
    noun,
    one_of,
    own_name,
    series,
    speaking,
    tr,
    translation,
    use_language,
)
from ludo_access.narration.announcement import NORMAL, Announcement, lines
from ludo_access.reading.vocabulary import (
    LEVEL_WORDS,
    VERBOSITY_WORDS,
    as_heard,
    find,
    meaning,
    not_among,
    shown,
)
from ludo_access.storage.database import Database
from ludo_access.storage.settings import StoredSettings

if TYPE_CHECKING:
    from ludo_access.dialog.session import Session


_SYSTEM = mark("typed: system")


class _Language(Setting[str]):
    """Empty follows the system."""

    def value_words(self) -> Sequence[str]:
        """Each language by its code, its own name, and its name in the one in use."""
        names = (
            (code, code.replace("_", "-"), own_name(code), language_name(code))
            for code in languages()
        )
        return [*(" ".join(n.replace(" ", "-") for n in each) for each in names), _SYSTEM]

    def choices(self) -> str:
        return one_of([*map(language_name, languages()), shown(_SYSTEM)])

    def parse(self, text: str) -> str:
        if found := find(text.replace(" ", "-"), self.value_words()):
            return "" if found == _SYSTEM else meaning(found)
        for code in languages():  # The name that English has for it works in every language.
            with speaking(SOURCE):
                if as_heard(text) == as_heard(language_name(code)):
                    return code
        raise not_among(text, self.choices())

    def shown(self, session: "Session") -> str:
        return own_name(current_language())

    def take_effect(self, session: "Session") -> None:
        use_language(self.value(session))
        session.last_asked = None

    def items(self, session: "Session", command: str) -> list[menu.Item]:
        """Named in every language, for whoever does not understand the one in use."""
        order = sorted(languages(), key=lambda code: code != current_language())
        label = series(translation(mark("Language"), code) for code in order)
        return [menu.Item(label, opens=partial(self.value_items, session, f"{command} language"))]

    def value_items(self, session: "Session", typed: str) -> list[menu.Item]:
        named = [menu.Item(own_name(code), f"{typed} {code}") for code in languages()]
        return [*named, menu.Item(tr("Follow the system"), f"{typed} system")]


class _Level(Choice):
    """Remembered for later games, and applied to the one in hand where it can be."""

    def _applies(self, session: "Session") -> bool:
        game = session.game
        return not (session.mode.has_fixed_level or game.is_over) and len(game.humans) < len(
            game.seats
        )

    def value(self, session: "Session") -> str:
        return session.game.level if self._applies(session) else super().value(session)

    def change(self, session: "Session", value: str) -> Announcement:
        if applies := self._applies(session):
            session.game.seats = at_level(session.game.seats, value)
            session.save()
        seats = at_level(session.settings.table.seats, value)
        session.settings.remember(level=value, seats=seats_as_list(seats))
        text = mark("Level: {level}.") if applies else mark("Level for later games: {level}.")
        return lines(tr(text, level=noun(value)))


class Settings:
    verbosity = Choice(
        menu.SETTINGS,
        mark("typed: verbosity"),
        mark("Verbosity is how much is said."),
        NORMAL,
        VERBOSITY_WORDS,
    )
    language = _Language(
        menu.LANGUAGE,
        mark("typed: language lang"),
        mark("The language is for text and speech. English commands work in every language."),
        "",
    )
    level = _Level(
        menu.SETTINGS,
        mark("typed: level"),
        mark("The level is how well the computer plays."),
        DEFAULT_LEVEL,
        LEVEL_WORDS,
    )
    speech = Speech(
        menu.VOICE, mark("typed: speech"), mark("With speech on, the game says all that it writes.")
    )
    rate = Rate(
        menu.VOICE,
        mark("typed: rate speed"),
        mark("The rate is the voice's speed, in words a minute."),
        200,
        RATE_STEPS,
    )
    volume = Volume(
        menu.SOUND,
        mark("typed: volume"),
        mark("The volume is for speech and sounds."),
        100,
        VOLUME_STEPS,
    )
    voices = Voices(
        menu.VOICE,
        mark("typed: voice"),
        mark("The voice is the one that speaks the language in use."),
        {},
    )
    echo = Switch(
        menu.VOICE,
        mark("typed: echo"),
        mark("With echo on, the voice says what you type and delete."),
        True,
    )
    sounds = Sounds(
        menu.SOUND,
        mark("typed: sounds sound"),
        mark("With sounds on, short cues mark what happens."),
    )
    mono = Switch(
        menu.SOUND, mark("typed: mono"), mark("With mono on, both ears hear every cue alike.")
    )
    autoroll = Switch(
        menu.SETTINGS,
        mark("typed: autoroll"),
        mark("With autoroll on, one roll plays on until a choice, a capture or four rounds."),
    )
    tutor = Switch(
        menu.SETTINGS,
        mark("typed: tutor"),
        mark("With the tutor on, you are warned once before a costly move."),
    )
    drawing = Switch(
        menu.SCREEN,
        mark("typed: drawing"),
        mark("With drawing on, the board is printed each turn."),
    )
    color = Switch(
        menu.SCREEN,
        mark("typed: color colour"),
        mark("With color on, each player's lines are shown in its color."),
    )

    welcomed = Remembered(False)
    puzzles_set = Remembered(0, range(10**9))
    puzzle_difficulty = Remembered(0, range(HARDEST + 1))
    players = Remembered(max(TABLES), TABLES)
    humans = Remembered(1, range(1, max(TABLES) + 1))
    pieces = Remembered(PIECES, range(1, PIECES + 1))
    rules = Remembered("")
    seats = Remembered[list[object]]([])

    def __init__(self, database: Database) -> None:
        self.stored = StoredSettings(database)
        # A flag outranks the pace of the game in hand, and both outrank what is stored.
        self.for_run: dict[str, object] = {}
        self.for_game: dict[str, object] = {}
        self.values = ChainMap(self.for_run, self.for_game, self.stored.values)

    @property
    def table(self) -> Table:
        rules = Rules.named(name for name in self.rules.split(",") if name in RULE_NAMES)
        seats = humans_first(self.players, min(self.humans, self.players), self.level)
        with suppress(ValueError):
            seats = seats_from(self.seats, self.players)
        return Table(seats, self.pieces, STANDARD if rules.fault_for(len(seats)) else rules)

    def remember_table(self, table: Table) -> None:
        self.remember(
            players=len(table.seats),
            humans=sum(seat.is_human for seat in table.seats),
            seats=seats_as_list(table.seats),
            pieces=table.pieces,
            rules=",".join(table.rules.names),
        )

    def remember(self, **values: object) -> None:
        for key in values:
            self.for_run.pop(key, None)
            self.for_game.pop(key, None)
        self.stored.store(values)


# By what is typed for each.
SETTINGS: dict[str, Setting[Any]] = {
    each.words: each for each in vars(Settings).values() if isinstance(each, Setting)
}

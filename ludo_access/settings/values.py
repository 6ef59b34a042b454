"""Every setting, each declared once, and their values for this run."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from ludo_access.ai.levels import DEFAULT_LEVEL
from ludo_access.audio.client import AudioSettings
from ludo_access.audio.voices import RATE_STEPS, VOLUME_STEPS
from ludo_access.coach.puzzles import HARDEST
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.rules import RULE_NAMES, STANDARD, Rules
from ludo_access.game.table import Table, decode_seats, encode_seats, humans_first
from ludo_access.language import mark
from ludo_access.narration.announcement import NORMAL
from ludo_access.reading.vocabulary import LEVEL_WORDS, VERBOSITY_WORDS
from ludo_access.settings.setting_types import (
    ChoiceSetting,
    LanguageSetting,
    MillisecondsSetting,
    NumberSetting,
    RelaySetting,
    Remembered,
    Setting,
    SettingGroup,
    SwitchSetting,
    VoiceSetting,
)
from ludo_access.storage.database import Database
from ludo_access.storage.settings import load_settings, store_settings

TEXT, BOARD = "text", "board"
VIEW_WORDS = (mark("typed: text"), mark("typed: board"))


class Settings:
    """The settings in effect, read as attributes. `values` gives the order of their sources.

    Only `remember` stores a change. Trials, flags and a mode's overrides end with the run.
    """

    verbosity = ChoiceSetting(
        SettingGroup.PLAY,
        mark("typed: verbosity"),
        mark("Verbosity is how much is said."),
        default=NORMAL,
        among=VERBOSITY_WORDS,
    )
    language = LanguageSetting(
        SettingGroup.LANGUAGE,
        mark("typed: language lang"),
        mark("The language is for text and speech. English commands work in every language."),
        default="",
    )
    level = ChoiceSetting(
        SettingGroup.PLAY,
        mark("typed: level"),
        mark("The level is how well the computer plays."),
        default=DEFAULT_LEVEL,
        among=LEVEL_WORDS,
    )
    speech = SwitchSetting(
        SettingGroup.AUDIO,
        mark("typed: speech"),
        mark("With speech on, the game says all that it writes."),
    )
    rate = NumberSetting(
        SettingGroup.AUDIO,
        mark("typed: rate speed"),
        mark("The rate is the voice's speed, in words a minute."),
        default=200,
        steps=RATE_STEPS,
        unit=mark("{number} words a minute"),
    )
    volume = NumberSetting(
        SettingGroup.AUDIO,
        mark("typed: volume"),
        mark("The volume is for speech and sounds."),
        default=100,
        steps=VOLUME_STEPS,
        unit=mark("{number} percent"),
    )
    voices = VoiceSetting(
        SettingGroup.AUDIO,
        mark("typed: voice"),
        mark("The voice is the one that speaks the language in use."),
        default={},
    )
    echo = SwitchSetting(
        SettingGroup.FINE_AUDIO,
        mark("typed: echo"),
        mark("With echo on, the voice says what you type and delete."),
        default=True,
    )
    sounds = SwitchSetting(
        SettingGroup.AUDIO,
        mark("typed: sounds sound"),
        mark("With sounds on, short cues mark what happens."),
    )
    sound_volume = NumberSetting(
        SettingGroup.FINE_AUDIO,
        mark("typed: sound-volume"),
        mark("The sound volume is how loud the sounds are beside the voice."),
        default=70,
        steps=VOLUME_STEPS,
        unit=mark("{number} percent"),
    )
    mono = SwitchSetting(
        SettingGroup.FINE_AUDIO,
        mark("typed: mono"),
        mark("With mono on, both ears hear every cue alike."),
    )
    autoroll = SwitchSetting(
        SettingGroup.PLAY,
        mark("typed: autoroll"),
        mark("With autoroll on, one roll plays on until a choice, a capture or four rounds."),
    )
    tutor = SwitchSetting(
        SettingGroup.PLAY,
        mark("typed: tutor"),
        mark("With the tutor on, you are warned once before a costly move."),
    )
    view = ChoiceSetting(
        SettingGroup.SCREEN,
        mark("typed: view"),
        mark("The view is text, or a board for the eye. F3 switches it."),
        default=TEXT,
        among=VIEW_WORDS,
    )
    motion = SwitchSetting(
        SettingGroup.SCREEN,
        mark("typed: motion animation"),
        mark("With motion on, pieces walk across the board view."),
        default=True,
    )
    contrast = SwitchSetting(
        SettingGroup.SCREEN,
        mark("typed: contrast high-contrast"),
        mark("With contrast on, the board view has pure colors on black."),
    )
    drawing = SwitchSetting(
        SettingGroup.SCREEN,
        mark("typed: drawing"),
        mark("With drawing on, the board is printed each turn."),
    )
    color = SwitchSetting(
        SettingGroup.SCREEN,
        mark("typed: color colour"),
        mark("With color on, each player's lines are shown in its color."),
    )
    key_guard = MillisecondsSetting(
        SettingGroup.KEYS,
        mark("typed: key-guard"),
        mark("The key guard ignores a second press of the same key for so many milliseconds."),
        steps=(250, 500, 1000, 2000),
    )
    scan = MillisecondsSetting(
        SettingGroup.KEYS,
        mark("typed: scan"),
        mark(
            "Scanning steps through the menu by itself, and waits so many milliseconds at each "
            "item. Press Space or Enter when you hear what you want."
        ),
        steps=(1000, 1500, 2500, 4000),
    )

    relay = RelaySetting(
        SettingGroup.PLAY,
        mark("typed: relay server"),
        mark("The relay is the server through which distant friends meet. Both need the same."),
        default="",
    )

    look_for_friends = SwitchSetting(
        SettingGroup.PLAY,
        mark("typed: look-for-friends"),
        mark(
            "With look-for-friends on, each start waits for the five friends that you met last, "
            "and tells you when one comes. They learn that your game is open."
        ),
    )

    name_for_friends = Remembered("")  # What they hear for the player who has no name here.
    muted = Remembered[list[object]]([])  # The people whose messages are not told.
    copy_id = Remembered("")  # Random. The ids that friends know follow from it.
    knows_what_is_sent = Remembered(False)
    knows_the_board = Remembered(False)
    knows_short_games = Remembered(False)
    welcomed = Remembered(False)
    has_pressed_a_key = Remembered(False)
    is_newcomer = Remembered(True)  # Until a game has been finished.
    puzzles_set = Remembered(0, range(10**9))
    puzzles_answered = Remembered(0, range(10**9))
    puzzles_solved = Remembered(0, range(10**9))
    puzzle_themes = Remembered[list[object]]([])  # Of the last few, the latest last.
    puzzle_difficulty = Remembered(0, range(HARDEST + 1))
    pieces = Remembered(PIECES, range(1, PIECES + 1))
    rules = Remembered("")
    seats = Remembered[list[object]]([])

    def __init__(
        self, database: Database | None, flags: Mapping[str, object] | None = None
    ) -> None:
        """Load the settings. With no database there are only the flags, and nothing is stored."""
        self._database = database
        self._stored = load_settings(database) if database else {}
        self._flags = dict(flags or {})
        self._overrides: dict[str, object] = {}
        self.on_trial: dict[str, object] = {}  # In effect, but not stored unless it is confirmed.

    @property
    def values(self) -> Mapping[str, object]:
        """The values in effect: one on trial, flags, the mode's overrides, then what is stored."""
        chosen = ChainMap(self.on_trial, self._flags, self._overrides, self._stored)
        chosen.maps.append({"sounds": chosen.get("speech")})  # Until they are set apart.
        return chosen

    @property
    def audio_settings(self) -> AudioSettings:
        return AudioSettings(
            speech=self.speech,
            sounds=self.sounds,
            rate=self.rate,
            volume=self.volume,
            sound_volume=self.sound_volume,
            voices=dict(self.voices),
            mono=self.mono,
            echo=self.echo,
        )

    @property
    def table(self) -> Table:
        """The one that was last chosen with `new`. Its people have ids, but no names yet."""
        try:
            seats = decode_seats(self.seats)
        except ValueError:  # None has been chosen.
            seats = humans_first(max(TABLES), level=self.level)
        rules = Rules.named(name for name in self.rules.split(",") if name in RULE_NAMES)
        if rules.fault_for(len(seats)):
            rules = STANDARD
        return Table(seats, self.pieces, rules)

    def remember_table(self, table: Table) -> None:
        self.remember(
            seats=encode_seats(table.seats), pieces=table.pieces, rules=",".join(table.rules.names)
        )

    def remember(self, **values: object) -> None:
        """What the player chooses now outranks a flag and the game's pace."""
        for key in values:
            self.on_trial.pop(key, None)
            self._flags.pop(key, None)
            self._overrides.pop(key, None)
        self._stored.update(values)
        if self._database:
            store_settings(self._database, values)

    def for_this_run(self, **values: object) -> None:
        self._flags.update(values)
        for key in values:
            self.on_trial.pop(key, None)

    def override(self, overrides: dict[str, object]) -> None:
        """Let the mode in play have its own values for some settings."""
        self._overrides = overrides


# By what is typed for each.
SETTINGS: dict[str, Setting[Any]] = {
    each.words: each for each in vars(Settings).values() if isinstance(each, Setting)
}

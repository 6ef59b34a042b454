"""The game in hand and the talk around it. Every change is stored before it is announced."""

import os
from collections import deque
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from ludo_access.console.sound import Sound
from ludo_access.console.vocabulary import Refusal
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game, Play
from ludo_access.game.results import result_of
from ludo_access.narration import choices, drawing, records, standing, turns
from ludo_access.narration.announcement import (
    BRIEF,
    NORMAL,
    Announcement,
    Sentence,
    harmless,
    line,
    lines,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import mark, tr
from ludo_access.narration.moments import entry_rolls, roll_sentence
from ludo_access.storage import games, totals
from ludo_access.storage.database import Database, Trouble
from ludo_access.storage.games import SavedGame
from ludo_access.storage.settings import Settings

AUTOROLL_ROUNDS = 4
HISTORY = 100
REMINDERS = 2
_TROUBLES = {
    Trouble.UNWRITABLE: mark(
        "Nothing can be saved in {path}. Free some space, or check the folder's permissions. "
        "Play goes on."
    ),
    Trouble.DAMAGED: mark(
        "The data file was damaged, so a new one is begun. The old one is now {path}."
    ),
    Trouble.NEWER: mark(
        "{path} is from a newer version of the game, and is left untouched. "
        "Nothing is saved until you upgrade."
    ),
}


class Question(NamedTuple):
    prompt: str
    answer: Callable[[list[str]], Announcement]


def random_seed() -> int:
    return int.from_bytes(os.urandom(8), "big")


def storage_notices(database: Database) -> Announcement:
    notices = database.take_notices()
    return lines(*(tr(_TROUBLES[trouble], path=harmless(str(path))) for trouble, path in notices))


class Session:
    def __init__(
        self, database: Database, settings: Settings, sound: Sound, has_keys: bool
    ) -> None:
        self.database, self.settings = database, settings
        self.sound, self.has_keys = sound, has_keys
        self.saved = SavedGame(Game(Position.opening(4), Dice(0)))  # Until `begin` or `resume`.
        self.history: deque[Announcement] = deque(maxlen=HISTORY)
        self.latest: Announcement = []
        self.question: Question | None = None
        self.lesson: int | None = None  # The tutorial's step, while it runs.
        self.reminders = REMINDERS
        self.tutor_has_spoken = self.is_unsaved = self.is_ending = False

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def cast(self) -> Cast:
        return Cast.of(self.game)

    @property
    def viewer(self) -> int:
        """The human whose side questions are answered from."""
        seat = self.game.position.seat
        return seat if self.game.is_human(seat) else 0

    @property
    def verbosity(self) -> str:
        return self.settings.verbosity if self.lesson is None else NORMAL

    def prompt(self) -> Sentence:
        game, position = self.game, self.game.position
        if self.question:
            return Sentence(self.question.prompt)
        if game.is_over:
            return Sentence(tr("Game over. Type new or quit:"))
        if game.pending_roll:
            return choices.choice_prompt(self.cast, self.verbosity, position, game.pending_roll)
        again = bool(game.plays) and game.plays[-1].before.seat == position.seat
        return choices.roll_prompt(self.cast, self.verbosity, position.seat, again)

    def begin(self, game: Game) -> Announcement:
        self.set_game(SavedGame(game))
        opening = standing.seating(game)
        if game.is_over:
            self.save()
            return [opening, *standing.turn(game)]
        if self.verbosity != BRIEF:
            opening += line(tr("A {rolls} enters a piece.", rolls=entry_rolls(game.start)))
        return [opening + self.how_to_roll(), *self.act(game.play_computers, may_autoroll=False)]

    def resume(self, saved: SavedGame) -> Announcement:
        self.set_game(saved)
        games.make_latest(self.database, saved)
        game = saved.game
        # Enough for Page Up to have a past, without retelling the whole game at start-up.
        recent = game.turns()[-3 * len(game.start.steps) :]
        self.history.extend(self.retell(turn, self.verbosity) for turn in recent)
        opening = line(tr("Resuming game {number}.", number=saved.number)) + standing.seating(game)
        lead = line(standing.lead(self.cast, game.position))
        how = [] if game.pending_roll or game.is_over else self.how_to_roll()
        return [opening + lead + how, *self.choice(), *self.drawing()]

    def set_game(self, saved: SavedGame, lesson: int | None = None) -> None:
        self.catch_up()
        self.saved, self.lesson, self.tutor_has_spoken = saved, lesson, False
        self.is_unsaved = False
        self.history.clear()

    def load(self, number: int) -> SavedGame:
        try:
            saved = games.load(self.database, number)
        except games.UnreadableGameError:
            raise Refusal(
                tr("Game {number} is damaged and cannot be opened.", number=number)
            ) from None
        if saved is None:
            raise Refusal(tr("There is no game {number}. Type games for the list.", number=number))
        return saved

    def save(self) -> None:
        if self.lesson is None:
            self.is_unsaved = not games.save(self.database, self.saved)

    def catch_up(self) -> None:
        """Try once more to store a game whose last save failed."""
        try:
            if self.is_unsaved:
                self.save()
        except games.ChangedElsewhereError:
            self.is_unsaved = False

    def how_to_roll(self) -> list[Sentence]:
        return line(tr("Space rolls.") if self.has_keys else tr("Type roll to roll."))

    def retell(self, plays: list[Play], verbosity: str, roll_told: bool = False) -> Announcement:
        return turns.narrate(self.cast, verbosity, [play.outcome for play in plays], roll_told)

    def choice(self) -> Announcement:
        """The pending roll and its moves."""
        position, roll = self.game.position, self.game.pending_roll
        if roll is None:
            return []
        heading = [roll_sentence(self.cast, position.seat, roll, self.verbosity == BRIEF)]
        return [heading, *choices.options(self.cast, self.verbosity, position, roll)]

    def drawing(self) -> Announcement:
        if not self.settings.drawing:
            return []
        return [[row._replace(spoken="")] for (row,) in drawing.draw(self.game.position)]

    def move(self, move: Move) -> Announcement:
        return self.act(lambda: self.game.choose(move))

    def act(self, change: Callable[[], None], may_autoroll: bool = True) -> Announcement:
        """Make a change, let the computers answer it, store it all, and tell it."""
        game = self.game
        first, roll_told = len(game.plays), game.pending_roll is not None
        change()
        game.play_computers()
        while may_autoroll and self._rolls_on(game.plays[first:]):
            game.roll()
            game.play_computers()
        self.save()
        self.tutor_has_spoken = False
        told = self.retell(game.plays[first:], self.verbosity, roll_told) + self.choice()
        if told:
            self.history.append(told)
        if game.is_over and not game.practice and not self.is_unsaved:
            told = told + records.after_game(totals.stats(self.database), result_of(game))
        return told + self._reminder() + self.drawing()

    def _rolls_on(self, so_far: list[Play]) -> bool:
        game = self.game
        if not self.settings.autoroll or self.lesson is not None:
            return False
        if game.is_over or game.pending_roll:
            return False
        victims = (victim for play in so_far if play.move for victim in play.move.captures)
        if any(game.is_human(victim.seat) for victim in victims):
            return False
        seats = [play.before.seat for play in so_far] + [game.position.seat]
        return (
            sum(game.is_human(seat) for seat, _ in groupby(seats)) <= AUTOROLL_ROUNDS * game.humans
        )

    def _reminder(self) -> Announcement:
        wanted = self.has_keys and self.lesson is None and self.verbosity != BRIEF
        if self.game.is_over and wanted:
            return lines(tr("Type review to hear where the game turned."))
        if not (wanted and self.game.pending_roll and self.reminders):
            return []
        self.reminders -= 1
        if self.game.humans == 1:
            return lines(tr("Press a piece's number, or Tab and then Enter."))
        who = self.cast.who(self.viewer)
        return lines(tr("{who}, press a piece's number, or Tab and then Enter.", who=who))

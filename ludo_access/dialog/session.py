"""The game in hand and the talk around it. Every change is stored before it is announced."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ludo_access.dialog.history import HISTORY, Passage, likely_openings
from ludo_access.dialog.menu import Item, Menu
from ludo_access.dialog.modes import Mode, mode_for
from ludo_access.dialog.saving import Saver
from ludo_access.dialog.settings import Settings
from ludo_access.dialog.sound import Sound
from ludo_access.game import autoroll
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Table
from ludo_access.language import tr
from ludo_access.narration import choices, drawing, standing
from ludo_access.narration.announcement import (
    BRIEF,
    MINIMAL,
    TERSE,
    Announcement,
    Sentence,
    line,
    lines,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.moments import entry_rolls
from ludo_access.reading.vocabulary import YES_NO, choose
from ludo_access.storage.database import Database
from ludo_access.storage.games import SavedGame

REMINDERS = 2


class Question(NamedTuple):
    prompt: str
    answer: Callable[[list[str]], Announcement]
    answers: Sequence[Item] = ()  # For the menu.
    takes_any_text: bool = False  # The whole line, even a command's word: a name may be one.

    @classmethod
    def yes_or_no(cls, prompt: str, answer: Callable[[bool], Announcement]) -> "Question":
        answers = [Item(tr("No"), "no"), Item(tr("Yes"), "yes")]
        return cls(prompt, lambda words: answer(choose(" ".join(words), YES_NO) == "yes"), answers)


class InHand(NamedTuple):
    saved: SavedGame
    mode: Mode
    history: Sequence[Passage] = ()
    pace: Mapping[str, object] = {}


class Session:
    def __init__(
        self, database: Database, settings: Settings, sound: Sound, has_keys: bool
    ) -> None:
        self.database, self.settings = database, settings
        self.saver = Saver(database, settings.stored)
        self.sound, self.has_keys = sound, has_keys
        # Until `begin` or `resume`.
        self.saved, self.mode = SavedGame(Game.at(Table(), Dice(0))), Mode()
        self.history: deque[Passage] = deque(maxlen=HISTORY)
        self.arguments_as_typed = ""  # With their letter case and commas, which names need.
        self.mistakes: list[Game] = []  # As they stood at each mistake of the last review.
        self.afterwards: Callable[[], Announcement] | None = None  # Slow, and follows the reply.
        self.latest: Announcement = []
        self.question: Question | None = None
        self.menu: Menu | None = None
        self.last_asked: Item | None = None
        self.is_first_run = not settings.welcomed
        self.reminders = REMINDERS
        self.is_ending = False
        sound.likely_next = lambda: likely_openings(self.game, self.verbosity)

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
        return seat if self.game.is_human(seat) else self.game.humans[0]

    @property
    def verbosity(self) -> str:
        return self.mode.verbosity(self)

    def prompt(self) -> Sentence:
        game, position = self.game, self.game.position
        if self.menu:
            item = self.menu.selected
            return choices.item_prompt(item.label, item.spoken)
        if self.question:
            return Sentence(self.question.prompt)
        if game.is_over and self.has_keys:
            return Sentence(tr("Game over. Down for menu:"))
        if game.is_over:
            return Sentence(tr("Game over. Type new or quit:"))
        if game.pending_roll:
            return choices.choice_prompt(self.cast, self.verbosity, position.seat)
        again = bool(game.plays) and game.plays[-1].before.seat == position.seat
        return choices.roll_prompt(self.cast, self.verbosity, position.seat, again)

    def go_back(self) -> None:
        """One list up in the menu, or out of it."""
        if self.menu:
            self.menu.back()
            self.menu = self.menu if self.menu.depth else None

    def begin(self, game: Game) -> Announcement:
        self.set_game(SavedGame(game), mode_for(game))
        self.mistakes = []
        opening = standing.seating(game)
        if game.is_over:
            self.save()
            return [opening, *standing.turn(game)]
        if self.verbosity not in TERSE:
            opening += line(tr("A {rolls} enters a piece.", rolls=entry_rolls(game.start)))
        if game.start.seat and not game.practice:
            opening += line(tr("{color} starts.", color=self.cast.color(game.start.seat)))
        return [opening + self.how_to_roll(), *self.act(game.play_computers, may_autoroll=False)]

    def resume(self, saved: SavedGame) -> Announcement:
        self.set_game(saved, mode_for(saved.game))
        self.saver.take_up(saved)
        game = saved.game
        self.history.extend(Passage(tuple(turn)) for turn in game.turns()[-HISTORY:])
        opening = line(tr("Resuming game {number}.", number=saved.number)) + standing.seating(game)
        lead = line(standing.lead(game))
        how = [] if game.pending_roll or game.is_over else self.how_to_roll()
        return [opening + lead + how, *self.choice(), *self.drawing()]

    def set_game(self, saved: SavedGame, mode: Mode) -> None:
        self.saver.catch_up()
        self.saved, self.mode, self.last_asked = saved, mode, None
        self.history.clear()
        self.settings.for_game.clear()
        if saved.game.quick:
            self.settings.for_game.update(autoroll=True, verbosity=BRIEF)

    @property
    def in_hand(self) -> list[InHand]:
        """The game in play, and then any that wait."""
        held = [InHand(self.saved, self.mode, [*self.history], dict(self.settings.for_game))]
        while waiting := held[-1].mode.waiting:
            held.append(waiting)
        return held

    def go_back_to(self, waiting: InHand) -> Announcement:
        self.set_game(waiting.saved, waiting.mode)
        self.history.extend(waiting.history)
        self.settings.for_game.clear()
        self.settings.for_game.update(waiting.pace)
        if self.game.pending:
            return lines(tr("Back to your game, and the roll that was waiting.")) + self.choice()
        return [] if self.game.is_over else lines(tr("Back to your game."))

    def note_help(self) -> None:
        """The choice at hand no longer shows the player's own skill."""
        self.game.helped.add(len(self.game.plays))
        self.save()

    def save(self) -> None:
        if self.mode.is_stored:
            self.saver.save(self.saved)

    def how_to_roll(self) -> list[Sentence]:
        return line(tr("Space rolls.") if self.has_keys else tr("Type roll to roll."))

    def tell(self, passage: Passage) -> Announcement:
        return passage.told(self.cast, self.verbosity)

    def retell(self, distance: int) -> Announcement:
        """Past play is asked for to hear what was missed, so no roll is left out."""
        verbosity = BRIEF if self.verbosity == MINIMAL else self.verbosity
        return self.history[-distance].told(self.cast, verbosity)

    def repeated(self) -> Announcement:
        """At minimal, the next prompt may have been a move's only answer."""
        return self.latest or (self.retell(1) if self.history else [])

    def choice(self) -> Announcement:
        """The pending roll and its moves."""
        return self.tell(Passage(choice=self.game.pending))

    def drawing(self) -> Announcement:
        if not self.settings.drawing:
            return []
        return [[row._replace(spoken="")] for (row,) in drawing.draw(self.game.position)]

    def act(self, change: Callable[[], None], may_autoroll: bool = True) -> Announcement:
        """Make a change, let the computers answer it, store it all, and tell it."""
        game = self.game
        first, pending = len(game.plays), game.pending_roll
        try:
            change()
            game.play_computers()
            if may_autoroll and self.mode.autorolls(self):
                autoroll.roll_on(game, first)
        except KeyboardInterrupt:  # A game is never stored in the midst of a computer's turn.
            game.plays[first:], game.pending_roll = [], pending
            raise
        self.save()
        passage = Passage(tuple(game.plays[first:]), game.pending, pending is not None)
        if passage.plays or passage.choice:
            self.history.append(passage)
        return self.tell(passage) + self.mode.after_play(self) + self.drawing()

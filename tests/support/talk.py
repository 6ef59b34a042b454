"""A session in this process, for checks that need many exchanges or the game's inner state."""

from datetime import date

from ludo_access import Position
from ludo_access.dialog.respond import follow_up, respond
from ludo_access.dialog.session import Session
from ludo_access.dialog.settings import Settings
from ludo_access.dialog.sound import Sound
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import humans_first
from ludo_access.narration.announcement import as_text
from ludo_access.storage.database import Database, data_file
from tests.support.program import EXAMPLE


def set_daily_date(monkeypatch, day):
    class Today(date):
        today = staticmethod(lambda: day)

    monkeypatch.setattr("ludo_access.dialog.commands.practicing.date", Today)


class Talk:
    def __init__(
        self, position=EXAMPLE, dice=(), seed=1, humans=1, level="classic", names=(), **game
    ):
        database = Database(data_file(), durable=False)
        settings = Settings(database)
        self.session = Session(database, settings, Sound(settings), has_keys=False)
        start = Position.parse(position) if isinstance(position, str) else position
        seats = game.pop("seats", None) or humans_first(len(start.steps), humans, level, names)
        self.opening = as_text(self.session.begin(Game(start, Dice(seed, dice), seats, **game)))

    def __call__(self, *commands):
        """The reply to the last of the commands."""
        return [
            as_text(respond(self.session, command) + follow_up(self.session))
            for command in commands
        ][-1].rstrip("\n")

    @property
    def cues(self):
        return [each.cue for line in self.session.latest for each in line if each.cue]

    @property
    def game(self):
        return self.session.game

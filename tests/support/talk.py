"""A conversation in this process, for checks that need many exchanges or the game's inner state."""

from datetime import datetime

from ludo_access import Position
from ludo_access.audio.client import Audio
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.inputs import PickItem, Press, Typed
from ludo_access.dialog.prompts import SuggestionPrompt
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import humans_first
from ludo_access.language import current_language, using_language
from ludo_access.narration.announcement import as_text
from ludo_access.playing.open_games import OpenGames
from ludo_access.playing.services import Services
from ludo_access.settings.values import Settings
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file, voices_folder
from tests.support.program import EXAMPLE


def set_daily_date(monkeypatch, day, at="12:00+00:00"):
    now = datetime.fromisoformat(f"{day}T{at}")
    monkeypatch.setattr("ludo_access.playing.modes.daily._now", lambda: now)


class Talk:
    """It begins in the language that the test speaks."""

    def __init__(
        self, position=EXAMPLE, dice=(), seed=1, humans=1, level="classic", names=(), **game
    ):
        database = Database(data_file(), durable=False)
        self.settings = Settings(database, {"language": current_language()})
        services = Services(database, self.settings, game.pop("has_keys", False))
        self.saver, self.open_games, self.audio = (
            services.saver,
            OpenGames(services),
            Audio(voices_folder()),
        )
        start = Position.parse(position) if isinstance(position, str) else position
        seats = game.pop("seats", None) or humans_first(len(start.steps), humans, level, names)
        first = Game(start, Dice(seed, dice), seats, **game)
        self.conversation = Conversation(self.open_games, self.audio)
        self.reply = self.conversation.open(lambda context: context.open_games.begin(first))
        self.opening = as_text(self.reply.written)

    def __call__(self, *inputs):
        """The reply to the last of the inputs. A string is a typed line."""
        for given in inputs:
            self.reply = self.conversation.reply_to(
                Typed(given) if isinstance(given, str) else given
            )
        with using_language(self.reply.language):
            return as_text(self.reply.written).rstrip("\n")

    def pick(self, *labels):
        """Choose, list after list, the first item that begins with each label."""
        told = ""
        for label in labels:
            starts = [each.startswith(label) for each in self.menu]
            assert any(starts), (label, self.menu)
            told = self(PickItem(starts.index(True) + 1))
        return told

    @property
    def menu(self):
        """The labels of the open list. The menu is opened if need be."""
        if not self.reply.menu:
            self(Press.NEXT_ITEM)
        return self.reply.menu.labels

    @property
    def prompt(self):
        return self.reply.prompt.text

    @property
    def cues(self):
        return [each.cue for line in self.reply.written for each in line if each.cue]

    @property
    def guesses(self):
        """What the last line may have meant, while that is on offer."""
        top = self.conversation._stack.top
        return top.guesses if isinstance(top, SuggestionPrompt) else ()

    @property
    def session(self):
        return self.open_games.mode.session

    @property
    def game(self):
        return self.session.game

"""What a command may look at and act on."""

from dataclasses import dataclass

from ludo_access.audio.client import Audio
from ludo_access.game.game import Game
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.cast import Cast
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.open_games import OpenGames
from ludo_access.playing.services import Services
from ludo_access.settings.values import Settings
from ludo_access.storage.database import Database


@dataclass(frozen=True)
class Context:
    open_games: OpenGames
    audio: Audio
    is_first_run: bool
    is_asking: bool  # A question waits for its answer.
    latest: Announcement  # The last reply, to repeat.

    @property
    def services(self) -> Services:
        return self.open_games.services

    @property
    def database(self) -> Database:
        return self.services.database

    @property
    def settings(self) -> Settings:
        return self.services.settings

    @property
    def mode(self) -> Mode:
        return self.open_games.mode

    @property
    def game(self) -> Game:
        return self.mode.game

    @property
    def cast(self) -> Cast:
        return self.mode.cast

    @property
    def viewer(self) -> int:
        return self.mode.viewer

    @property
    def is_between_games(self) -> bool:
        """Whether the game in play is an ordinary one that nobody has rolled in."""
        return self.mode.is_stored and not self.game.mode and not self.game.rolls

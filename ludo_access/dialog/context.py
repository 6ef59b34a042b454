"""What a command may look at and act on."""

from typing import NamedTuple

from ludo_access.audio.client import Audio
from ludo_access.game.game import Game
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.cast import Cast
from ludo_access.playing.desk import Desk
from ludo_access.playing.hand import Hand
from ludo_access.playing.modes.mode import Mode
from ludo_access.settings.values import Settings
from ludo_access.storage.database import Database


class Context(NamedTuple):
    hand: Hand
    audio: Audio
    is_first_run: bool
    is_asking: bool  # A question waits for its answer.
    latest: Announcement  # The last reply, to repeat.

    @property
    def desk(self) -> Desk:
        return self.hand.desk

    @property
    def database(self) -> Database:
        return self.desk.database

    @property
    def settings(self) -> Settings:
        return self.desk.settings

    @property
    def mode(self) -> Mode:
        return self.hand.mode

    @property
    def game(self) -> Game:
        return self.mode.game

    @property
    def cast(self) -> Cast:
        return self.mode.cast

    @property
    def viewer(self) -> int:
        return self.mode.viewer

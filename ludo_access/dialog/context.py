"""What a command may look at and act on."""

from dataclasses import dataclass

from ludo_access.audio.client import Audio
from ludo_access.coach import advice
from ludo_access.game.game import Game
from ludo_access.game.ladder import LADDER
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.cast import Cast
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.open_games import OpenGames
from ludo_access.playing.services import Services
from ludo_access.playing.session import Session
from ludo_access.settings.values import Settings
from ludo_access.storage import stats
from ludo_access.storage.database import Database


@dataclass(frozen=True)
class Context:
    """A command's access to the open games, settings and storage. Each input gets a new one."""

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
    def session(self) -> Session:
        return self.mode.session

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def cast(self) -> Cast:
        return self.session.cast

    @property
    def viewer(self) -> int:
        return self.session.viewer

    @property
    def is_between_games(self) -> bool:
        """Whether the game in play is one that a launch sets up, and nobody has rolled in it."""
        return self.mode.policy.is_stored and self.game.mode in ("", LADDER) and not self.game.rolls

    @property
    def game_state(self) -> object:
        """A value that changes when anything is played, or when another game is put in play."""
        game = self.game
        return self.session.saved.uid, len(game.plays), game.pending_roll, game.resigned_by

    @property
    def wanted_piece(self) -> int | None:
        """The piece that the player has been asked or advised to move. It heads the menu."""
        if self.mode.guidance.piece or not (self.game.pending and self.session.has_hinted):
            return self.mode.guidance.piece
        return advice.hint(*self.game.pending)[0].better.piece

    @property
    def rung_to_show(self) -> int | None:
        """The place on the ladder, when the board should picture it."""
        climber = self.session.climber
        if not climber or (self.game.rolls and not self.game.is_over):
            return None
        return stats.ladder_progress(self.database, climber.person).height

"""Past play, kept as plays, so that it is retold in the current language and verbosity."""

from typing import NamedTuple

from ludo_access.engine.board import FACES
from ludo_access.engine.events import outcome_of
from ludo_access.engine.moves import moves_for
from ludo_access.engine.position import Position
from ludo_access.game.game import Game, Play
from ludo_access.language import tr, trn
from ludo_access.narration.announcement import (
    MINIMAL,
    NORMAL,
    Announcement,
    Line,
    in_words,
    line,
    lines,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.play import choices, turns
from ludo_access.narration.questions import status
from ludo_access.narration.sentences import as_of, coming_win, roll_sentence

HISTORY = 100


class Passage(NamedTuple):
    """The play between two prompts."""

    plays: tuple[Play, ...] = ()
    choice: tuple[Position, int] | None = None  # The position and the roll that it ended on.
    first_roll_told: bool = False
    is_undo: bool = False
    with_risks: bool = False  # The choice tells the size of each danger.

    def told(self, cast: Cast, verbosity: str) -> Announcement:
        """Tell the finished plays with their sounds, and then any roll that waits for a choice."""
        said: Announcement = []
        if self.is_undo:
            said += lines(tr("Choice taken back. This game is now practice."))
        outcomes = [play.outcome for play in self.plays]
        said += turns.narrate(cast, verbosity, outcomes, self.first_roll_told)
        if self.choice:
            position, roll = self.choice
            said.append([roll_sentence(as_of(cast, position), position.seat, roll, verbosity)])
            known = {sentence.text for each in said for sentence in each}
            for rival in position.rivals(position.seat):
                warnings = coming_win(cast, position, rival)
                said += [[warning] for warning in warnings if warning.text not in known]
            said += choices.options(cast, verbosity, position, roll, self.with_risks)
        return said

    def retold(self, cast: Cast, verbosity: str) -> Announcement:
        """As `told`, for a listener who may no longer know whose turn it was."""
        told = self.told(cast, verbosity)
        start = self.plays[0].before if self.plays else self.choice and self.choice[0]
        if not start or start.seat not in cast.local_seats or cast.is_you(start.seat):
            return told
        if self.first_roll_told or (verbosity == MINIMAL and as_of(cast, start).named is not None):
            told[0][:0] = line(tr("{who}'s turn.", who=cast.who(start.seat)))
        return told


def news(before: Game | None, game: Game) -> Announcement:
    """What an onlooker has missed since they last saw the game, or else how it stands."""
    cast = Cast.of(game)
    known = len(before.plays) if before else 0
    if not before or before.dice != game.dice or before.plays != game.plays[:known]:
        return lines(status.lead(game)) + Passage(choice=game.pending).told(cast, NORMAL)
    plays = tuple(game.plays[known:])
    if not plays and before.pending == game.pending:
        return []
    return Passage(plays, game.pending, first_roll_told=bool(before.pending)).told(cast, NORMAL)


def marked_as_past(told: Announcement, distance: int) -> Announcement:
    """An earlier announcement, marked with its age. It has no cues, and is no news."""
    marker = line(trn("{count} back:", "{count} back:", distance))
    return [marker + line(*(each.text for each in past)) for past in told]


def likely_openings(game: Game, verbosity: str) -> Line:
    """How the next passage can begin. A slow voice renders these while the player thinks."""
    cast, position, roll = Cast.of(game), game.position, game.pending_roll
    if not roll:
        cast = as_of(cast, position)
        return [roll_sentence(cast, position.seat, face, verbosity) for face in FACES]
    outcomes = (outcome_of(position, roll, move) for move in moves_for(position, roll))
    answers = (turns.narrate(cast, verbosity, [each], first_roll_told=True) for each in outcomes)
    return [told[0][0] for told in map(in_words, answers) if told]

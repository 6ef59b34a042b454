"""A guided game on the real engine, with set dice. It is never stored."""

from typing import NamedTuple

from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import humans_first
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, line
from ludo_access.playing.modes.mode import Guidance, Mode
from ludo_access.playing.services import Services, how_to_scan
from ludo_access.playing.session import Policy
from ludo_access.playing.telling import turns
from ludo_access.reading.refusal import Refusal
from ludo_access.settings.values import BOARD
from ludo_access.storage.games import SavedGame


class Scene(NamedTuple):
    notation: str
    dice: tuple[int, ...]

    def game(self) -> SavedGame:
        start = Position.parse(self.notation)
        return SavedGame(Game(start, Dice(0, self.dice), humans_first(2), practice=True))


class Lesson(NamedTuple):
    """What is taught, and what the player does next: roll, unless it names something else."""

    teaching: str
    keys: str = ""  # How to do it, for a player who has more than one switch.
    piece: int | None = None
    asks_danger: bool = False
    scene: Scene | None = None


LESSONS = (
    Lesson(
        mark(
            "Welcome to the tutorial. You are red, against yellow. "
            "Your pieces wait in the yard, and race round a ring to the goal."
        ),
        mark("Down and then Enter does the next step."),
        scene=Scene(
            "red=yard,yard yellow=27,yard turn=red", dice=(3, 1, 6, 5, 1, 3, 5, 6, 1, 4, 4, 2)
        ),
    ),
    Lesson(mark("Only a 6 enters a piece. The computer took its turn by itself.")),
    Lesson(
        mark(
            "Piece 1 is on your start square, step 0. Steps count up to the goal, at 56. "
            "A 6 also earns another roll."
        )
    ),
    Lesson(
        mark("A rival that lands on your piece sends it back to the yard. Ask about danger."),
        mark("Press Down, then Enter, or type danger."),
        asks_danger=True,
    ),
    Lesson(mark("Stars and start squares are safe, and there is a star at step 8.")),
    Lesson(mark("Yellow landed on your square, but on a star nobody is captured.")),
    Lesson(
        mark("Now you have a choice. Bring out piece 2."),
        mark("Down offers a move, and another Down the next. Enter plays it."),
        piece=2,
    ),
    Lesson(
        mark("Both pieces are out. Each 6 earns a roll, but a third 6 in a row ends your turn."),
        mark("If you miss something, Enter on an empty line repeats it."),
    ),
    Lesson(
        mark("Leave piece 1 on its star, and move piece 2."),
        mark("Pressing its number is quickest."),
        piece=2,
    ),
    Lesson(mark("Yellow has left the star, and is now 4 ahead of you.")),
    Lesson(mark("Land on yellow to capture it: choose 1."), piece=1),
    Lesson(
        mark(
            "Yellow has to start again. Now skip to the end: your last piece is at step 49. "
            "The steps from 51 to 55 are your home column, where no rival comes."
        ),
        scene=Scene("red=56,49 yellow=10,yard turn=red", dice=(4, 2, 5, 3, 3)),
    ),
    Lesson(mark("You are 3 from the goal, and it needs the exact roll.")),
    Lesson(mark("That 5 was too high. Try for a 3.")),
)


def _how_to_ask_by_scan() -> str:
    return tr("Wait until you hear Danger, then press Space.")


class TutorialMode(Mode):
    policy = Policy(
        is_stored=False,
        is_lesson=True,
        has_fixed_level=True,
        undo_refusal=mark("The tutorial has no undo. Type tutorial to start it again."),
        way_out=mark("Leave the tutorial"),
    )

    def __init__(self, services: Services) -> None:
        self._services = services
        self._to_come = iter(LESSONS)
        self._lesson = LESSONS[0]
        assert self._lesson.scene
        super().__init__(services, self._lesson.scene.game())

    def begin(self) -> Announcement:
        return self._next_lesson()

    def roll(self) -> Announcement:
        if self._lesson.asks_danger:
            how = self._services.for_keys(tr("Press Down, then Enter."), _how_to_ask_by_scan())
            raise Refusal(tr("First ask about danger."), how)
        return super().roll()

    def choose(self, move: Move) -> Announcement:
        if move.piece != self._lesson.piece:
            self.guidance = Guidance(self._lesson.piece)
            text = mark("That is legal, but this lesson needs piece {number}.")
            how = self._services.for_keys(
                tr("Press Down until you hear it, then Enter."), how_to_scan()
            )
            advice = [how] if self._services.has_keys else []
            raise Refusal(tr(text, number=self._lesson.piece), *advice)
        return self.tell(self.session.choose(move))

    def after_play(self) -> Announcement:
        """Go on to the next lesson. Asking about danger leads here too, where that is the task."""
        drawing = [] if self._lesson.asks_danger else turns.drawing(self.session)
        return drawing + self._next_lesson()

    def rematch(self) -> Game:
        return Game.at(self._services.remembered_table)

    def _next_lesson(self) -> Announcement:
        lesson = next(self._to_come, None)
        if lesson is None:
            self.guidance = Guidance(recommends_ladder=True)
            how = self._services.for_keys(tr("Down and Enter meets the puppy."), how_to_scan())
            rivals = tr("Five animals wait to play you, and the first is a puppy.")
            return [line(tr("That is the whole game."), rivals, how)]
        # A listener first meets the moves in their own order, and so learns to step on.
        shown = lesson.piece if self._services.settings.view == BOARD else None
        self._lesson, self.guidance = lesson, Guidance(shown, lesson.asks_danger)
        if lesson.scene:
            self.session.saved = lesson.scene.game()
            self.session.history.clear()
        told = line(tr(lesson.teaching), *self._keys_for(lesson))
        if not lesson.piece and not lesson.asks_danger:
            told += self._services.how_to_roll()
        return [told]

    def _keys_for(self, lesson: Lesson) -> list[str]:
        if not self._services.scans:
            return [tr(lesson.keys)] if lesson.keys else []
        if lesson.asks_danger:
            return [_how_to_ask_by_scan()]
        return [how_to_scan()] if lesson.piece else []

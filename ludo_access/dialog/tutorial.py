"""A guided game on the real engine, with set dice. It is never stored."""

from typing import NamedTuple

from ludo_access.dialog.menu import Item
from ludo_access.dialog.modes import Mode
from ludo_access.dialog.session import InHand, Session
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import humans_first
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import NORMAL, Announcement, line, lines
from ludo_access.reading.vocabulary import Refusal
from ludo_access.storage.games import SavedGame


class Lesson(NamedTuple):
    teaching: str
    command: str = "roll"  # What the player does next.
    piece: int | None = None
    scene: tuple[str, tuple[int, ...]] | None = None  # A position, and its dice.


LESSONS = (
    Lesson(
        mark(
            "Welcome to the tutorial. Down and then Enter always does the next step. "
            "You are red, against yellow. "
            "Your pieces wait in the yard, and race round a ring to the goal."
        ),
        scene=("red=yard,yard yellow=27,yard turn=red", (3, 1, 6, 5, 1, 3, 5, 6, 1, 4, 4, 2)),
    ),
    Lesson(mark("Only a 6 enters a piece. The computer took its turn by itself.")),
    Lesson(
        mark(
            "Piece 1 is on your start square, step 0. Steps count up to the goal, at 56. "
            "A 6 also earns another roll."
        )
    ),
    Lesson(
        mark(
            "A rival that lands on your piece sends it back to the yard. "
            "Ask about danger: press Down, then Enter, or type danger."
        ),
        "danger",
    ),
    Lesson(mark("Stars and start squares are safe, and there is a star at step 8.")),
    Lesson(mark("Yellow landed on your square, but on a star nobody is captured.")),
    Lesson(
        mark(
            "Now you have a choice. "
            "Down or Tab steps through the moves, and Enter plays one. Bring out piece 2."
        ),
        "move",
        2,
    ),
    Lesson(mark("Both pieces are out. If you miss something, Enter on an empty line repeats it.")),
    Lesson(
        mark("A piece's number is quicker than Tab. Leave piece 1 on its star: choose 2."),
        "move",
        2,
    ),
    Lesson(mark("Yellow has left the star, and is now 4 ahead of you.")),
    Lesson(mark("Land on yellow to capture it: choose 1."), "move", 1),
    Lesson(
        mark(
            "Yellow has to start again. Now skip to the end: your last piece is at step 49. "
            "The steps from 51 to 55 are your home column, where no rival comes."
        ),
        scene=("red=56,49 yellow=10,yard turn=red", (4, 2, 5, 3, 3)),
    ),
    Lesson(mark("You are 3 from the goal, and it needs the exact roll.")),
    Lesson(mark("That 5 was too high. Try for a 3.")),
)


class Tutorial(Mode):
    is_stored = False
    has_fixed_level = True

    def __init__(self, waiting: InHand | None = None) -> None:
        super().__init__()
        self.waiting = waiting
        self._to_come = iter(LESSONS)
        self._lesson = LESSONS[0]

    def teach(self, session: Session) -> Announcement:
        """The next lesson."""
        if (lesson := next(self._to_come, None)) is None:
            text = mark("That is the whole game. In play, the menu has hints and help.")
            return lines(tr(text))
        self._lesson = lesson
        if lesson.scene:
            notation, dice = lesson.scene
            game = Game(Position.parse(notation), Dice(0, dice), humans_first(2), practice=True)
            session.set_game(SavedGame(game), self)
        how = session.how_to_roll() if lesson.command == "roll" else []
        return [line(tr(lesson.teaching)) + how]

    def verbosity(self, session: Session) -> str:
        return NORMAL

    def autorolls(self, session: Session) -> bool:
        return False

    def offered(self, session: Session, items: list[Item]) -> list[Item]:
        asked = [Item(tr("Danger"), "danger")] * (self._lesson.command == "danger")
        first, *rest = asked + sorted(items, key=lambda i: i.typed != f"move {self._lesson.piece}")
        moves = sum(item.is_move for item in rest)
        return [first, *rest[:moves], Item(tr("Leave the tutorial"), "cancel"), *rest[moves:]]

    def rematch(self, session: Session) -> Game:
        return Game.at(session.settings.table)

    def cancel(self, session: Session) -> Announcement:
        if self.waiting:
            return session.go_back_to(self.waiting)
        return session.begin(self.rematch(session))

    def vet_roll(self) -> None:
        if self._lesson.command == "danger":
            raise Refusal(tr("First ask about danger: press Down, then Enter."))

    def vet_undo(self) -> None:
        raise Refusal(tr("The tutorial has no undo. Type tutorial to start it again."))

    def objection(self, session: Session, move: Move) -> Announcement:
        if move.piece != self._lesson.piece:
            text = mark("That is legal, but this lesson needs piece {number}.")
            raise Refusal(tr(text, number=self._lesson.piece))
        return []

    def after_play(self, session: Session) -> Announcement:
        return []

    def after_command(self, session: Session, name: str, has_played: bool) -> Announcement:
        is_done = name == self._lesson.command and (has_played or name == "danger")
        return self.teach(session) if is_done else []

"""The board view in this process, with scripted clicks and one animation frame at a time."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from prompt_toolkit.output import ColorDepth

from ludo_access.console.board.motion import animation_frames
from ludo_access.console.board.regions import regions_for
from ludo_access.console.board.view import BoardView
from ludo_access.console.terminal import Terminal
from ludo_access.console.text_view import TextView
from tests.console.scripted_keys import ScriptedClock
from tests.support import wording
from tests.support.program import EXAMPLE
from tests.support.talk import Talk

SIZE = (110, 30)
REGIONS = regions_for(*SIZE)
RACE = "red=1 yellow=1 turn=red", (1,) * 60


class Screen:
    """Stands in for the terminal. Its time passes only when a test adds to `now`."""

    size, color_depth, has_blocks = SIZE, ColorDepth.DEPTH_8_BIT, True

    def __init__(self):
        self.now, self.rows = 0.0, []

    def show(self, canvas):
        self.rows = canvas.rows()

    def close(self):
        pass

    @property
    def text(self):
        return "\n".join("".join(text for text, _ in row) for row in self.rows)


@pytest.fixture
def screen(monkeypatch):
    screen, view = Screen(), "ludo_access.console.board.view"
    monkeypatch.setattr(f"{view}.FullScreen", lambda *_: screen)
    monkeypatch.setattr(f"{view}.time", SimpleNamespace(monotonic=lambda: screen.now))
    monkeypatch.setattr(f"{view}.threading", Mock())
    return screen


@pytest.fixture
def played(screen, monkeypatch, capsys):
    """Plays a script of clicks on the board, and returns the game."""

    def play(game, *script, guard="off"):
        talk = Talk(*game, has_keys=True)
        talk("set view board", f"set key-guard {guard}", "yes")
        keyboard = ScriptedClock(*script).keyboard
        monkeypatch.setattr(keyboard, "listening", nullcontext)
        monkeypatch.setattr("ludo_access.console.terminal.Keyboard", lambda: keyboard)
        monkeypatch.setattr("ludo_access.console.display._READING_SECONDS", 0)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        Terminal(talk.conversation, talk.reply, talk.audio, TextView()).play()
        return talk.game

    return play


def click(rect, right=0):
    """The press and the release, as a terminal reports them."""
    at = f"{rect.x + right + 1};{rect.y + 1}"
    return f"\x1b[<0;{at}M\x1b[<0;{at}m"


@pytest.mark.parametrize("drift", [0, 6])
@pytest.mark.parametrize(
    ("guard", "gap", "rolls"), [(1500, 0.7, 1), (1500, 1.6, 2), ("off", 0.1, 1), ("off", 0.7, 2)]
)
def test_a_second_click_on_the_die_counts_as_a_second_key_would(played, guard, gap, rolls, drift):
    game = played(RACE, click(REGIONS.die), gap, click(REGIONS.die, drift), guard=guard)
    assert game.position.steps[0] == (1 + rolls,)


def test_the_guard_lets_a_click_on_a_piece_follow_one_on_the_die(played):
    piece = REGIONS.place(0, 18)
    game = played((EXAMPLE, (3, 1)), click(REGIONS.die), 0.7, click(piece), guard=1500)
    assert game.position.steps[0][0] == 21


def test_a_double_click_does_not_act_on_what_its_first_click_brought_up(played):
    """Piece 2 leaves step 3, which at the next roll is where piece 1 would land."""
    twos = "red=1,3 yellow=yard,yard turn=red", (2,) * 40
    script = ["set motion off\r", 1, "set autoroll on\r", 1, " ", 1, click(REGIONS.place(0, 3))]
    assert played(twos, *script, 0.1, script[-1]).position.steps[0] == (1, 5)


@pytest.mark.parametrize(
    ("dice", "result"), [((1,), wording.YOU_WIN), ((2, 1), wording.WINS(who="yellow"))]
)
def test_no_frame_gives_the_result_away_before_the_last_piece_lands(screen, dice, result):
    talk = Talk("red=55 yellow=55 turn=red", dice)
    before = talk.reply.state
    talk("roll")
    over = talk.reply.state

    def frames(state, told, prompt):
        """The screen in the middle of each frame that comes before the last landing."""
        view = BoardView(lambda: None, talk.reply.view_settings, has_mouse=True)
        view.update(before, [])
        view.update(state, told)
        view.set_prompt(prompt, len(prompt))
        shown = []
        for frame in animation_frames(before, state):
            if frame.landed == len(state.plays):
                break
            screen.now += frame.seconds / 2
            view.redraw()
            shown.append(screen.rows)
            assert not result.is_in(screen.text)
            screen.now += frame.seconds / 2
        view.finish_motion()
        view.redraw()
        return shown

    # The same rolls, in a game that nobody has won, must look exactly alike.
    undecided = frames(over._replace(winners=(), victory=""), talk.reply.written, "")
    decided = frames(over, talk.reply.written, talk.prompt)
    assert len(decided) > 3 and decided == undecided
    assert result.is_in(screen.text) and "Play again" in screen.text

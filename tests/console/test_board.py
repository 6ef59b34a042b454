"""The board view, through a pseudo-terminal and a terminal emulator."""

import re
import signal
from itertools import product

import pytest

from ludo_access import Position
from ludo_access.console.board import palette
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import moments
from ludo_access.console.board.mouse import Button, click_in
from ludo_access.console.board.regions import regions_for
from ludo_access.engine.board import TABLES
from ludo_access.narration.picture.geometry import cell_at
from ludo_access.storage.database import data_file
from ludo_access.storage.watching import Watcher
from tests.support.board import ENTERS, LEAVES, Board
from tests.support.program import EXAMPLE, eventually, posix_only, said
from tests.support.talk import Talk
from tests.support.terminal import DOWN, PAGE_DOWN

soak = pytest.mark.soak
VIEW = ("--view", "board")
CHOICE = (*VIEW, "--position", EXAMPLE, "--dice", "4,1")
NEARLY_OVER = "red=51,53 yellow=1,yard turn=red rules=easy-finish"
GAMES = {
    (40, 20): ["--seats=me,easy,classic", "--rules=play-on,head-start,easy-finish", "--pieces=2"],
    (80, 24): ["--rules=teams,head-start,easy-finish,blockades", "--pieces=2"],
    (160, 48): ["--players=2", "--rules=head-start,easy-finish,enter-on-one", "--pieces=3"],
}


def play_out(board, act):
    """Act on each stored game until it ends, and see every piece on its square in between."""
    watcher = Watcher(data_file())
    game = eventually(watcher.latest)
    while True:
        board.stands_at(game.position)
        if game.is_over:
            return game
        act(game)
        before = game
        game = eventually(lambda: watcher.latest() != before and watcher.latest())  # noqa: B023


@posix_only
@pytest.mark.parametrize(
    "size", [pytest.param((40, 20), marks=soak), (80, 24), pytest.param((160, 48), marks=soak)]
)
def test_every_piece_stands_on_its_square_at_every_turn(size):
    said(typed=["set motion off", "set autoroll on"], env={"LANGUAGE": "en"})
    with Board(*VIEW, *GAMES[size], "--seed=3", size=size) as board:
        board.until(re.escape(ENTERS))

        def act(game):
            board.tap(str(game.pending_moves[-1].piece) if game.pending else " ")

        assert eventually(lambda: Watcher(data_file()).latest().dice.seed == 3)
        assert len(play_out(board, act).plays) > 40


@posix_only
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(["--quick"], marks=soak, id="whole"),
        pytest.param(["--position", NEARLY_OVER, "--dice=2,6,6"], id="its end"),
    ],
)
def test_a_game_and_the_next_by_clicks_alone(game):
    regions = regions_for(110, 30)
    with Board(*VIEW, *game, "--seed=3") as board:

        def act(game):
            if game.pending:
                move = game.pending_moves[-1]
                board.click(*regions.square(cell_at(TABLES[2][0], move.origin, move.piece))[:2])
            else:
                board.click(regions.seats.x + regions.seats.width - 3, regions.seats.y + 1)

        assert any(len(play.options) > 1 for play in play_out(board, act).plays)
        board.click_on("Game over")
        board.click_on("Play again")
        board.shows("Yellow starts")


@posix_only
def test_a_choice_shows_who_can_move_and_the_selected_path_and_victim():
    with Board(*VIEW, "--position", "red=18,3 yellow=48,40 turn=red", "--dice", "4") as board:
        board.shows("Roll:")
        board.tap(" ")
        board.shows("[R2]"), board.shows("(2)"), board.shows(">R1!"), board.shows("Y1!")
        board.tap(DOWN)
        board.shows("Y1x")
        assert re.search(r">R1! o   o   o  Y1x", board.text) and "(2)" not in board.text


@posix_only
@pytest.mark.parametrize(("rules", "has_sign"), [("", False), (" rules=blockades", True)])
def test_a_stack_has_the_sign_of_a_blockade_only_under_that_rule(rules, has_sign):
    position = f"red=10,10 yellow=yard,yard turn=red{rules}"
    with Board(*VIEW, "--position", position, size=(160, 48)) as board:
        board.stands_at(Position.parse(position))
        assert ("R1=" in board.text) == ("R2=" in board.text) == has_sign


@posix_only
def test_a_key_finishes_the_motion_and_is_not_lost():
    start = "red=1,yard green=1,yard yellow=1,yard blue=1,yard turn=red"
    with Board(*VIEW, "--position", start, "--dice", "5,5,5,5,4,4,4,4") as board:
        board.shows("Roll:")
        board.tap(" ")
        board.shows("Blue moves 5")
        first = Position.parse(start.replace("=1,", "=6,"))
        assert "B1" in board.misplaced(first) and Watcher(data_file()).latest().position == first
        board.tap("p")
        board.shows("Roll: p")
        assert board.misplaced(first) == []


@posix_only
@pytest.mark.parametrize(
    "way",
    ["\x03", pytest.param("quit\r", marks=soak), "SIGTERM", pytest.param("SIGHUP", marks=soak)],
)
def test_every_exit_restores_the_terminal(way):
    with Board(*CHOICE) as board:
        board.shows("Roll:")
        board.process.send_signal(getattr(signal, way)) if "SIG" in way else board.send(way)
        board.ends()
        last = board.written.rpartition(ENTERS)[2]
        switched_on = set(re.findall(r"\x1b\[\?(10\d\d)h", board.written))
        assert {"1000", "1006", "1049"} <= switched_on
        assert all(f"\x1b[?{mode}l" in last for mode in switched_on)
        assert last.rfind("\x1b[?25h") > last.rfind("\x1b[?25l")
        assert last.rfind("\x1b[?7h") > last.rfind("\x1b[?7l")


@posix_only
def test_it_follows_a_resize_and_plays_on_when_too_small():
    with Board(*CHOICE, size=(80, 24)) as board:
        board.stands_at(Position.parse(EXAMPLE))
        board.resize(size=(39, 12))
        board.shows("The board needs 40 by 20.")
        board.tap(" ")
        board.shows("captures yellow")
        board.resize(size=(120, 45))
        board.stands_at(Watcher(data_file()).latest().position)


@posix_only
def test_a_long_answer_is_read_from_its_start_and_scrolls():
    with Board(*CHOICE, size=(40, 20)) as board:
        board.shows("Roll:")
        board.send("rules\r")
        board.shows("Be first to bring")
        assert "you must" not in board.text
        for _ in range(4):
            board.click(0, 17, button=65)
        board.shows("you must")
        board.send("help keys\r")
        board.shows("On an empty line")
        board.tap(PAGE_DOWN)
        assert eventually(lambda: "On an empty line" not in board.text)


@posix_only
@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "xterm-16color"}, {}])
def test_the_grid_holds_with_few_colors_and_wide_names(env):
    names = ("--names", "はなこ,José", "--lang", "ja")
    with Board(*CHOICE, *names, size=(80, 24), env=env) as board:
        board.stands_at(Position.parse(EXAMPLE))
        board.shows("はなこ")
        colors = set(";".join(re.findall(r"\x1b\[([\d;]+)m", board.output)).split(";"))
        assert ("48" in colors) == (not env) and (colors <= set("0147")) == ("NO_COLOR" in env)
        x, y, width, height = regions_for(80, 24).board
        grid = "".join("".join(row[x : x + width]) for row in board.rows[y : y + height])
        assert grid.replace("はなこ", "").isascii()


@posix_only
def test_watch_waits_follows_and_changes_nothing(home):
    with Board("watch", size=(80, 24)) as board:
        board.shows("No game yet")
        assert not home.exists()
        (talk := Talk(dice=(3, 2)))("roll", "2")
        board.stands_at(talk.game.position)
        talk("new 4 1")
        stored = data_file().read_bytes()
        board.stands_at(talk.game.position)
        board.send("q")
        assert board.ends() == 0 and board.written.rfind(LEAVES) > 0
        assert data_file().read_bytes() == stored and len(list(home.iterdir())) == 1


def test_several_people_are_offered_the_board_once():
    talk = Talk(has_keys=True)
    assert ["F3" in talk(line) for line in ("new 2 1", "new 2 2", "new 2 2")] == [
        False,
        True,
        False,
    ]


def test_a_round_takes_about_a_second_and_ends_where_the_game_is():
    talk = Talk("red=1 green=1 yellow=1 blue=1 turn=red", dice=(3, 5, 4, 2))
    before = talk.reply.state
    talk("roll")
    found = moments(before, talk.reply.state)
    assert sum(each.seconds for each in found) == pytest.approx(1)
    assert [each.steps[1][0] for each in found if each.seat == 1] == [1, 2, 3, 4, 5, 6]
    assert found[-1].steps == talk.game.position.steps and moments(talk.reply.state, before) == []


def test_a_captured_piece_is_seen_to_go_home():
    talk = Talk(dice=(4, 1))
    before = talk.reply.state
    talk("roll")
    found = moments(before, talk.reply.state)
    way = [each.steps[1][0] for each in found]
    assert any(each.burst for each in found) and way == sorted(way, reverse=True)
    assert len(set(way)) > 8 and found[-1].steps == talk.game.position.steps


def test_the_windows_console_reports_clicks_its_own_way():
    assert click_in("LEFT;MOUSE_DOWN;3;4") == (Button.LEFT, 3, 4) == click_in("\x1b[<0;4;5M")
    assert click_in("LEFT;MOUSE_UP;3;4") is click_in("\x1b[<35;4;5M") is None


XTERM = {
    "ansiblack": "#000000", "ansiwhite": "#ffffff", "ansibrightred": "#ff0000",
    "ansibrightgreen": "#00ff00", "ansibrightyellow": "#ffff00", "ansibrightcyan": "#00ffff",
    "ansibrightmagenta": "#ff00ff",
}  # fmt: skip


def luminance(style, side):
    color = re.findall(rf"{side}:(\S+)", style)[-1]
    parts = [int(XTERM.get(color, color)[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    return (max(one, other) + 0.05) / (min(one, other) + 0.05)


@pytest.mark.parametrize("name", ["RICH", "HIGH_CONTRAST", "SIXTEEN"])
def test_labels_and_pieces_have_their_contrast_on_every_square(name):
    p = getattr(palette, name)
    marks = [f"{on} {ink}" for on in (*p.squares, p.backdrop) for ink in (*p.inks, p.star, "")]
    labels = [*p.pieces, *p.walls, *p.floors, p.path, p.chosen, p.victim, p.die, *marks]
    for style in [*labels, f"{p.backdrop} {p.faint}"]:
        assert contrast(luminance(style, "fg"), luminance(style, "bg")) >= 4.5, style
    for color in range(4):
        pieces = p.pieces[color], p.bases[color], p.chosen, p.victim
        for piece, square in product(pieces, (*p.squares, p.floors[color])):
            assert contrast(luminance(piece, "bg"), luminance(square, "bg")) >= 3, (piece, square)


def test_an_accent_joins_the_wide_letter_before_it():
    canvas = Canvas(6, 1, "")
    canvas.write(Rect(0, 0, 6, 1), "aか\u3099b", "")
    assert [text for text, _ in canvas.rows[0]] == ["a", "か\u3099", "", "b", " ", " "]


def test_a_label_stands_in_the_middle_of_its_square():
    canvas = Canvas(6, 3, "")
    canvas.center(Rect(0, 0, 6, 3), "R1", "")
    assert ["".join(text for text, _ in row) for row in canvas.rows] == [
        "      ",
        "  R1  ",
        "      ",
    ]


@posix_only
def test_the_roll_that_waits_is_among_the_recent_ones():
    with Board(*VIEW, "--position", EXAMPLE, "--dice", "3") as board:
        board.shows("Roll:")
        board.tap(" ")
        board.shows("Which piece")
        board.shows("0/4 3")

"""The board view, through a pseudo-terminal and a terminal emulator."""

import re
import signal
from itertools import product

import pyte
import pytest

from ludo_access import Position
from ludo_access.console.board import palette
from ludo_access.console.board.art import FACES, Mood
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.faces import LARGE, SMALL, mood_of, paint_face
from ludo_access.console.board.motion import animation_frames
from ludo_access.console.board.mouse import Button, click_in
from ludo_access.console.board.regions import regions_for
from ludo_access.engine.board import TABLES
from ludo_access.storage.paths import data_file
from ludo_access.storage.watching import Watcher
from tests.support import wording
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
    said(typed=["set motion off"], env={"LANGUAGE": "en"})
    with Board(*VIEW, *game, "--seed=3") as board:
        board.shows("Click to roll")

        def act(game):
            if game.pending:
                move = game.pending_moves[-1]
                board.click(*regions.place(TABLES[2][0], move.origin, move.piece)[:2])
            else:
                board.click(regions.die.x + 3, regions.die.y + 1)

        assert any(len(play.options) > 1 for play in play_out(board, act).plays)
        board.click_on("Play again")
        board.tells(wording.STARTS(color="yellow"))


@posix_only
def test_a_choice_shows_who_can_move_and_the_selected_path_and_victim():
    with Board(*VIEW, "--position", "red=18,3 yellow=48,40 turn=red", "--dice", "4") as board:
        board.shows("Roll:")
        board.tap(" ")
        for mark in "►R2", "→2", "►R1!", "xY1x", "Click a piece":
            board.shows(mark)
        board.tap(DOWN)
        assert eventually(lambda: re.search(r"►R1! o   o   o  xY1x", board.text)), board.text
        assert "→2" not in board.text


@posix_only
def test_the_buttons_give_a_hint_help_and_a_move():
    with Board(*VIEW, "--position", "red=18,3 yellow=48,40 turn=red", "--dice", "4,1") as board:
        board.click_on("Click to roll")
        board.click_on(" Hint ")
        board.tells(wording.CHANCES_COMPARED)
        board.click_on(" Help ")
        board.tells(wording.HELP_ON_MARKS)
        board.click_on(wording.OPTION_REACHES(piece="Piece 2", to=7).text.rstrip("."))
        board.shows("Click to roll")
        assert eventually(Watcher(data_file()).latest).position.steps[0] == (18, 7)


@posix_only
@pytest.mark.parametrize(("size", "shown"), [((80, 24), "ry5"), ((120, 30), "ry 5")])
def test_a_crowd_shows_its_colors_and_its_count(size, shown):
    with Board(*VIEW, "--position", "red=8,8,8 yellow=34,34,1 turn=red", size=size) as board:
        square = regions_for(*size).place(0, 8)
        assert eventually(lambda: " ".join(board.within(square).split()) == shown), board.text


@posix_only
def test_the_die_agrees_with_the_line_being_shown():
    start = "red=1,yard green=1,yard yellow=1,yard blue=1,yard turn=red"
    last = wording.MOVES(who="Blue", rolls=2)
    dice = {
        wording.YOU_ROLL(roll=5).text: (5, "d70000"),
        wording.MOVES(who="Green", rolls=1).text: (1, "008700"),
        wording.MOVES(who="Yellow", rolls=3).text: (3, "ffd700"),
        last.text: (2, "005fff"),
    }
    with Board(*VIEW, "--position", start, "--dice", "5,1,3,2", size=(120, 30)) as board:
        board.shows("Click to roll")
        seen = len(board.output)
        board.tap(" ")
        board.tells(last)
        board.shows("Click to roll")
        # Each frame ends by showing the cursor, so the record can be gone through frame by frame.
        before, frames = board.output[:seen], board.output[seen:].split("\x1b[?25h")
    board.emulator.reset()
    stream, agreed = pyte.Stream(board.emulator), []
    stream.feed(before)
    for frame in frames:
        stream.feed(frame)
        rows = board.emulator.buffer
        bold = "".join(cell.data for y in range(10, 27) for cell in rows[y].values() if cell.bold)
        for line, die in dice.items():
            if line.replace(" ", "") in bold.replace(" ", ""):
                assert board.die() == die
                agreed.append(line)
    assert len(set(agreed)) >= 2  # A busy machine may skip a frame.


@posix_only
def test_control_l_draws_everything_again():
    with Board(*CHOICE) as board:
        board.stands_at(Position.parse(EXAMPLE))
        board.shows("Roll:")
        board.emulator.erase_in_display(2)
        assert board.misplaced(Position.parse(EXAMPLE))
        board.tap("\x0c")
        board.stands_at(Position.parse(EXAMPLE))


@posix_only
def test_a_terminal_that_says_its_blocks_are_wide_gets_none():
    with Board(*CHOICE) as board:
        board.shows("▀")
        assert "▀\x1b[6n" in board.written
        board.send("\x1b[5;3R")
        assert eventually(lambda: board.text.isascii()), board.text
        board.stands_at(Position.parse(EXAMPLE))


@posix_only
@pytest.mark.parametrize(("dice", "is_won"), [("1", True), ("2,1", False)])
def test_a_win_does_not_look_like_a_loss(dice, is_won):
    with Board(*VIEW, "--position", "red=55 yellow=55 turn=red", "--dice", dice) as board:
        board.click_on("Click to roll")
        board.shows("Play again")
        assert (f"* * *  {wording.YOU_WIN.text}" in board.text) == is_won


@posix_only
def test_a_question_is_answered_by_a_click():
    with Board(*VIEW, "--players", "2", "--seed", "1") as board:
        board.shows("Click to roll")
        board.send("stats reset\r")
        board.shows("Clear stats, yes or no:")
        assert "Click to roll" not in board.text
        board.click_on(" No ")
        board.tells(wording.STATS_KEPT)


def test_the_last_column_is_left_empty():
    for size in product(range(40, 220, 7), range(20, 70, 5)):
        assert all(rect.x + rect.width < size[0] for rect in regions_for(*size)), size


def test_a_larger_window_gets_a_larger_die():
    sizes = (80, 24), (120, 30), (160, 48), (240, 64)
    assert [regions_for(*size).die.width for size in sizes] == [9, 18, 27, 36]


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
        board.shows("R: 5")
        first = Position.parse(start.replace("=1,", "=6,"))
        assert "B1" in board.misplaced(first) and not board.has_told(wording.MOVES(who="blue"))
        assert Watcher(data_file()).latest().position == first
        board.tap("p")
        board.shows("Roll: p")
        assert board.misplaced(first) == [] and board.has_told(wording.MOVES(who="blue", rolls=5))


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
        board.tells(wording.BOARD_NEEDS_ROOM(columns=40, rows=20))
        board.tap(" ")
        board.tells(wording.CAPTURES_AT)
        board.resize(size=(120, 45))
        board.stands_at(Watcher(data_file()).latest().position)


@posix_only
def test_a_long_answer_is_read_from_its_start_and_scrolls():
    with Board(*CHOICE, size=(40, 20)) as board:
        board.shows("Roll:")
        board.send("rules\r")
        board.tells(wording.AIM_OF_GAME)
        assert not board.has_told(wording.MUST_MOVE)
        for _ in range(8):
            board.click(0, 17, button=65)
        board.tells(wording.MUST_MOVE)
        board.send("help keys\r")
        board.tells(wording.HELP_ON_KEYS)
        board.tap(PAGE_DOWN)
        assert eventually(lambda: not board.has_told(wording.HELP_ON_KEYS))


@posix_only
@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "xterm-16color"}, {}])
def test_the_grid_holds_with_few_colors_and_wide_names(env):
    names = ("--names", "はなこ,José", "--lang", "ja")
    with Board(*CHOICE, *names, size=(120, 30), env=env) as board:
        board.stands_at(Position.parse(EXAMPLE))
        board.shows("はなこ")
        colors = set(";".join(re.findall(r"\x1b\[([\d;]+)m", board.output)).split(";"))
        assert ("48" in colors) == (not env) and (colors <= set("0147")) == ("NO_COLOR" in env)
        x, y, width, height = regions_for(120, 30).board
        grid = "".join("".join(row[x : x + width]) for row in board.rows[y : y + height])
        assert grid.replace("はなこ", "").isascii()


@posix_only
def test_watch_waits_follows_and_changes_nothing(home):
    with Board("watch", size=(80, 24)) as board:
        board.tells(wording.NO_GAME_TO_WATCH)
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


def test_each_face_is_held_long_enough_to_read_and_a_round_ends_where_the_game_is():
    talk = Talk("red=1 green=1 yellow=1 blue=1 turn=red", dice=(3, 5, 4, 2))
    before = talk.reply.state
    talk("roll")
    found = animation_frames(before, talk.reply.state)
    for seat, roll in enumerate((3, 5, 4, 2)):
        held = [each for each in found if each.seat == seat and not each.is_tumbling]
        assert {each.roll for each in held} == {roll} and sum(e.seconds for e in held) > 0.7
    assert sorted({each.steps[1][0] for each in found}) == [1, 2, 3, 4, 5, 6]
    assert (
        found[-1].steps == talk.game.position.steps
        and animation_frames(talk.reply.state, before) == []
    )


def test_a_captured_piece_is_seen_to_go_home():
    talk = Talk(dice=(4, 1))
    before = talk.reply.state
    talk("roll")
    found = animation_frames(before, talk.reply.state)
    way = [each.steps[1][0] for each in found]
    assert any(each.burst for each in found) and way == sorted(way, reverse=True)
    assert len(set(way)) > 8 and found[-1].steps == talk.game.position.steps


def test_the_windows_console_reports_clicks_its_own_way():
    assert click_in("LEFT;MOUSE_DOWN;3;4") == (Button.LEFT, 3, 4) == click_in("\x1b[<0;4;5M")
    assert click_in("LEFT;MOUSE_UP;3;4") is click_in("\x1b[<35;4;5M") is None


def luminance(color):
    parts = [each / 255 for each in bytes.fromhex(color[1:])]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(*colors):
    darker, lighter = sorted(map(luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["RICH", "HIGH_CONTRAST", "SIXTEEN"])
def test_labels_and_pieces_have_their_contrast_on_every_square(name):
    p = getattr(palette, name)
    tints = [tint for side in p.sides for tint in side.tints]
    grounds = [*p.squares, p.paper, p.safe, p.offer, p.victim, *tints]
    labels = [(p.text, p.button), (p.faint, p.backdrop), *((p.marks, each) for each in grounds)]
    for side in p.sides:
        labels += (side.on_main, side.main), (side.on_edge, side.edge), (side.ink, p.backdrop)
        assert min(contrast(side.edge, ground) for ground in grounds) >= 3, side
    assert min(contrast(*pair) for pair in labels) >= 4.5
    assert p.has_outlines or contrast(*p.squares) > 1.9


@pytest.mark.parametrize("kind", FACES)
@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_every_face_has_four_moods(kind, size):
    drawn = []
    for mood in Mood:
        paint_face(canvas := Canvas(20, 9), Rect(1, 1, *size), kind, mood)
        assert canvas.pixels not in drawn
        drawn.append(canvas.pixels)


def test_a_capture_makes_one_face_gloat_and_the_other_wince():
    (talk := Talk(dice=(4, 1)))("roll")
    moods = [mood_of(seat, talk.game.plays, ()) for seat in (0, 1)]
    assert moods == [Mood.GLOATS, Mood.WINCES]


def test_an_accent_joins_the_wide_letter_before_it():
    canvas = Canvas(6, 1)
    canvas.write(Rect(0, 0, 6, 1), "aか\u3099b", "#ffffff")
    assert [text for text, _ in canvas.rows()[0]] == ["a", "か\u3099", "", "b", " ", " "]


def test_a_label_stands_in_the_middle_of_its_square():
    canvas = Canvas(6, 3)
    canvas.center(Rect(0, 0, 6, 3), "R1", "#ffffff")
    assert ["".join(text for text, _ in row) for row in canvas.rows()] == [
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


@posix_only
def test_the_bars_give_way_to_a_long_name():
    name = "幸子おばあちゃん"
    with Board(*VIEW, "--players=2", "--names", name, size=(120, 30)) as board:
        assert eventually(lambda: board.text.replace(" ", "").count(f"R{name}") == 1), board.text

"""Keys held, doubled and dictated, at the timings of real keyboards and on a scripted clock."""

import pytest
from prompt_toolkit.input import DummyInput

from ludo_access.console.key_filter import KeyEffect, KeyFilter
from ludo_access.console.keyboard import CURSOR_POSITION, GONE, MOUSE
from ludo_access.console.terminal import Terminal
from ludo_access.console.text_view import TextView
from tests.console.scripted_keys import REPEAT_RATES, ScriptedClock, held, struck
from tests.support import wording
from tests.support.program import EXAMPLE
from tests.support.talk import Talk
from tests.support.terminal import DOWN, UP

RACE = "red=1 yellow=1 turn=red", (1,) * 60
CHOICE = EXAMPLE, (3, 2, 1, 1)


def effect_of(name):
    if name in ("down", "up", "c-c"):
        return KeyEffect.STEPS
    return KeyEffect.TYPES if name.isalpha() else KeyEffect.ACTS


def until_gone(key_filter):
    while (meant := key_filter.next_key())[0].name != GONE:
        yield meant


def keys_from(*script, guard=0):
    """The names and data of the keys that counted."""
    key_filter = KeyFilter(ScriptedClock(*script).keyboard, effect_of, lambda: guard)
    return [(key.name, key.data) for key, _ in until_gone(key_filter)]


def names_from(*script, guard=0):
    return [name for name, _ in keys_from(*script, guard=guard)]


@pytest.fixture
def written(capsys, monkeypatch):
    """Plays a script in a game, and returns what its keys write."""
    # On Windows the real input needs a console, which a test run may lack.
    monkeypatch.setattr("ludo_access.console.keyboard.create_input", DummyInput)

    def play(game, *script):
        talk = Talk(*game, has_keys=True)
        terminal = Terminal(talk.conversation, talk.reply, talk.audio, TextView())
        key_filter = KeyFilter(ScriptedClock(*script).keyboard, terminal.effect_of)
        for meant in until_gone(key_filter):
            terminal.press(*meant)
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize("system", REPEAT_RATES)
def test_a_held_space_rolls_once(written, system):
    assert wording.YOU_ROLL.count_in(written(RACE, *struck(" ", held(system)))) == 1


@pytest.mark.parametrize(
    ("gaps", "rolls"), [([0.25] * 5, 6), ([0.06], 1), ([0] * 30, 1), ([0.06, 0.6, 0.06], 2)]
)
def test_deliberate_taps_all_count_and_a_doubled_one_counts_once(written, gaps, rolls):
    assert wording.YOU_ROLL.count_in(written(RACE, *struck(" ", gaps))) == rolls


@pytest.mark.parametrize("system", REPEAT_RATES)
def test_a_held_down_key_steps_for_its_press_and_its_first_repeat_only(written, system):
    assert written(RACE, *struck(DOWN, held(system))).count(": ") == 2


@pytest.mark.parametrize(
    ("gaps", "steps"),
    [([0.06], 1), ([0.15] * 3, 4), ([0.3, 0.05, 0.15, 0.15], 4), ([0.3] + [0.015] * 40, 2)],
)
def test_brisk_steps_count_but_no_doubled_or_repeated_one(written, gaps, steps):
    assert written(RACE, *struck(DOWN, gaps)).count(": ") == steps


@pytest.mark.parametrize(("key", "longest_wait"), [(DOWN, 0), ("\t", 0), (" ", 0.12)])
def test_a_second_press_waits_only_if_it_acts(key, longest_wait):
    clock = ScriptedClock(key, 0.3, key)
    key_filter = KeyFilter(
        clock.keyboard, lambda name: KeyEffect.ACTS if name == " " else KeyEffect.STEPS
    )
    key_filter.next_key()
    second, _ = key_filter.next_key()
    assert clock.now() - second.at == pytest.approx(longest_wait)


@pytest.mark.parametrize(("gap", "is_answered"), [(0.05, False), (0.4, True)])
def test_an_extra_digit_is_not_left_on_the_line(written, gap, is_answered):
    told = written(CHOICE, " ", 1, "2", gap, "2", 0.4, " ")
    assert wording.NOTHING_TO_CHOOSE.is_in(told) == is_answered
    assert wording.YOU_ROLL(roll=1).is_in(told)


def test_a_held_digit_does_not_play_the_next_choice(written):
    twos = "red=1,2 yellow=yard,yard turn=red", (2,) * 40
    script = ["set autoroll on\r", 1, " ", 1, *struck("2", held("Windows")), 1, "position\r"]
    assert "red=1,4 " in written(twos, *script)


@pytest.mark.parametrize(("burst", "rolls"), [(" Score.", 0), (" Roll.", 1), ("  roll", 1)])
@pytest.mark.parametrize("gap", [0, 0.002])
def test_a_space_that_opens_dictated_text_does_not_roll(written, burst, rolls, gap):
    script = [step for character in burst for step in (character, gap)]
    told = written(RACE, *script, 0.2, "\r")
    assert wording.YOU_ROLL.count_in(told) == rolls and not wording.NOT_A_COMMAND.is_in(told)


def test_a_dictated_digit_moves_once(written):
    told = written(CHOICE, " ", 1, "2.\r", 1, " ")
    assert wording.REACHES_GOAL(goals="1 out of 4").count_in(told) == 1
    assert wording.YOU_ROLL(roll=1).is_in(told)


@pytest.mark.parametrize(("key", "name"), [(" ", " "), (DOWN, "down")])
def test_the_guard_runs_from_the_press_that_counted(key, name):
    taps = struck(key, [0.35, 0.35, 0.5])
    assert names_from(*taps) == [name] * 4
    assert names_from(*taps, guard=1) == [name] * 2


def test_the_guard_is_for_each_key_by_itself():
    assert names_from(DOWN, 0.2, " ", 0.2, DOWN, guard=5) == ["down", " "]


def test_the_guard_spares_text_its_enter_and_control_c():
    names = names_from("roll\r", 0.3, "roll\r", 0.3, "\r", "\x03", 0.05, "\x03", guard=5)
    assert names == [*"roll", "c-m", *"roll", "c-m", "c-c", "c-c"]


def test_each_report_that_does_not_act_is_one_key_with_its_data_and_never_a_repeat():
    reports = [(MOUSE, "\x1b[<0;120;7M")] * 2 + [(MOUSE, "\x1b[<0;120;7m")]
    reports += [(CURSOR_POSITION, "\x1b[1;2R")] * 2
    together = "".join(data for _, data in reports)
    assert keys_from(together, 0.05, together, guard=5) == reports * 2


def test_the_guard_drops_a_neighboring_key_that_comes_on_top_of_another():
    assert names_from(DOWN, 0.08, UP, 0.5, UP, guard=0.25) == ["down", "up"]


def test_alt_space_does_nothing():
    assert names_from("\x1b ", 0.5, DOWN) == ["down"]

"""Commands that change settings, and those about voices and sounds."""

import re
from collections.abc import Iterable, Sequence

from ludo_access.dialog import controls, diagnostics
from ludo_access.dialog.commands.registry import Alias, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.controls import CONTROLS
from ludo_access.dialog.controls.voices import voice_is_off, voice_list
from ludo_access.dialog.responses import Delivery, MenuItem, PromptEffect, Response, ResponseLike
from ludo_access.engine.board import COLORS
from ludo_access.language import mark, noun, tr
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines
from ludo_access.narration.characters import CHARACTERS
from ludo_access.narration.picture.board_state import way_back_to_text
from ludo_access.narration.play.sounds import taps
from ludo_access.playing.telling import turns
from ludo_access.reading.arguments import (
    Arguments,
    ArgumentSpec,
    Numbers,
    Word,
    WordKind,
    is_as_listed,
)
from ludo_access.reading.parser import Cost
from ludo_access.reading.vocabulary import chosen_message, find, find_exact, folded
from ludo_access.settings.setting_types import SettingGroup
from ludo_access.settings.values import BOARD, SETTINGS, TEXT

CUE_NAMES = {
    Cue.YOUR_TURN: mark("Your turn."),
    Cue.DIE: mark("The die."),
    Cue.NO_MOVE: mark("The computer has no move."),
    Cue.ENTER: mark("A piece enters."),
    Cue.SAFE: mark("Safe."),
    Cue.DANGER: mark("Danger."),
    Cue.CAPTURE_MADE: mark("Capture made."),
    Cue.CAPTURE_SUFFERED: mark("Capture suffered."),
    Cue.GOAL: mark("Goal."),
    Cue.RIVAL_GOAL: mark("A rival's goal."),
    Cue.WIN: mark("A win."),
    Cue.LOSS: mark("A loss."),
    Cue.ERROR: mark("An error."),
    Cue.CHAT: mark("A friend speaks."),
}


def setting_items(group: SettingGroup, context: Context) -> list[MenuItem]:
    items = (each.item(context) for each in CONTROLS.values() if each.setting.group == group)
    return [item for item in items if item]


def rate_and_volume(context: Context) -> Announcement:
    return [line(controls.RATE.told(context), controls.VOLUME.told(context))]


def switch_view(context: Context) -> ResponseLike:
    """Switch the view for this run only: the next to start the game may be unable to see it."""
    context.settings.for_this_run(view=TEXT if context.settings.view == BOARD else BOARD)
    if context.settings.view == BOARD:
        return lines(way_back_to_text()) + turns.choice(context.session)
    return lines(controls.VIEW.told(context)) + turns.choice(context.session)


def switch_speech(context: Context) -> ResponseLike:
    return controls.SPEECH.toggle(context)


def _settings_and_values() -> list[str]:
    return [*SETTINGS, *(word for each in SETTINGS.values() for word in each.value_words())]


def _is_a_setting_and_its_value(words: Sequence[Word]) -> bool:
    named = [message for word in words if (message := find_exact(word, SETTINGS))]
    if len(named) != 1 or not all(map(is_as_listed, words)):
        return False
    own = (*named, *SETTINGS[named[0]].value_words())
    return all(word.kind != WordKind.KNOWN or find_exact(word, own) for word in words)


def _setting_then_value(words: list[str]) -> Iterable[str]:
    if not words:
        return SETTINGS
    message = find(words[0], SETTINGS)
    return SETTINGS[message].value_words() if message and len(words) == 1 else ()


@command(
    mark("typed: set settings"),
    mark(
        "set lists the settings. set verbosity brief, for example, changes one and remembers it. "
        "set tutor, with no value, explains that one."
    ),
    cost=Cost.PLAY,
    accepts=ArgumentSpec(most=12, known_words=_settings_and_values, numbers=Numbers.ANY),
    is_implied_by=_is_a_setting_and_its_value,
    completes=_setting_then_value,
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def set_setting(context: Context, arguments: Arguments) -> ResponseLike:
    if not arguments.words:
        return lines(*(control.told(context) for control in CONTROLS.values()))
    name, *value = sorted(arguments.words, key=lambda word: not find_exact(word, SETTINGS))
    control = CONTROLS[chosen_message(name, SETTINGS)]
    if not value:
        return control.explain(context)
    address = re.search(r"[a-z]+://\S*", folded(arguments.line))  # Parsing would take it apart.
    return control.change(
        control.read(address[0] if address else " ".join(value), context), context
    )


@command(
    mark("typed: slower"),
    mark("slower slows down the voice."),
    cost=Cost.SLIGHT,
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def slower(context: Context, _arguments: Arguments) -> ResponseLike:
    return controls.RATE.step(context, up=False)


@command(
    mark("typed: faster"),
    mark("faster speeds up the voice."),
    cost=Cost.SLIGHT,
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def faster(context: Context, _arguments: Arguments) -> ResponseLike:
    return controls.RATE.step(context, up=True)


def _nothing_is_heard(context: Context, _arguments: Arguments) -> Announcement:
    if not context.settings.speech:
        return [voice_is_off()]
    advice = tr("Check for faults is in the menu, under Voice and sounds. Or type doctor.")
    return [line(controls.VOLUME.told(context), advice)]


@command(
    mark("typed: louder"),
    mark("louder turns up speech and sounds."),
    cost=Cost.SLIGHT,
    aliases=[Alias("nothing is heard", run=_nothing_is_heard, cost=Cost.FREE)],
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def louder(context: Context, _arguments: Arguments) -> ResponseLike:
    return controls.VOLUME.step(context, up=True)


def _hush(context: Context, _arguments: Arguments) -> ResponseLike:
    """Switch speech off, after asking, since the voice may be all that the player has."""
    if context.settings.speech:
        return controls.SPEECH.ask_to_switch_off()
    advice = tr("For fewer words, type set verbosity brief.")
    return [line(tr("The game's own voice is off."), advice)]


@command(
    mark("typed: quieter softer"),
    mark("quieter turns down speech and sounds."),
    cost=Cost.SLIGHT,
    aliases=[Alias("be quiet", run=_hush, cost=Cost.PLAY)],
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def quieter(context: Context, _arguments: Arguments) -> ResponseLike:
    return controls.VOLUME.step(context, up=False)


@command(
    mark("typed: voices"),
    mark("voices lists the voices. set voice 2 chooses the second."),
    cost=Cost.PLAY,
)
def list_voices(context: Context, _arguments: Arguments) -> Announcement:
    return voice_list(context.audio.voices(context.settings.audio_settings))


@command(
    mark("typed: sounds"),
    mark("sounds plays each sound cue with its name. set sounds on uses them in play."),
    cost=Cost.PLAY,
)
def sounds(context: Context, _arguments: Arguments) -> Response:
    context.audio.start()
    told = [[Sentence(tr(name), cue)] for cue, name in CUE_NAMES.items()]
    for color in COLORS:
        text = tr("Four steps: {color}.", color=noun(color))
        told.append([Sentence(text, Cue.STEP, strokes=taps(color, 0, 4))])
    for level, character in CHARACTERS.items():
        told.append([Sentence(tr("A call: {who}.", who=noun(character.name)), Cue(level))])
    return Response(told, delivery=Delivery.SHOWCASE)


@command(
    mark("typed: doctor"),
    mark("doctor checks the voices and the sound, and tells any fault."),
    cost=Cost.PLAY,
)
def run_doctor(context: Context, _arguments: Arguments) -> Response:
    return diagnostics.examine(context.services, context.audio)

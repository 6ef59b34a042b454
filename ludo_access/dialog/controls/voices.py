"""The controls that ask something of the speech worker, and the list of voices."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ludo_access.audio import notices
from ludo_access.audio.voices import RATE_STEPS, VOLUME_STEPS, Voice, clamped, next_step, preferred
from ludo_access.dialog.context import Context
from ludo_access.dialog.controls.plain import Control, SwitchControl
from ludo_access.dialog.responses import Delivery, MenuItem, Response, Then, ask_first
from ludo_access.language import (
    SOURCE,
    language_name,
    language_of_voice,
    languages,
    mark,
    noun,
    tr,
    writing,
)
from ludo_access.narration.announcement import (
    Announcement,
    Cue,
    Line,
    line,
    lines,
    quoted,
    sanitized,
)
from ludo_access.reading.normalized import normalized_text
from ludo_access.reading.refusal import Refusal

# What any listener can follow. Each step beyond is put on trial.
_LEAST_VOLUME, _GREATEST_RATE = 35, 280


def _voices(context: Context) -> list[Voice]:
    return context.audio.voices(context.settings.audio_settings)


def _speaking(context: Context) -> list[Voice]:
    """The voice for the language in use, if there is one."""
    return preferred(_voices(context), writing().voice_code, context.settings.voices)[:1]


def voice_is_off() -> Line:
    return line(tr("The game's own voice is off."), tr("F2 or set speech on starts it."))


class _AudioControl(SwitchControl):
    def change(self, value: bool, context: Context) -> Response:
        if value:
            context.audio.start()
        return super().change(value, context)


class SoundsControl(_AudioControl):
    cue = Cue.SAFE


class SpeechControl(_AudioControl):
    def toggle(self, context: Context) -> Response:
        """Switch speech, but not off while nothing is heard: F2 is then a call for the voice."""
        if self.value(context) and context.audio.outage:
            context.audio.start()
            kept = tr("Nothing can be heard now, so speech stays on.")
            return Response([line(kept, tr("The menu can switch it off, under Voice and sounds."))])
        return self.change(not self.value(context), context)

    def change(self, value: bool, context: Context) -> Response:
        """Switch speech, and confirm it aloud either way."""
        delivery = Delivery.ALOUD if self.value(context) else Delivery.USUAL
        return replace(super().change(value, context), delivery=delivery)

    def _flip(self, context: Context) -> Response:
        """Ask aloud before a trial of silence, in which a listener could hit Yes unawares."""
        if not self.value(context):
            return super()._flip(context)
        return ask_first(partial(self.try_out, False), tr("Switch the voice off?"))

    def try_out(self, value: bool, context: Context) -> Response:
        return replace(super().try_out(value, context), delivery=Delivery.ALOUD)

    def advice(self, context: Context) -> list[str]:
        return [] if context.services.scans else [tr("F2 or Control T brings it back.")]

    def ask_to_switch_off(self) -> Response:
        warning = tr("Switch the voice off?"), tr("F2 or Control T brings it back.")
        return ask_first(partial(self.change, False), *warning)


class _SteppedControl(Control[int]):
    """Moves by audible steps, and says when it is at a limit."""

    at_least: str
    at_most: str

    def steps(self, context: Context) -> Sequence[int]:
        raise NotImplementedError

    def value(self, context: Context) -> int:
        return clamped(self.steps(context), super().value(context))

    def step(self, context: Context, up: bool) -> Response:
        """Go one step, and say why if nobody can hear it."""
        go_to = self.choose if context.services.has_keys else self.change
        response = go_to(next_step(self.steps(context), self.value(context), up), context)
        if self.is_heard(context):
            return response
        return replace(response, told=[*response.told, voice_is_off()])

    def is_heard(self, context: Context) -> bool:
        return context.settings.speech

    def change(self, value: int, context: Context) -> Response:
        (told,) = super().change(value, context).told
        steps = self.steps(context)
        if value <= steps[0]:
            told += line(tr(self.at_least))
        elif value >= steps[-1]:
            told += line(tr(self.at_most))
        return Response([told])

    def item(self, context: Context) -> None:
        """Offer no item: the menu has the steps instead."""


class VolumeControl(_SteppedControl):
    cue = Cue.SAFE
    at_least = mark("That is the quietest.")
    at_most = mark("That is the loudest.")

    def steps(self, context: Context) -> Sequence[int]:
        return VOLUME_STEPS

    def could_strand(self, value: int, context: Context) -> bool:
        return value < min(_LEAST_VOLUME, self.value(context))

    def is_heard(self, context: Context) -> bool:
        return context.settings.speech or context.settings.sounds


class SoundVolumeControl(Control[int]):
    """Sets the sounds' volume from a list that stays open, so that each step can be tried."""

    cue = Cue.SAFE

    def value_items(self, context: Context) -> list[MenuItem]:
        values = sorted({self.value(context), *VOLUME_STEPS})
        items = (self.value_item(self.setting.show(each), each, context) for each in values)
        return [replace(item, then=Then.STAY) for item in items]


class RateControl(_SteppedControl):
    at_least = mark("This voice goes no slower.")
    at_most = mark("This voice goes no faster.")

    def could_strand(self, value: int, context: Context) -> bool:
        return value > max(_GREATEST_RATE, self.value(context))

    def steps(self, context: Context) -> Sequence[int]:
        """The rates of the voice that speaks. With speech off, all rates."""
        speaking = _speaking(context) if context.settings.speech else []
        return speaking[0].rates if speaking else RATE_STEPS


class VoiceControl(Control[dict[str, str]]):
    """Chooses the voice for one language, and leaves the others."""

    def shown(self, context: Context) -> str:
        chosen = self.value(context).get(writing().voice_code)
        if chosen:
            for voice in _voices(context):
                if voice.id == chosen:
                    return sanitized(voice.name)
        return noun("the default")

    def explain(self, context: Context) -> Announcement:
        return voice_list(_voices(context))

    def read(self, text: str, context: Context) -> dict[str, str]:
        matches = _matching(_voices(context), _letters(text))
        if len(matches) != 1:
            told = mark("{word} does not name one voice. Type voices, then set voice and a number.")
            raise Refusal(tr(told, word=quoted(text)))
        return {matches[0].language: matches[0].id}

    def change(self, value: dict[str, str], context: Context) -> Response:
        voice = next((v for v in _voices(context) if value == {v.language: v.id}), None)
        if voice is None:  # It has failed since it was listed.
            raise Refusal(tr(notices.VOICE_FAILED))
        context.settings.on_trial.pop(self.setting.key, None)  # It hides the other languages.
        context.settings.remember(voices=self.value(context) | value)
        text = mark("The voice for {language} is {name}.")
        return Response(lines(tr(text, language=_language(voice), name=sanitized(voice.name))))

    def item(self, context: Context) -> MenuItem:
        """The menu's item, without the value: that would start the worker for every list."""
        return MenuItem(tr("Choose a voice"), opens=self.value_items)

    def could_strand(self, value: dict[str, str], context: Context) -> bool:
        return any(value.get(each.language, each.id) != each.id for each in _speaking(context))

    def value_items(self, context: Context) -> list[MenuItem]:
        speaking = _speaking(context)
        return [
            MenuItem(
                _described(voice),
                partial(self.choose, {voice.language: voice.id}),
                Then.STAY,
                is_present=voice in speaking,
            )
            for voice in _voices(context)
        ]


def _matching(voices: list[Voice], wanted: str) -> list[Voice]:
    """Find voices by number, or by the whole name, or else by a part of it."""
    if wanted.isdecimal():
        return [voice for number, voice in enumerate(voices, 1) if str(number) == wanted]
    exact = [voice for voice in voices if _letters(voice.name) == wanted]
    return exact or [voice for voice in voices if wanted in _letters(voice.name)]


def _letters(name: str) -> str:
    """A name to compare with typed text: no letter case, accents, punctuation or spaces."""
    return normalized_text(name).replace(" ", "")


def _language(voice: Voice) -> str:
    return language_name(language_of_voice(voice.language) or SOURCE)


def _described(voice: Voice) -> str:
    name, language = sanitized(voice.name), _language(voice)
    return name if language in name else tr("{items}, {next}", items=name, next=language)


def voice_list(voices: list[Voice]) -> Announcement:
    told = [
        tr("Voice {number}: {name}.", number=number, name=_described(voice))
        for number, voice in enumerate(voices, 1)
    ]
    if voices:
        told.append(tr("In the game, type set voice and a number."))
    spoken = {voice.language for voice in voices}
    for code in languages():
        if writing(code).voice_code not in spoken:
            told.append(notices.no_voice(code))
    return lines(*told)

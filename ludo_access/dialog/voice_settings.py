"""The settings that ask something of the speech worker, and the list of voices."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ludo_access.audio import troubles
from ludo_access.audio.voices import Voice, next_step, within
from ludo_access.dialog.menu import Item, Then
from ludo_access.dialog.setting_kinds import Number, Setting, Switch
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
from ludo_access.narration.announcement import Announcement, Cue, harmless, lines, quoted
from ludo_access.reading.vocabulary import Refusal, folded, meaning

if TYPE_CHECKING:
    from ludo_access.dialog.session import Session


class Speech(Switch):
    def change(self, session: "Session", value: bool) -> Announcement:
        session.sound.speak_anyway = self.value(session)  # Turning it off is confirmed aloud too.
        return super().change(session, value)

    def take_effect(self, session: "Session") -> None:
        if self.value(session):
            session.sound.start()


class Sounds(Switch):
    cue = Cue.SAFE

    def take_effect(self, session: "Session") -> None:
        if self.value(session):
            session.sound.start()


class Stepped(Number):
    """Moves by audible steps, and says when it is at a limit."""

    limits: tuple[str, str]

    def step(self, session: "Session", up: bool) -> Announcement:
        return self.change(session, next_step(self.steps(session), self.value(session), up))

    def remarks(self, session: "Session") -> list[str]:
        steps = self.steps(session)
        ends = zip((steps[0], steps[-1]), self.limits, strict=True)
        return [tr(message) for end, message in ends if self.value(session) == end]


class Volume(Stepped):
    cue = Cue.SAFE
    limits = mark("That is the quietest."), mark("That is the loudest.")


class Rate(Stepped):
    limits = mark("This voice goes no slower."), mark("This voice goes no faster.")

    def steps(self, session: "Session") -> Sequence[int]:
        return session.sound.rates()

    def value(self, session: "Session") -> int:
        return within(self.steps(session), super().value(session))


class Voices(Setting[dict[str, str]]):
    """The chosen voice's id, by language."""

    def shown(self, session: "Session") -> str:
        chosen = self.value(session).get(writing().voice_code)
        voices = session.sound.voices() if chosen else []
        return next((harmless(v.name) for v in voices if v.id == chosen), noun("the default"))

    def items(self, session: "Session", command: str) -> list[Item]:
        """Its value is left out, as that would start the worker for every list."""
        typed = f"{command} {meaning(self.words)}"
        return [Item(tr("Choose a voice"), opens=partial(self.value_items, session, typed))]

    def value_items(self, session: "Session", typed: str) -> list[Item]:
        voices = enumerate(session.sound.voices(), 1)
        return [Item(_described(voice), f"{typed} {n}", Then.STAY) for n, voice in voices]

    def holds(self, value: object) -> bool:
        return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())

    def explain(self, session: "Session") -> Announcement:
        return voice_list(session.sound.voices())

    def change_by_words(self, session: "Session", words: list[str]) -> Announcement:
        voices, wanted = session.sound.voices(), "".join(words)
        names = ["".join(folded(voice.name).replace(",", " ").split()) for voice in voices]
        numbered = [voice for number, voice in enumerate(voices, 1) if str(number) == wanted]
        exact = [voice for voice, name in zip(voices, names, strict=True) if wanted == name]
        partial = [voice for voice, name in zip(voices, names, strict=True) if wanted in name]
        matches = numbered if wanted.isdecimal() else exact or partial
        if len(matches) != 1:
            text = mark("{word} does not name one voice. Type voices, then set voice and a number.")
            raise Refusal(tr(text, word=quoted(" ".join(words))))
        voice = matches[0]
        session.settings.remember(voices=self.value(session) | {voice.language: voice.id})
        language, name = _language(voice), harmless(voice.name)
        return lines(tr("The voice for {language} is {name}.", language=language, name=name))


def _language(voice: Voice) -> str:
    return language_name(language_of_voice(voice.language) or SOURCE)


def _described(voice: Voice) -> str:
    name, language = harmless(voice.name), _language(voice)
    return name if language in name else tr("{items}, {next}", items=name, next=language)


def voice_list(voices: list[Voice]) -> Announcement:
    told = [
        tr("Voice {number}: {name}.", number=number, name=_described(voice))
        for number, voice in enumerate(voices, 1)
    ]
    if voices:
        told.append(tr("In the game, type set voice and a number."))
    spoken = {voice.language for voice in voices}
    missing = (
        troubles.no_voice(code) for code in languages() if writing(code).voice_code not in spoken
    )
    return lines(*told, *missing)

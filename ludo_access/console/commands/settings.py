"""Commands that change settings, and those about voices and sounds."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo_access.audio.voices import VOLUME_STEPS, Voice, next_step, within
from ludo_access.console import doctor, vocabulary
from ludo_access.console.commands.registry import command
from ludo_access.console.session import Session
from ludo_access.console.sound import Sound
from ludo_access.console.vocabulary import SWITCH, Refusal, choose, find, folded, meaning, shown
from ludo_access.narration.announcement import (
    Announcement,
    Cue,
    Sentence,
    harmless,
    line,
    lines,
    quoted,
)
from ludo_access.narration.language import (
    Noun,
    current_language,
    language_name,
    languages,
    mark,
    noun,
    one_of,
    own_name,
    tr,
    use_language,
)
from ludo_access.storage.settings import RATES, VOLUMES

_LANGUAGE_WORDS = mark("typed: en english")
_OTHER_LANGUAGE_WORDS = (mark("typed: ja japanese"), mark("typed: system"))
CUE_NAMES = {
    Cue.YOUR_TURN: mark("Your turn."),
    Cue.DIE: mark("The die."),
    Cue.ENTER: mark("A piece enters."),
    Cue.SAFE: mark("Safe."),
    Cue.DANGER: mark("Danger."),
    Cue.CAPTURE_MADE: mark("Capture made."),
    Cue.CAPTURE_SUFFERED: mark("Capture suffered."),
    Cue.GOAL: mark("Goal."),
    Cue.WIN: mark("A win."),
    Cue.LOSS: mark("A loss."),
    Cue.ERROR: mark("An error."),
}


class Setting(NamedTuple):
    words: str
    about: str
    values: Sequence[str] | range = SWITCH


SETTINGS = {
    meaning(setting.words): setting
    for setting in (
        Setting(
            mark("typed: verbosity"), mark("Verbosity is how much is said."), vocabulary.VERBOSITIES
        ),
        Setting(
            mark("typed: language lang"),
            mark("The language is for text and speech. Commands work in any language."),
            (),
        ),
        Setting(
            mark("typed: level"),
            mark("The level is how well the computer plays."),
            vocabulary.LEVELS,
        ),
        Setting(mark("typed: speech"), mark("With speech on, the game says all that it writes.")),
        Setting(
            mark("typed: rate speed"),
            mark("The rate is the voice's speed, in words a minute."),
            RATES,
        ),
        Setting(mark("typed: volume"), mark("The volume is for speech and sounds."), VOLUMES),
        Setting(
            mark("typed: voice"), mark("The voice is the one that speaks the language in use."), ()
        ),
        Setting(
            mark("typed: echo"), mark("With echo on, the voice says what you type and delete.")
        ),
        Setting(mark("typed: sounds sound"), mark("With sounds on, short cues mark what happens.")),
        Setting(mark("typed: mono"), mark("With mono on, both ears hear every cue alike.")),
        Setting(
            mark("typed: autoroll"),
            mark("With autoroll on, one roll plays on until a choice, a capture or four rounds."),
        ),
        Setting(
            mark("typed: tutor"),
            mark("With the tutor on, you are warned once before a costly move."),
        ),
        Setting(mark("typed: drawing"), mark("With drawing on, the board is printed each turn.")),
        Setting(
            mark("typed: color colour"),
            mark("With color on, each player's lines are shown in its color."),
        ),
    )
}
SETTING_WORDS = [setting.words for setting in SETTINGS.values()]


def language_words() -> list[str]:
    """A catalog's code always works, even before any catalog has words for it."""
    named = [_LANGUAGE_WORDS, *_OTHER_LANGUAGE_WORDS]
    return named + [code for code in languages() if not find(code, named)]


def _current(session: Session, name: str) -> str:
    setting, settings = SETTINGS[name], session.settings
    value = None if name == "voice" else getattr(settings, name)
    if name == "voice":
        chosen = settings.voices.get(current_language())
        voices = session.sound.voices() if chosen else []
        value = next((harmless(v.name) for v in voices if v.id == chosen), noun("the default"))
    elif name == "language":
        value = own_name(current_language())
    elif name == "rate":
        value = within(session.sound.rates(), settings.rate)
    elif name == "level":
        value = noun(session.game.level)
    elif setting.values is SWITCH:
        value = shown(SWITCH[not value])
    elif isinstance(value, str):
        value = shown(find(value, map(str, setting.values)) or value)
    return tr("{setting}: {value}.", setting=Noun(shown(setting.words)), value=value)


def _choices(name: str) -> str:
    values = language_words() if name == "language" else SETTINGS[name].values
    if isinstance(values, range):
        return tr("a number from {low} to {high}", low=values[0], high=values[-1])
    return one_of(map(shown, values))


def change(session: Session, name: str, value: object) -> Announcement:
    settings, sound = session.settings, session.sound
    if name == "speech" and settings.speech:
        sound.speak_anyway = True  # So that turning it off is confirmed aloud too.
    if name == "level" and session.lesson is None and not session.game.is_over:
        session.game.level = str(value)
        session.save()
    settings.remember(**{name: value})
    if name == "language":
        use_language(settings.language)
    if name in ("speech", "sounds") and value:
        sound.start()
    if name == "level":
        return lines(tr("Level: {level}.", level=noun(settings.level)))
    cue = Cue.SAFE if name in ("sounds", "volume") else None
    return [[Sentence(_current(session, name), cue), *line(*_limit(session, name))]]


def _limit(session: Session, name: str) -> list[str]:
    settings = session.settings
    if name == "rate" and settings.rate >= session.sound.rates()[-1]:
        return [tr("This voice goes no faster.")]
    if name == "rate" and settings.rate <= session.sound.rates()[0]:
        return [tr("This voice goes no slower.")]
    if name == "volume" and settings.volume == VOLUME_STEPS[-1]:
        return [tr("That is the loudest.")]
    return [tr("That is the quietest.")] * (name == "volume" and settings.volume == VOLUME_STEPS[0])


def _set_voice(session: Session, words: list[str]) -> Announcement:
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
    session.settings.remember(voices=session.settings.voices | {voice.language: voice.id})
    language = language_name(voice.language)
    return lines(
        tr("The voice for {language} is {name}.", language=language, name=harmless(voice.name))
    )


@command(
    mark("typed: set settings"),
    mark(
        "set lists the settings. set verbosity brief, for example, changes one and remembers it. "
        "set tutor, with no value, explains that one."
    ),
    12,
)
def set_setting(session: Session, words: list[str]) -> Announcement:
    if not words:
        return lines(*(_current(session, name) for name in SETTINGS))
    name, given = choose(words[0], SETTING_WORDS), " ".join(words[1:])
    values = SETTINGS[name].values
    if name == "voice":
        return _set_voice(session, words[1:]) if given else voice_list(session.sound)
    if not given:
        choices = tr("It can be {choices}.", choices=_choices(name))
        return lines(_current(session, name), tr(SETTINGS[name].about), choices)
    if name == "language":
        return change(session, name, choose(given, language_words()).replace("system", ""))
    if isinstance(values, range):
        return change(session, name, vocabulary.number_in(given, values))
    value = choose(given, values)
    return change(session, name, value == "on" if values is SWITCH else value)


@command(mark("typed: faster"), mark("faster speeds up the voice."))
def faster(session: Session, _words: list[str]) -> Announcement:
    return change(session, "rate", next_step(session.sound.rates(), session.settings.rate, True))


@command(mark("typed: slower"), mark("slower slows down the voice."))
def slower(session: Session, _words: list[str]) -> Announcement:
    return change(session, "rate", next_step(session.sound.rates(), session.settings.rate, False))


@command(mark("typed: louder"), mark("louder turns up speech and sounds."))
def louder(session: Session, _words: list[str]) -> Announcement:
    return change(session, "volume", next_step(VOLUME_STEPS, session.settings.volume, True))


@command(mark("typed: quieter softer"), mark("quieter turns down speech and sounds."))
def quieter(session: Session, _words: list[str]) -> Announcement:
    return change(session, "volume", next_step(VOLUME_STEPS, session.settings.volume, False))


@command(
    mark("typed: doctor"), mark("doctor checks the voices and the sound, and tells any fault.")
)
def run_doctor(session: Session, _words: list[str]) -> Announcement:
    return doctor.examine(session.database, session.sound, session.has_keys)


def _described(voice: Voice) -> str:
    name, language = harmless(voice.name), language_name(voice.language)
    return name if language in name else tr("{items}, {next}", items=name, next=language)


def voice_list(sound: Sound) -> Announcement:
    from ludo_access.audio.troubles import no_voice

    voices = sound.voices()
    told = [
        tr("Voice {number}: {name}.", number=number, name=_described(voice))
        for number, voice in enumerate(voices, 1)
    ]
    if voices:
        told.append(tr("In the game, type set voice and a number."))
    spoken = {voice.language for voice in voices}
    return lines(*told, *(tr(no_voice(code)) for code in languages() if code not in spoken))


@command(mark("typed: voices"), mark("voices lists the voices. set voice 2 chooses the second."))
def list_voices(session: Session, _words: list[str]) -> Announcement:
    return voice_list(session.sound)


@command(
    mark("typed: sounds"),
    mark("sounds plays each sound cue with its name. set sounds on uses them in play."),
)
def sounds(session: Session, _words: list[str]) -> Announcement:
    session.sound.start()
    session.sound.showcase = True
    return [[Sentence(tr(name), cue)] for cue, name in CUE_NAMES.items()]

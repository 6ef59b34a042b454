"""Commands that change settings, and those about voices and sounds."""

from collections.abc import Iterable

from ludo_access.dialog import doctor
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.menu import SETTINGS as SETTINGS_MENU
from ludo_access.dialog.menu import SOUND, VOICE, Offered, Then, offer
from ludo_access.dialog.session import Session
from ludo_access.dialog.settings import SETTINGS, Settings
from ludo_access.dialog.voice_settings import voice_list
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, Cue, Sentence, lines
from ludo_access.reading.vocabulary import chosen_message, find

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


def _each_setting(session: Session, name: str) -> Offered:
    for setting in SETTINGS.values():
        yield from ((setting.place, item) for item in setting.items(session, name))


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
    12,
    then=_setting_then_value,
    question=OpenQuestion.STAYS,
    menu=[_each_setting, offer(SETTINGS_MENU, mark("List all settings"), then=Then.STAY)],
)
def set_setting(session: Session, words: list[str]) -> Announcement:
    if not words:
        return lines(*(setting.told(session) for setting in SETTINGS.values()))
    setting = SETTINGS[chosen_message(words[0], SETTINGS)]
    return setting.change_by_words(session, words[1:]) if words[1:] else setting.explain(session)


@command(
    mark("typed: faster"),
    mark("faster speeds up the voice."),
    question=OpenQuestion.STAYS,
    menu=[offer(VOICE, mark("Faster"), then=Then.STAY)],
)
def faster(session: Session, _words: list[str]) -> Announcement:
    return Settings.rate.step(session, up=True)


@command(
    mark("typed: slower"),
    mark("slower slows down the voice."),
    question=OpenQuestion.STAYS,
    menu=[offer(VOICE, mark("Slower"), then=Then.STAY)],
)
def slower(session: Session, _words: list[str]) -> Announcement:
    return Settings.rate.step(session, up=False)


@command(
    mark("typed: louder"),
    mark("louder turns up speech and sounds."),
    question=OpenQuestion.STAYS,
    menu=[offer(SOUND, mark("Louder"), then=Then.STAY)],
)
def louder(session: Session, _words: list[str]) -> Announcement:
    return Settings.volume.step(session, up=True)


@command(
    mark("typed: quieter softer"),
    mark("quieter turns down speech and sounds."),
    question=OpenQuestion.STAYS,
    menu=[offer(SOUND, mark("Quieter"), then=Then.STAY)],
)
def quieter(session: Session, _words: list[str]) -> Announcement:
    return Settings.volume.step(session, up=False)


@command(
    mark("typed: voices"),
    mark("voices lists the voices. set voice 2 chooses the second."),
    menu=[offer(VOICE, mark("List the voices"), then=Then.STAY)],
)
def list_voices(session: Session, _words: list[str]) -> Announcement:
    return voice_list(session.sound.voices())


@command(
    mark("typed: sounds"),
    mark("sounds plays each sound cue with its name. set sounds on uses them in play."),
    menu=[offer(SOUND, mark("Hear every cue"), then=Then.STAY)],
)
def sounds(session: Session, _words: list[str]) -> Announcement:
    session.sound.start()
    session.sound.showcase = True
    return [[Sentence(tr(name), cue)] for cue, name in CUE_NAMES.items()]


@command(
    mark("typed: doctor"),
    mark("doctor checks the voices and the sound, and tells any fault."),
    menu=[offer(SOUND, mark("Check for faults"), then=Then.STAY)],
)
def run_doctor(session: Session, _words: list[str]) -> Announcement:
    return doctor.examine(session.database, session.sound, session.has_keys)

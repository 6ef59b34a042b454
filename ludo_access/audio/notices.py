"""What to tell the player when audio fails, each with its remedy."""

import sys

from ludo_access.language import (
    SOURCE,
    current_language,
    language_name,
    mark,
    tr,
    using_language,
    writing,
)
from ludo_access.narration.announcement import Cue, Sentence, line, written

RESTARTED = mark("Audio stopped, and has been restarted.")
GAVE_UP = mark(
    "Audio keeps failing, so the game goes on in text. Type doctor to hear why, "
    "or set speech on to try again."
)
VOICE_FAILED = mark("A voice failed, and is left out. Type doctor to hear why.")
NO_DEVICE = mark(
    "No sound device works, so the game goes on in text. Connect speakers or headphones, "
    "and the sound returns by itself."
)
DEVICE_IS_BACK = mark("The sound is back.")
NO_VOICE = "no voice"  # Its words depend on the language and the system.
_EXTRAS = {"ja": "japanese-voice"}  # By voice code, where espeak-ng cannot speak the language.


def no_voice(language: str) -> str:
    if sys.platform == "win32":
        text = mark(
            "There is no voice for {language}. Add one in Settings, Time and language, Speech."
        )
    elif sys.platform == "darwin":
        text = mark(
            "There is no voice for {language}. Add one in System Settings, Accessibility, "
            "Read and Speak, or Spoken Content."
        )
    elif writing(language).voice_code in _EXTRAS:
        text = mark("There is no voice for {language}. Start with uv run --extra {extra} ludo.")
    else:
        text = mark("There is no voice for {language}. Install the espeak-ng package.")
    extra = _EXTRAS.get(writing(language).voice_code)
    return tr(text, language=language_name(language), extra=extra)


def as_sentence(message: str) -> Sentence:
    if message == DEVICE_IS_BACK:
        return Sentence(tr(message), Cue.SAFE)  # For a player who has sounds without speech.
    if message != NO_VOICE:
        return Sentence(tr(message))
    language = current_language()

    def advice() -> str:
        way_out = (
            tr("The game goes on in text. Type doctor to hear why.")
            if language == SOURCE
            else tr("Type set language en to play in English.")
        )
        return written(line(no_voice(language), way_out))

    text = advice()
    with using_language(SOURCE):  # Only these words can be heard.
        return Sentence(text, vital=language != SOURCE, spoken=advice())

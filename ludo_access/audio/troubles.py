"""What to tell the player when audio fails, each with its remedy."""

import sys

from ludo_access.narration.announcement import Sentence, line, written
from ludo_access.narration.language import mark, tr

RESTARTED = mark("Audio stopped, and has been restarted.")
GAVE_UP = mark(
    "Audio keeps failing, so the game goes on in text. Type doctor to hear why, "
    "or set speech on to try again."
)
VOICE_FAILED = mark("A voice failed, and is left out. Type doctor to hear why.")
NO_DEVICE = mark(
    "No sound device works, so the game goes on in text. Connect speakers or headphones, "
    "then type set speech on or set sounds on."
)
_PLAY_IN_ENGLISH = mark("Type set language en to play in English.")


def _for_this_system(windows: str, macos: str, linux: str) -> str:
    return {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def no_voice(language: str) -> str:
    if language == "ja":
        return _for_this_system(
            mark("There is no Japanese voice. Add one in Settings, Time and language, Speech."),
            mark(
                "There is no Japanese voice. Add one in System Settings, Accessibility, "
                "Read and Speak, or Spoken Content."
            ),
            mark("There is no Japanese voice. Start with uv run --extra japanese-voice ludo."),
        )
    missing = mark(
        "No voice works, so the game goes on in text. Type doctor to hear why, "
        "or add a voice in the system's speech settings."
    )
    linux = mark("No voice was found, so the game goes on in text. Install the espeak-ng package.")
    return _for_this_system(missing, missing, linux)


def notice(message: str) -> Sentence:
    """Without a Japanese voice, only the English words can be heard."""
    if message != no_voice("ja"):
        return Sentence(tr(message))
    text = written(line(tr(message), tr(_PLAY_IN_ENGLISH)))
    return Sentence(text, vital=True, spoken=f"{message} {_PLAY_IN_ENGLISH}")

"""Says announcements through the worker, restarts it, and keeps what must still be heard."""

import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ludo_access.audio import troubles
from ludo_access.audio.preferences import Preferences
from ludo_access.audio.process import WorkerProcess
from ludo_access.audio.protocol import Item, Query, Report, Request
from ludo_access.audio.voices import PIPER_PREFIX, Voice
from ludo_access.language import language_name, language_of_voice, languages, tr, writing
from ludo_access.narration.announcement import Cue, Sentence
from ludo_access.narration.sounds import strokes_of

_HEARD_ALONE = (Cue.WIN, Cue.LOSS)  # After their words, and not lowered under the next.
_MOST_RESTARTS, _RESTART_WINDOW_SECONDS = 3, 120
_SHOWCASE_PAUSE_SECONDS = 0.7
_DEVICE_DRAIN_SECONDS = 0.15
_LONG_SENTENCE = 20


class Speaker:
    def __init__(self, voices_folder: Path, on_notice: Callable[[], None]) -> None:
        self._voices_folder, self._on_notice = voices_folder, on_notice
        self.causes: dict[str, None] = {}  # Of every failure, each once, for the doctor.
        self._changed = threading.Condition()
        self._worker: WorkerProcess | None = None
        self._serial, self._unfinished = 0, 0
        self._unheard: list[Sentence] = []
        self._vital_at: dict[int, Sentence] = {}
        self._voices: list[Voice] | None = None
        self._notices: list[str] = []
        self._told: set[str] = set()
        self._muted = False
        self.start()

    def start(self) -> None:
        """Start the worker, or try afresh after a failure."""
        with self._changed:
            if self._worker and not self._told:
                return
            failed, self._worker = self._worker, WorkerProcess(self._voices_folder)
            self._told, self._muted, self._unfinished, self._voices = set(), False, 0, None
            threading.Thread(target=self._supervise, args=(self._worker,), daemon=True).start()
        if failed:
            failed.end()

    @property
    def has_device(self) -> bool:
        return not self._muted

    @property
    def trouble(self) -> str:
        """Why there is no sound, when there is none."""
        return troubles.NO_DEVICE if troubles.NO_DEVICE in self._told else troubles.GAVE_UP

    def take_notices(self) -> list[Sentence]:
        with self._changed:
            messages, self._notices = self._notices, []
        return [troubles.notice(message) for message in messages]

    def announce(self, sentences: list[Sentence], wanted: Preferences) -> None:
        """Cut off what is being said. Anything vital that was cut off before comes first."""
        with self._changed:
            owed = [each for each in self._unheard if wanted.speech and each not in sentences]
            items: list[Item] = []
            vital_at = {}
            for sentence in [each._replace(strokes=None) for each in owed] + sentences:
                is_prompt = [sentence] == sentences[-1:]
                items += _items(sentence, wanted, showcase=wanted.showcase and not is_prompt)
                items = _with_words_first(items)
                if sentence.vital and wanted.speech:
                    last_words = max((at for at, item in enumerate(items) if item.text), default=0)
                    vital_at[last_words] = sentence
            self._unheard = list(vital_at.values())
            self._send(items, wanted)
            self._vital_at = vital_at

    def interject(self, text: str, wanted: Preferences) -> None:
        """Say a key's echo, or with no text fall silent. What is owed stays owed."""
        with self._changed:
            self._send([Item(text)] if text else [], wanted)

    def voices(self, wanted: Preferences, check: bool = False) -> list[Voice]:
        """The voices for the game's languages. The first call waits for the engine."""
        with self._changed:
            if self._voices is None or check:
                self._voices = None
                self._send([], wanted, Query.CHECKED_VOICES if check else Query.VOICES)
                worker = self._worker
                self._wait_for(
                    lambda: self._voices is not None or not worker or worker is not self._worker
                )
            return [voice for voice in self._voices or [] if language_of_voice(voice.language)]

    def wait_until_heard(self) -> None:
        with self._changed:
            speaking = self._unfinished and not self._muted
            self._wait_for(lambda: not self._unfinished or self._muted)
        time.sleep(_DEVICE_DRAIN_SECONDS if speaking else 0)

    def close(self) -> None:
        with self._changed:
            worker, self._worker = self._worker, None
            self._unfinished = 0
        if worker:
            worker.end()

    def _wait_for(self, condition: Callable[[], object]) -> None:
        while not self._changed.wait_for(condition, 0.1):
            pass  # On Windows, Control C is noticed only between waits.

    def _send(self, items: list[Item], wanted: Preferences, query: Query | None = None) -> None:
        self._serial += 1
        self._vital_at = {}
        if self._worker is None or (self._muted and not query):
            return
        self._unfinished = len(items)
        likely = [
            item.text for each in wanted.likely_next for item in _items(each, wanted) if item.text
        ]
        texts = [*likely, *(item.text for item in items)]
        scripts = {} if all(text.isascii() for text in texts) else _scripts()
        voice = (writing().voice_code, wanted.rate, wanted.volume, dict(wanted.voices))
        request = Request(self._serial, items, *voice, likely, query, scripts, wanted.sound_volume)
        self._worker.send(request)

    def _supervise(self, worker: WorkerProcess) -> None:
        restarts: list[float] = []
        while True:
            for event, *details in worker.events():
                with self._changed:
                    if worker is self._worker:
                        self._note(event, details, restarted=bool(restarts))
                    self._changed.notify_all()
            worker.end()
            with self._changed:
                if worker is not self._worker:
                    return
                now = time.monotonic()
                restarts = [at for at in restarts if now - at < _RESTART_WINDOW_SECONDS] + [now]
                self._unfinished, self._worker = 0, None
                self._changed.notify_all()
                if len(restarts) > _MOST_RESTARTS:
                    self._muted = True
                    self._tell(troubles.GAVE_UP)
                    return
                worker = self._worker = WorkerProcess(self._voices_folder)

    def _note(self, event: str, details: list[Any], restarted: bool) -> None:
        if event == Report.HEARD and details[0] == self._serial:
            self._unfinished -= 1
            self._unheard = [s for s in self._unheard if s is not self._vital_at.get(details[1])]
        elif event == Report.VOICES:
            self._voices = [Voice(*voice) for voice in details[0]]
        elif event == Report.CAUSE:
            self.causes[details[0]] = None
        elif event == Report.VOICE_FAILED:
            self._voices = None
            self._tell(troubles.VOICE_FAILED)
        elif event == Report.DEVICE_OPEN and restarted:
            self._tell(troubles.RESTARTED)
        elif event == Report.NO_DEVICE:
            self._muted = True
            self._tell(troubles.NO_DEVICE)
        elif event == Report.NO_VOICE:
            self._tell(troubles.NO_VOICE)

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notices.append(message)
            self._on_notice()


def _scripts() -> dict[str, tuple[str, str]]:
    return {
        way.voice_code: (way.script, tr("{language} text", language=language_name(language)))
        for language in languages()
        if (way := writing(language)).script
    }


def _short_pieces(text: str, wanted: Preferences) -> Iterable[str]:
    """They start sooner. For the voices that render slowly, a long sentence is cut at commas."""
    is_piper = wanted.voices.get(writing().voice_code, "").startswith(PIPER_PREFIX)
    for sentence in writing().sentences(text):
        is_long = len(sentence) > _LONG_SENTENCE
        yield from writing().clauses(sentence, spaced_too=is_piper) if is_long else [sentence]


def _items(sentence: Sentence, wanted: Preferences, showcase: bool = False) -> Iterable[Item]:
    text = sentence.text if sentence.spoken is None else sentence.spoken
    parts = [Item(part) for part in _short_pieces(text, wanted) if part and wanted.speech]
    strokes = strokes_of(sentence) if wanted.sounds or showcase else ()
    if not strokes:
        return parts
    if wanted.mono:
        strokes = tuple(stroke._replace(pan=0.0) for stroke in strokes)
    if showcase:
        strokes = (*strokes[:-1], strokes[-1]._replace(rest=_SHOWCASE_PAUSE_SECONDS))
    if showcase or not parts or sentence.cue in _HEARD_ALONE:
        return [*parts, Item(strokes=strokes)]
    return [parts[0]._replace(strokes=strokes), *parts[1:]]


def _with_words_first(items: list[Item]) -> list[Item]:
    """Sounds that would hold up the first words begin under them instead."""
    first = next((at for at, item in enumerate(items) if item.text), 0)
    if first == 0:
        return items
    strokes = tuple(stroke for item in items[: first + 1] for stroke in item.strokes)
    return [Item(items[first].text, strokes), *items[first + 1 :]]

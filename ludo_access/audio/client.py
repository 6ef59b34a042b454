"""The game's side of audio: sends announcements to the worker, and restarts it if it fails."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ludo_access.audio import notices
from ludo_access.audio.protocol import (
    AudioRequest,
    DeviceState,
    DeviceStatus,
    Failed,
    Heard,
    NoVoice,
    Query,
    Report,
    Utterance,
    VoiceFailed,
    VoiceList,
)
from ludo_access.audio.voices import PIPER_PREFIX, Voice
from ludo_access.audio.worker_process import WorkerProcess
from ludo_access.language import language_name, language_of_voice, languages, tr, writing
from ludo_access.narration.announcement import Announcement, Line, Sentence, Stroke
from ludo_access.narration.play.sounds import BIG_MOMENTS, strokes_of

_LEAD_SECONDS = 0.2  # Of a big moment's sound, before its words.
_MOST_RESTARTS, _RESTART_WINDOW_SECONDS = 3, 120
_SHOWCASE_PAUSE_SECONDS = 0.7
_DEVICE_DRAIN_SECONDS = 0.15
_LONG_SENTENCE = 20


class AudioSettings(NamedTuple):
    """How an announcement is to be heard."""

    speech: bool
    sounds: bool
    rate: int
    volume: int
    sound_volume: int  # A percentage of the volume.
    voices: Mapping[str, str]  # The chosen voice's id, by language.
    mono: bool
    echo: bool
    showcase: bool = False  # Each cue is played by itself, after its sentence.
    likely_next: Sequence[Sentence] = ()  # A slow voice renders these while the player thinks.


class Audio:
    """Speaks and plays cues, and tracks unheard vital sentences. It is idle until `start`."""

    def __init__(self, voices_folder: Path) -> None:
        self._voices_folder = voices_folder
        self._on_notice: Callable[[], object] = lambda: None
        self._changed = threading.Condition()
        self._worker: WorkerProcess | None = None
        self._has_given_up = False
        self._was_restarted = False  # And the player has not been told yet.
        self._device: DeviceState | None = None  # Until a worker has tried it.
        self._device_cause = ""
        self._causes: dict[str, None] = {}  # Each once, in order.
        self._serial = 0
        self._unfinished = 0
        self._unheard: list[Sentence] = []
        self._vital_at: dict[int, Sentence] = {}
        self._voices: list[Voice] | None = None
        self._notices: list[str] = []
        self._told: set[str] = set()
        self._backlog: Announcement = []  # News that waits for the voice to finish.
        self._next_prompt: Line = []
        self._say_backlog: Callable[[], None] = lambda: None

    def start(self) -> None:
        """Start the worker, or try afresh after a failure. A missing device needs neither."""
        with self._changed:
            if self._worker and not self._told:
                return
            failed, self._worker = self._worker, WorkerProcess(self._voices_folder)
            self._has_given_up = self._was_restarted = False
            self._told, self._unfinished, self._voices = set(), 0, None
            threading.Thread(target=self._supervise, args=(self._worker,), daemon=True).start()
        if failed:
            failed.end()

    @property
    def outage(self) -> str | None:
        """The message that tells why nothing can be heard just now, if that is so."""
        if self._has_given_up:
            return notices.GAVE_UP
        if self._device in (DeviceState.STALLED, DeviceState.MISSING):
            return notices.NO_DEVICE
        return None

    @property
    def causes(self) -> list[str]:
        """The libraries' error messages, for the `doctor` command."""
        with self._changed:
            return [cause for cause in (self._device_cause, *self._causes) if cause]

    def call_on_notice(self, listener: Callable[[], object]) -> None:
        """Have the listener called, from another thread, whenever there is a notice to take."""
        self._on_notice = listener

    def take_notices(self) -> Announcement:
        with self._changed:
            messages, self._notices = self._notices, []
        return [[notices.as_sentence(message)] for message in messages]

    def announce(self, announcement: Announcement, settings: AudioSettings) -> None:
        """Interrupt speech with an announcement, after any vital sentences that were missed."""
        if not self._worker and not self._has_given_up:
            return
        sentences = [sentence for line in announcement for sentence in line]
        with self._changed:
            missed = [each for each in self._unheard if settings.speech and each not in sentences]
            utterances: list[Utterance] = []
            vital_at = {}
            for sentence in [replace(each, strokes=None) for each in missed] + sentences:
                is_prompt = [sentence] == sentences[-1:]
                utterances += _utterances(
                    sentence, settings, showcase=settings.showcase and not is_prompt
                )
                if sentence.vital and settings.speech:
                    last_words = max(
                        (at for at, utterance in enumerate(utterances) if utterance.text), default=0
                    )
                    vital_at[last_words] = sentence
            self._unheard = list(vital_at.values())
            self._send(utterances, settings)
            self._vital_at = vital_at

    def add(self, announcement: Announcement, prompt: Line, settings: AudioSettings) -> None:
        """Queue an announcement behind the current speech. A later prompt replaces this one."""
        with self._changed:
            self._backlog += announcement
            self._next_prompt = prompt or self._next_prompt
            # The language belongs to this thread's context, and another may have to send it.
            context = copy_context()
            self._say_backlog = lambda: context.run(self._announce_backlog, settings)
            if not self._unfinished:
                self._say_backlog()

    def _announce_backlog(self, settings: AudioSettings) -> None:
        announcement = [*self._backlog, self._next_prompt]
        self._backlog, self._next_prompt = [], []
        self.announce(announcement, settings)

    def echo(self, text: str, settings: AudioSettings) -> None:
        """Speak a key's echo, or with echo off, only stop speech.

        Vital sentences that were interrupted are repeated later.
        """
        with self._changed:
            self._send(
                [Utterance(text)] if text and settings.speech and settings.echo else [], settings
            )

    def hush(self, settings: AudioSettings) -> None:
        self.echo("", settings)

    def voices(self, settings: AudioSettings, check: bool = False) -> list[Voice]:
        """List the voices, those of the language in use first. A check tries voice and device."""
        with self._changed:
            if not self._worker and not self._has_given_up:
                self.start()
            worker = self._worker
            if worker and (self._voices is None or check):
                self._voices = None
                self._send([], settings, Query.CHECKED_VOICES if check else Query.VOICES)
                self._wait_for(lambda: self._voices is not None or worker is not self._worker)
            if check:
                settled = (DeviceState.PLAYING, DeviceState.MISSING)
                self._wait_for(lambda: self._device in settled or not self._worker)
            found = [voice for voice in self._voices or [] if language_of_voice(voice.language)]
        in_use = writing().voice_code
        return sorted(found, key=lambda voice: (voice.language != in_use, voice.language))

    def wait_until_heard(self) -> None:
        """Block until all has been played, or cannot be. Safe from any thread."""
        with self._changed:
            if not self._unfinished:
                return
            self._wait_for(lambda: not self._unfinished)
        time.sleep(_DEVICE_DRAIN_SECONDS)

    def finish(self, settings: AudioSettings) -> Announcement:
        """Let the last words be heard, unless Ctrl+C says not to. Returns late notices."""
        late: Announcement = []
        with suppress(KeyboardInterrupt):
            self.wait_until_heard()
            late = self.take_notices()
            self.announce(late, settings)
            self.wait_until_heard()
        return late

    def close(self) -> None:
        with self._changed:
            worker, self._worker = self._worker, None
            self._unfinished = 0
        if worker:
            worker.end()

    def _wait_for(self, condition: Callable[[], object]) -> None:
        while not self._changed.wait_for(condition, 0.1):
            pass  # On Windows, Control C is noticed only between waits.

    def _send(
        self, utterances: list[Utterance], settings: AudioSettings, query: Query | None = None
    ) -> None:
        self._serial += 1
        self._vital_at = {}
        self._unheard += [each for told in self._backlog for each in told if each.vital]
        self._backlog, self._next_prompt = [], []
        if self._worker is None or (self._device == DeviceState.MISSING and not query):
            return
        self._unfinished = len(utterances)
        likely = [
            part.text
            for each in settings.likely_next
            for part in _utterances(each, settings)
            if part.text
        ]
        texts = [*likely, *(utterance.text for utterance in utterances)]
        scripts = {} if all(text.isascii() for text in texts) else _scripts()
        voice = (writing().voice_code, settings.rate, settings.volume, dict(settings.voices))
        request = AudioRequest(
            self._serial, utterances, *voice, likely, query, scripts, settings.sound_volume
        )
        self._worker.send(request)

    def _supervise(self, worker: WorkerProcess) -> None:
        restarts: list[float] = []
        while True:
            lacks_device = False
            for report in worker.reports():
                if isinstance(report, DeviceStatus):
                    lacks_device = report.state == DeviceState.MISSING
                with self._changed:
                    if worker is self._worker:
                        self._note(report)
                    self._changed.notify_all()
            worker.end()
            with self._changed:
                if worker is not self._worker:
                    return
                self._unfinished, self._worker = 0, None
                self._changed.notify_all()
                if not lacks_device:  # A device must never use up the restarts.
                    now = time.monotonic()
                    restarts = [at for at in restarts if now - at < _RESTART_WINDOW_SECONDS] + [now]
                    self._was_restarted = True
                if len(restarts) > _MOST_RESTARTS:
                    self._has_given_up = True
                    self._tell_once(notices.GAVE_UP)
                    return
                worker = self._worker = WorkerProcess(self._voices_folder)

    def _note(self, report: Report) -> None:
        match report:
            case Heard(serial, index) if serial == self._serial:
                self._unfinished -= 1
                heard = self._vital_at.get(index)
                self._unheard = [each for each in self._unheard if each is not heard]
                if not self._unfinished and (self._backlog or self._next_prompt):
                    self._say_backlog()
            case VoiceList(voices):
                self._voices = voices
            case Failed(cause):
                self._causes[cause] = None
            case VoiceFailed():
                self._voices = None
                self._tell_once(notices.VOICE_FAILED)
            case NoVoice():
                self._tell_once(notices.NO_VOICE)
            case DeviceStatus(DeviceState.MISSING, cause):
                self._device_cause = cause
                self._note_device_missing()
            case DeviceStatus(DeviceState.PLAYING):
                self._device_cause = ""
                self._note_device_playing()
            case DeviceStatus(DeviceState.STALLED) if self._device != DeviceState.MISSING:
                self._device = DeviceState.STALLED

    def _note_device_missing(self) -> None:
        if self._device != DeviceState.MISSING:
            self._serial += 1  # Nothing that was sent will be heard.
            self._unfinished = 0
            self._tell(notices.NO_DEVICE, instead_of=notices.DEVICE_IS_BACK)
        self._device = DeviceState.MISSING

    def _note_device_playing(self) -> None:
        if self._device == DeviceState.MISSING:
            self._tell(notices.DEVICE_IS_BACK, instead_of=notices.NO_DEVICE)
        elif self._was_restarted:
            self._tell_once(notices.RESTARTED)
        self._device = DeviceState.PLAYING
        self._was_restarted = False

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._tell(message)

    def _tell(self, message: str, instead_of: str = "") -> None:
        self._notices = [each for each in self._notices if each != instead_of] + [message]
        self._on_notice()


def _scripts() -> dict[str, tuple[str, str]]:
    return {
        way.voice_code: (way.script, tr("{language} text", language=language_name(language)))
        for language in languages()
        if (way := writing(language)).script
    }


def _short_pieces(text: str, settings: AudioSettings) -> Iterable[str]:
    """Cut text so that it starts sooner: into sentences, and for slow voices at commas too."""
    is_piper = settings.voices.get(writing().voice_code, "").startswith(PIPER_PREFIX)
    for sentence in writing().sentences(text):
        is_long = len(sentence) > _LONG_SENTENCE
        yield from writing().clauses(sentence, spaced_too=is_piper) if is_long else [sentence]


def _utterances(
    sentence: Sentence, settings: AudioSettings, showcase: bool = False
) -> Iterable[Utterance]:
    text = sentence.text if sentence.spoken is None else sentence.spoken
    parts = [Utterance(part) for part in _short_pieces(text, settings) if part and settings.speech]
    strokes = strokes_of(sentence) if settings.sounds or showcase else ()
    if not strokes:
        return parts
    if settings.mono:
        strokes = tuple(stroke._replace(pan=0.0) for stroke in strokes)
    if showcase:
        strokes = (*strokes[:-1], strokes[-1]._replace(rest=_SHOWCASE_PAUSE_SECONDS))
    if showcase or not parts:
        return [*parts, Utterance(strokes=strokes)]
    # The empty one keeps the next sentence waiting until this one's sounds are over.
    return [parts[0]._replace(strokes=strokes, lead=_lead(strokes)), *parts[1:], Utterance()]


def _lead(strokes: Sequence[Stroke]) -> float:
    """Return how long the words wait for an important cue and the steps that lead up to it."""
    for at, stroke in enumerate(strokes):
        if stroke.cue in BIG_MOMENTS:
            return sum(step.next_in or 0 for step in strokes[:at]) + _LEAD_SECONDS
    return 0

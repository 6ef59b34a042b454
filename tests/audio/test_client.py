"""What the game asks of its worker. The test stands in the worker's place, so needs no sound."""

from queue import Queue

import pytest

from ludo_access.audio.client import Audio
from ludo_access.audio.protocol import DeviceState, DeviceStatus, Heard, NoVoice
from ludo_access.dialog.inputs import Press
from ludo_access.language import using_language
from ludo_access.narration.announcement import Cue, Sentence, Stroke, Wordless, as_text
from tests.support import wording
from tests.support.program import eventually
from tests.support.talk import Talk

CAPTURE, PROMPT = Sentence("You are captured.", vital=True), Sentence("Your turn:")
PLAYING, STALLED, MISSING = map(DeviceStatus, DeviceState)


class Worker:
    def __init__(self):
        self.request, self._reports = None, Queue()

    def send(self, request):
        self.request = request

    def reports(self):
        while report := self._reports.get():
            yield report
            self._reports.task_done()

    def end(self):
        self._reports.put(None)

    def post(self, report):
        self._reports.put(report)

    def report(self, report):
        """Returns once the game has taken it in."""
        self.post(report)
        self._reports.join()

    @property
    def texts(self):
        return [utterance.text for utterance in self.request.utterances]


@pytest.fixture
def worker(monkeypatch):
    worker = Worker()
    monkeypatch.setattr("ludo_access.audio.client.WorkerProcess", lambda _folder: worker)
    return worker


@pytest.fixture
def settings():
    return Talk().settings.audio_settings._replace(speech=True, sounds=True)


@pytest.fixture
def audio(worker, tmp_path):
    audio = Audio(tmp_path)
    audio.start()
    yield audio
    audio.close()


def test_vital_news_is_owed_until_it_has_been_heard(audio, worker, settings):
    audio.announce([[CAPTURE, PROMPT]], settings)
    audio.announce([[PROMPT]], settings)
    assert worker.texts == [CAPTURE.text, PROMPT.text]
    worker.report(Heard(worker.request.serial, 0))
    audio.announce([[PROMPT]], settings)
    assert worker.texts == [PROMPT.text]


def test_a_cue_goes_with_the_first_words_and_costs_none_of_the_rest(audio, worker, settings):
    audio.announce([[Sentence("You roll 3. No move. Too high.", Cue.DIE)]], settings)
    assert worker.texts == ["You roll 3.", "No move.", "Too high.", ""]
    assert [utterance.strokes for utterance in worker.request.utterances] == [
        (Stroke(Cue.DIE),),
        (),
        (),
        (),
    ]


def test_a_win_is_not_said_again_when_only_its_fanfare_was_cut_off(audio, worker, settings):
    audio.announce([[Sentence("You win.", Cue.WIN, vital=True)]], settings)
    assert worker.texts == ["You win.", ""]
    worker.report(Heard(worker.request.serial, 0))
    audio.announce([[PROMPT]], settings)
    assert worker.texts == [PROMPT.text]


def test_wordless_sounds_are_never_played_beside_another_moves_words(audio, worker, settings):
    step = Wordless("", strokes=(Stroke(Cue.STEP),))
    audio.announce([[step, CAPTURE, step, PROMPT]], settings)
    assert worker.texts == ["", CAPTURE.text, "", PROMPT.text]
    assert worker.request.utterances[1].strokes == ()


def test_a_trouble_wakes_the_listener_once_without_waiting_for_a_key(worker, tmp_path):
    audio, woken = Audio(tmp_path), []
    audio.call_on_notice(lambda: woken.append(True))
    audio.start()
    worker.report(MISSING)
    worker.report(MISSING)
    audio.close()
    assert len(woken) == 1
    ((notice,),) = audio.take_notices()
    assert wording.NO_SOUND_DEVICE.is_in(notice.text)


def test_vital_news_waits_for_the_device_and_a_stale_warning_is_dropped(audio, worker, settings):
    worker.report(MISSING)
    audio.announce([[CAPTURE, PROMPT]], settings)
    worker.report(STALLED)  # It has opened, but does not play.
    assert worker.request is None
    worker.report(PLAYING)
    audio.announce([*audio.take_notices(), [PROMPT]], settings)
    assert worker.texts == [CAPTURE.text, wording.SOUND_IS_BACK.text, "", PROMPT.text]


@pytest.mark.parametrize(
    ("last_state", "deaths", "told"),
    [
        (PLAYING, 3, wording.AUDIO_RESTARTED),
        (PLAYING, 4, wording.AUDIO_KEEPS_FAILING),
        (MISSING, 20, wording.SOUND_IS_BACK),
    ],
)
def test_restarts_are_limited_unless_the_device_is_missing(
    monkeypatch, tmp_path, last_state, deaths, told
):
    workers = [Worker() for _ in range(deaths + 1)]
    for worker in workers[:-1]:
        worker.post(last_state)
        worker.end()
    workers[-1].post(PLAYING)
    monkeypatch.setattr("ludo_access.audio.client.WorkerProcess", lambda _folder: workers.pop(0))
    audio = Audio(tmp_path)
    audio.start()
    assert eventually(lambda: told.is_in(as_text(audio.take_notices())))
    audio.close()


@pytest.mark.parametrize("silence", [STALLED, MISSING])
def test_f2_switches_speech_off_only_if_that_can_be_heard(worker, silence):
    talk = Talk()
    talk("set speech on")
    worker.report(silence)
    assert wording.SPEECH_STAYS_ON.is_in(talk(Press.SWITCH_SPEECH)) and talk.settings.speech
    worker.report(PLAYING)
    assert "Speech: off." in talk(Press.SWITCH_SPEECH) and not talk.settings.speech
    assert talk.reply.audio_settings.speech  # It is confirmed aloud.
    talk.audio.close()


def test_the_menu_switches_speech_off_even_without_a_device(worker):
    talk = Talk()
    talk("set speech on")
    worker.report(MISSING)
    talk.pick("Voice and sounds", "Speech", "Yes")
    assert not talk.settings.speech
    talk.audio.close()


def test_a_key_is_echoed_or_else_only_silences(audio, worker, settings):
    audio.echo("x", settings)
    assert worker.texts == ["x"]
    audio.echo("x", settings._replace(echo=False))
    assert worker.texts == []


def test_mono_and_the_sound_volume_reach_the_worker(audio, worker, settings):
    step = Wordless("", strokes=(Stroke(Cue.STEP, pan=-1),))
    audio.announce([[step]], settings._replace(mono=True, sound_volume=35))
    assert worker.request.utterances[0].strokes == (Stroke(Cue.STEP, pan=0),)
    assert worker.request.sound_volume == 35


def test_a_missing_voice_is_explained_once_and_aloud_in_english(audio, worker):
    worker.report(NoVoice())
    worker.report(NoVoice())
    with using_language("ja"):
        ((notice,),) = audio.take_notices()
    assert "日本語" in notice.text and "Japanese" in notice.spoken and notice.spoken.isascii()


def test_news_waits_for_the_voice_and_has_one_prompt(audio, worker, settings):
    audio.announce([[Sentence("Help.")]], settings)
    audio.add([[Sentence("Ben moves 6.")]], [Sentence("Ben's turn:")], settings)
    audio.add([[Sentence("Ben moves 2.")]], [PROMPT], settings)
    assert worker.texts == ["Help."]
    worker.report(Heard(worker.request.serial, 0))
    assert worker.texts == ["Ben moves 6.", "Ben moves 2.", PROMPT.text]

"""What the game asks of its worker. The test stands in the worker's place, so needs no sound."""

from queue import Queue

import pytest

from ludo_access.audio.protocol import DeviceState, DeviceStatus, Heard
from ludo_access.audio.sound import Sound
from ludo_access.dialog.inputs import Press
from ludo_access.narration.announcement import Cue, Sentence, Stroke, Wordless, as_text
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
        return [item.text for item in self.request.items]


@pytest.fixture
def worker(monkeypatch):
    worker = Worker()
    monkeypatch.setattr("ludo_access.audio.sound.WorkerProcess", lambda _folder: worker)
    return worker


@pytest.fixture
def wanted():
    return Talk().settings.hearing._replace(speech=True, sounds=True)


@pytest.fixture
def sound(worker, tmp_path):
    sound = Sound(tmp_path)
    sound.start()
    yield sound
    sound.close()


def test_vital_news_is_owed_until_it_has_been_heard(sound, worker, wanted):
    sound.announce([[CAPTURE, PROMPT]], wanted)
    sound.announce([[PROMPT]], wanted)
    assert worker.texts == [CAPTURE.text, PROMPT.text]
    worker.report(Heard(worker.request.serial, 0))
    sound.announce([[PROMPT]], wanted)
    assert worker.texts == [PROMPT.text]


def test_a_cue_goes_with_the_first_words_and_costs_none_of_the_rest(sound, worker, wanted):
    sound.announce([[Sentence("You roll 3. No move. Too high.", Cue.DIE)]], wanted)
    assert worker.texts == ["You roll 3.", "No move.", "Too high."]
    assert [item.strokes for item in worker.request.items] == [(Stroke(Cue.DIE),), (), ()]


def test_wordless_sounds_never_hold_up_the_first_words(sound, worker, wanted):
    step = Wordless("", strokes=(Stroke(Cue.STEP),))
    sound.announce([[step, CAPTURE, step, PROMPT]], wanted)
    assert worker.texts == [CAPTURE.text, "", PROMPT.text]
    assert worker.request.items[0].strokes == step.strokes


def test_a_trouble_wakes_the_listener_once_without_waiting_for_a_key(worker, tmp_path):
    sound, woken = Sound(tmp_path), []
    sound.call_on_notice(lambda: woken.append(True))
    sound.start()
    worker.report(MISSING)
    worker.report(MISSING)
    sound.close()
    assert len(woken) == 1
    ((notice,),) = sound.take_notices()
    assert "No sound device works" in notice.text


def test_vital_news_waits_for_the_device_and_a_stale_warning_is_dropped(sound, worker, wanted):
    worker.report(MISSING)
    sound.announce([[CAPTURE, PROMPT]], wanted)
    worker.report(STALLED)  # It has opened, but does not play.
    assert worker.request is None
    worker.report(PLAYING)
    sound.announce([*sound.take_notices(), [PROMPT]], wanted)
    assert worker.texts == [CAPTURE.text, "The sound is back.", PROMPT.text]


def test_workers_that_end_for_want_of_a_device_use_up_no_restarts(monkeypatch, tmp_path):
    workers = [Worker() for _ in range(8)]
    unused = iter(workers)
    monkeypatch.setattr("ludo_access.audio.sound.WorkerProcess", lambda _folder: next(unused))
    sound = Sound(tmp_path)
    sound.start()
    for worker in workers[:-1]:
        worker.post(MISSING)
        worker.end()
    workers[-1].post(PLAYING)
    assert eventually(lambda: "is back" in as_text(sound.take_notices()))
    sound.close()


@pytest.mark.parametrize("silence", [STALLED, MISSING])
def test_f2_switches_speech_off_only_if_that_can_be_heard(worker, silence):
    talk = Talk()
    talk("set speech on")
    worker.report(silence)
    assert "speech stays on" in talk(Press.SWITCH_SPEECH) and talk.settings.speech
    worker.report(PLAYING)
    assert "Speech: off." in talk(Press.SWITCH_SPEECH) and not talk.settings.speech
    talk.sound.close()


def test_the_menu_switches_speech_off_even_without_a_device(worker):
    talk = Talk()
    talk("set speech on")
    worker.report(MISSING)
    talk.pick("Voice and sounds", "Speech", "Yes")
    assert not talk.settings.speech
    talk.sound.close()

"""What the speaker asks of its worker. The test stands in the worker's place, so needs no sound."""

from queue import Queue

import pytest

from ludo_access.audio.protocol import Report
from ludo_access.audio.sound import Sound
from ludo_access.audio.speaker import Speaker
from ludo_access.narration.announcement import Cue, Sentence, Stroke, Wordless
from tests.support.talk import Talk

CAPTURE, PROMPT = Sentence("You are captured.", vital=True), Sentence("Your turn:")


class Worker:
    def __init__(self):
        self.request, self._reports = None, Queue()

    def send(self, request):
        self.request = request

    def events(self):
        while report := self._reports.get():
            yield report
            self._reports.task_done()

    def end(self):
        self._reports.put(None)

    def report(self, *report):
        """Returns once the speaker has taken it in."""
        self._reports.put(report)
        self._reports.join()

    @property
    def texts(self):
        return [item.text for item in self.request.items]


@pytest.fixture
def worker(monkeypatch):
    worker = Worker()
    monkeypatch.setattr("ludo_access.audio.speaker.WorkerProcess", lambda _folder: worker)
    return worker


@pytest.fixture
def wanted():
    return Talk().settings.hearing._replace(speech=True, sounds=True)


@pytest.fixture
def speaker(worker, tmp_path):
    speaker = Speaker(tmp_path, lambda: None)
    yield speaker
    speaker.close()


def test_vital_news_is_owed_until_it_has_been_heard(speaker, worker, wanted):
    speaker.announce([CAPTURE, PROMPT], wanted)
    speaker.announce([PROMPT], wanted)
    assert worker.texts == [CAPTURE.text, PROMPT.text]
    worker.report(Report.HEARD, worker.request.serial, 0)
    speaker.announce([PROMPT], wanted)
    assert worker.texts == [PROMPT.text]


def test_a_cue_goes_with_the_first_words_and_costs_none_of_the_rest(speaker, worker, wanted):
    speaker.announce([Sentence("You roll 3. No move. Too high.", Cue.DIE)], wanted)
    assert worker.texts == ["You roll 3.", "No move.", "Too high."]
    assert [item.strokes for item in worker.request.items] == [(Stroke(Cue.DIE),), (), ()]


def test_wordless_sounds_never_hold_up_the_first_words(speaker, worker, wanted):
    step = Wordless("", strokes=(Stroke(Cue.STEP),))
    speaker.announce([step, CAPTURE, step, PROMPT], wanted)
    assert worker.texts == [CAPTURE.text, "", PROMPT.text]
    assert worker.request.items[0].strokes == step.strokes


def test_a_trouble_wakes_the_listener_once_without_waiting_for_a_key(worker, tmp_path):
    sound, woken = Sound(tmp_path), []
    sound.call_on_notice(lambda: woken.append(True))
    sound.start()
    worker.report(Report.NO_DEVICE)
    worker.report(Report.NO_DEVICE)
    sound.close()
    assert len(woken) == 1
    ((notice,),) = sound.take_notices()
    assert "No sound device works" in notice.text

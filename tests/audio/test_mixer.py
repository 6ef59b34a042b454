import numpy as np
import pytest

from ludo_access.audio.mixer import ROOM_BESIDE_WORDS, UNDER_SPEECH, Clip, Mixer


@pytest.mark.parametrize(("peak", "beside"), [(0.25, 0.25 * UNDER_SPEECH), (1, ROOM_BESIDE_WORDS)])
def test_cues_give_way_to_words_and_come_back(peak, beside):
    mixer, words = Mixer(), np.zeros((1000, 1), np.float32)
    mixer.begin(1, 1.0)
    mixer.add(1, Clip(words, np.full((4000, 2), peak, np.float32), lambda: None))
    assert mixer.pull(1000) == pytest.approx(beside)
    assert mixer.pull(2000)[-1] == pytest.approx(peak)
    mixer.add(1, Clip(words, None, lambda: None))
    assert mixer.pull(1000)[120:] == pytest.approx(beside)


def test_a_lead_is_heard_alone_and_the_next_sentence_waits_for_the_rest():
    mixer, words = Mixer(), np.full((1000, 1), 2, np.float32)
    mixer.begin(1, 1.0)
    mixer.add(1, Clip(words, np.ones((4000, 2), np.float32), lambda: None, lead=500))
    mixer.add(1, Clip(words[:0], None, lambda: None))
    mixer.add(1, Clip(words, None, lambda: None))
    heard = np.concatenate([mixer.pull(240) for _ in range(25)])[:, 0]
    assert heard[:500] == pytest.approx(1)
    assert heard[620:1500] == pytest.approx(2 + ROOM_BESIDE_WORDS)
    assert heard[1500:4000].max() <= 1 and heard[4000:5000] == pytest.approx(2)


def test_the_mixer_never_plays_a_stale_clip():
    mixer, heard = Mixer(), []
    clip = Clip(np.ones((10, 1), np.float32), None, lambda: heard.append(1))
    mixer.begin(1, 1.0)
    mixer.add(1, clip)
    assert mixer.pull(4).all()
    mixer.begin(2, 1.0)
    mixer.add(1, clip)
    assert not mixer.pull(20).any() and heard == []

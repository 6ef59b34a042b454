import pytest

from ludo_access.audio.synths.system import SystemVoices, _windows_language
from tests.support.program import needs


@needs("espeak-ng")
def test_a_change_of_rate_is_not_lost_while_espeak_is_still_busy_with_it(tmp_path, monkeypatch):
    system = SystemVoices(str(tmp_path))
    monkeypatch.setattr("pyttsx3.drivers._espeak.IsPlaying", lambda: True)
    for _ in range(20):
        fast, slow = (len(system.render("Go on.", system.voices[0], r)[0]) for r in (400, 100))
        assert slow > 2 * fast


@pytest.mark.parametrize(
    ("locale_id", "code"), [(0x409, "en"), (0x809, "en"), (0x411, "ja"), (0x580A, "es"), (0, "")]
)
def test_a_windows_voice_has_the_language_of_its_locale_in_any_region(locale_id, code):
    assert _windows_language(locale_id) == code

"""How each setting is told and changed in a conversation. Most need only the plain control."""

from typing import Any

from ludo_access.dialog.controls.plain import Control, MillisecondsControl, SwitchControl
from ludo_access.dialog.controls.play import (
    LanguageControl,
    LevelControl,
    LookoutControl,
    RelayControl,
    ViewControl,
)
from ludo_access.dialog.controls.voices import (
    RateControl,
    SoundsControl,
    SoundVolumeControl,
    SpeechControl,
    VoiceControl,
    VolumeControl,
)
from ludo_access.settings.setting_types import MillisecondsSetting, Setting, SwitchSetting
from ludo_access.settings.values import SETTINGS, Settings

SPEECH = SpeechControl(Settings.speech)
RATE = RateControl(Settings.rate)
VOLUME = VolumeControl(Settings.volume)
VIEW = ViewControl(Settings.view)
_SPECIAL: tuple[Control[Any], ...] = (
    VIEW,
    SPEECH,
    RATE,
    VOLUME,
    SoundsControl(Settings.sounds),
    SoundVolumeControl(Settings.sound_volume),
    VoiceControl(Settings.voices),
    LanguageControl(Settings.language),
    LevelControl(Settings.level),
    RelayControl(Settings.relay),
    LookoutControl(Settings.look_for_friends),
)


def _control_of(setting: Setting[Any]) -> Control[Any]:
    for control in _SPECIAL:
        if control.setting is setting:
            return control
    if isinstance(setting, MillisecondsSetting):
        return MillisecondsControl(setting)
    return SwitchControl(setting) if isinstance(setting, SwitchSetting) else Control(setting)


CONTROLS = {words: _control_of(setting) for words, setting in SETTINGS.items()}

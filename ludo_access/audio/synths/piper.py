"""Natural voices through Piper, where the optional extra is installed and a model is at hand."""

import json
import textwrap
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ludo_access.audio.instruments import Samples
from ludo_access.audio.synths import load_onnx_runtime
from ludo_access.audio.voices import PIPER_PREFIX, Voice

RATES = (115, 130, 145, 170, 195, 220, 245)  # Any faster, and numbers are lost.
# Measured: a length scale of 1 speaks 145 words a minute, and 0.5 speaks 245.
_SCALE_BY_MINUTES_A_WORD = np.polyfit((1 / 145, 1 / 245), (1.0, 0.5), 1)
# The model takes some 30 MB for each second that it renders at once. This keeps it to about three.
_PHONEMES_FOR_EACH_RATE_UNIT = 0.27
_BAD_CONFIGURATION = (ValueError, LookupError, TypeError, AttributeError)  # JSON of any shape.


def _configuration(model: Path) -> Any:
    return json.loads(model.with_name(f"{model.name}.json").read_text("utf-8-sig"))


def _load(model: Path) -> Any:
    onnxruntime = load_onnx_runtime()
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # They never give back.
    # Optimizing the graph doubles the loading, and saves no time after it.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(_configuration(model)), espeak_data_dir=Path())


def _phonemes(model: Any, text: str) -> Any:
    """The phonemes of each sentence.

    Piper's espeak knows its data folder only as ".": given a path that it cannot open, such as
    one outside ASCII on Windows, it ends the process.
    """
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    with chdir(ESPEAK_DATA_DIR):
        return model.phonemize(text)


class _InUse(NamedTuple):
    voice: Voice
    model: Future[Any]


class Piper:
    def __init__(self, folder: Path, report_cause: Callable[[str], None]) -> None:
        self._models: dict[Voice, Path] = {}
        self._loader = ThreadPoolExecutor(1)
        self._in_use: _InUse | None = None  # One at a time, for the memory.
        for model in sorted(folder.absolute().rglob("*.onnx")):
            try:
                self._add(model)
            except (ImportError, OSError, *_BAD_CONFIGURATION) as error:
                report_cause(f"{model.name}: {type(error).__name__}: {error}")
        self.voices = list(self._models)

    def _add(self, model: Path) -> None:
        if not find_spec("piper"):
            raise ImportError("the natural-voice extra is not installed")
        configuration = _configuration(model)
        # Piper would fetch the data for some other kinds by itself.
        if (kind := configuration.get("phoneme_type", "espeak")) != "espeak":
            raise ValueError(f"phoneme_type {kind}")
        language = configuration["espeak"]["voice"].partition("-")[0]
        name = f"Piper {configuration.get('dataset') or model.stem}"
        self._models[Voice(PIPER_PREFIX + model.stem, name, language, RATES)] = model

    def _loading(self, voice: Voice) -> Future[Any]:
        if self._in_use is None or self._in_use.voice != voice:
            self._in_use = _InUse(voice, self._loader.submit(_load, self._models[voice]))
        return self._in_use.model

    def is_ready(self, voice: Voice) -> bool:
        if self._in_use and self._in_use.voice != voice and not self._in_use.model.done():
            return False
        return self._loading(voice).done()

    def render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        model = self._loading(voice).result()
        from piper import SynthesisConfig

        scale = float(np.polyval(_SCALE_BY_MINUTES_A_WORD, 1 / rate))
        # Without noise a sentence sounds the same each time, and its numbers stay clear.
        manner = SynthesisConfig(length_scale=scale, noise_scale=0, noise_w_scale=0)
        parts = [np.zeros(0, np.float32)]
        for phonemes in _phonemes(model, text):
            for phrase in _even_parts("".join(phonemes), rate * _PHONEMES_FOR_EACH_RATE_UNIT):
                parts.append(model.phoneme_ids_to_audio(model.phonemes_to_ids([*phrase]), manner))
        return np.concatenate(parts), model.config.sample_rate


def _even_parts(phonemes: str, longest: float) -> list[str]:
    """Cut between words, leaving no stray last word."""
    count = len(phonemes) // longest + 1
    return textwrap.wrap(phonemes, int(min(longest, len(phonemes) / count + 8)))

"""Fetches the natural voice's model, when the player asks for it."""

import hashlib
import os
from collections.abc import Generator
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import urlopen

from ludo_access.audio.voices import PIPER_PREFIX

_MODEL = "en_US-ljspeech-medium"
_ADDRESS = "{hub}/rhasspy/piper-voices/resolve/{revision}/en/en_US/ljspeech/medium/{name}"
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"  # Its files have the hashes below.
_SILENT_SECONDS = 60
_BLOCK_BYTES = 256 * 1024


class ModelFile(NamedTuple):
    name: str
    size: int
    sha256: str


# The model comes last: a voice is listed as soon as that file is there.
FILES = (
    ModelFile(
        f"{_MODEL}.onnx.json",
        4972,
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    ModelFile(
        f"{_MODEL}.onnx",
        63_531_379,
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    ),
)
SIZE = sum(file.size for file in FILES)
VOICE_ID, LANGUAGE = PIPER_PREFIX + _MODEL, "en"


class WrongFileError(Exception):
    """What arrived is cut short, or is not the file that was asked for."""


def _is_whole(path: Path, file: ModelFile) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def is_fetched(folder: Path) -> bool:
    return all(_is_whole(folder / file.name, file) for file in FILES)


def _open(file: ModelFile) -> Any:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")

    def at(revision: str) -> Any:
        address = _ADDRESS.format(hub=hub, revision=revision, name=file.name)
        return urlopen(address, timeout=_SILENT_SECONDS)

    try:
        return at(REVISION)
    except HTTPError as error:
        if error.code != HTTPStatus.NOT_FOUND:
            raise
    return at("main")  # A mirror may keep no history. The hash still decides.


def fetch(folder: Path) -> Generator[int, None, None]:
    """Yield the bytes received so far. Unless all arrives whole, nothing is left."""
    folder.mkdir(parents=True, exist_ok=True)
    parts = {file: folder / f"{file.name}.part" for file in FILES}
    done = 0
    try:
        for file, part in parts.items():
            with _open(file) as source, part.open("wb") as target:
                while target.tell() <= file.size and (block := source.read(_BLOCK_BYTES)):
                    done += target.write(block)
                    yield done
            if not _is_whole(part, file):
                raise WrongFileError(file.name)
        for file, part in parts.items():
            part.replace(folder / file.name)
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)

"""The messages in the source, as the translators' template has them."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from tests.support.program import ROOT


def write_template(folder):
    path = Path(folder) / "ludo.pot"
    subprocess.run([sys.executable, ROOT / ".ci/template.py", path], check=True)
    return path


@cache
def extracted():
    with tempfile.TemporaryDirectory() as folder, write_template(folder).open("rb") as file:
        return [message for message in read_po(file) if message.id]


def strings_in(value):
    """Every string among the values of some part of a words.toml."""
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value
    return [text for part in parts for text in strings_in(part)]

"""The messages in the source, as the documented command extracts them."""

import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from tests.support.program import ROOT


@cache
def extracted():
    manual = (ROOT / "docs/development.md").read_text("utf-8")
    arguments = re.search(r"(?m)^uv run pybabel (extract .*)$", manual)[1].split()
    with tempfile.TemporaryDirectory() as folder:
        arguments[arguments.index("-o") + 1] = template = Path(folder) / "ludo.pot"
        babel = [sys.executable, "-m", "babel.messages.frontend", "--quiet"]
        subprocess.run([*babel, *arguments], cwd=ROOT, check=True)
        with template.open("rb") as file:
            return [message for message in read_po(file) if message.id]

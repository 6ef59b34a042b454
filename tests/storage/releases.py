"""The code of each earlier release, from the project's history."""

import io
import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.program import ROOT, quiet_environment, said

COMMITS = {1: "aa6efe3", 2: "8edae03", 3: "1a9321e", 4: "c05d673"}  # By the format that it wrote.


def extract(old_format, parent):
    folder = parent / f"release-{old_format}"
    if not folder.exists():
        if not (shutil.which("git") and (ROOT / ".git").exists()):
            pytest.skip("needs git and the project's history")
        command = ["git", "archive", "--format=zip", COMMITS[old_format], "ludo_access", "locales"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        if done.returncode:
            pytest.skip(f"needs commit {COMMITS[old_format]}: {done.stderr.decode()}")
        zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


def scripted(code, home, launches, first_seed=1):
    """What each launch tells, when the code in this folder runs it on the data in `home`."""
    told = said(
        typed=[json.dumps([first_seed, launches])],
        command=[sys.executable, "-m", "tests.storage.scripted"],
        env=quiet_environment(home) | {"PYTHONPATH": str(ROOT)},
        cwd=code,
    )
    return json.loads(told)

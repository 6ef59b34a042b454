import os
import subprocess

import pytest

from tests.support.program import ROOT, needs, run, said, whole_game

pytestmark = needs("uv", "git")


def sh(*command, cwd=ROOT):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.soak
def test_it_plays_outside_the_checkout(source, tmp_path):
    if source == "wheel":
        sh("uv", "build", "--out-dir", tmp_path)  # By way of the source distribution.
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    sh("uv", "venv", tmp_path / "venv")
    sh("uv", "pip", "install", "--python", tmp_path / "venv", package, cwd=tmp_path)
    installed = {
        "command": [tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "ludo"]
    }
    for language, ending in (("en", " win"), ("ja", "が勝ちました。")):
        assert ending in whole_game(
            "--quick", "--level", "expert", "--lang", language, cwd=tmp_path, **installed
        )
    assert "Ludo Access" in said("--version", cwd=tmp_path, **installed)

    assert "--extra friends" in run("invite", cwd=tmp_path, **installed).stderr
    with_extra = f"ludo-access[friends] @ {package.as_uri() if source == 'wheel' else package}"
    sh("uv", "pip", "install", "--python", tmp_path / "venv", with_extra, cwd=tmp_path)
    tried = run("invite", cwd=tmp_path, **installed)  # No server is running.
    assert "127.0.0.1 refuses connections" in tried.stdout + tried.stderr

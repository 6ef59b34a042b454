import os
import subprocess
import tomllib

import pytest

from tests.support.program import ROOT, needs, run, said, whole_game
from tests.whole.test_friends_windows import Side, assert_they_agree

pytestmark = [pytest.mark.soak, needs("uv", "git")]

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = [  # With the version of macOS.
    ("x86_64-pc-windows-msvc", ""),
    ("aarch64-pc-windows-msvc", ""),
    ("x86_64-manylinux_2_28", ""),
    ("aarch64-manylinux_2_28", ""),
    ("x86_64-apple-darwin", "13.0"),
    ("aarch64-apple-darwin", "13.0"),
    ("aarch64-apple-darwin", "15.0"),
]
WITHOUT_WHEELS = {("aarch64-apple-darwin", "13.0"): {"autobahn"}}  # As docs/installing.md says.


def sh(*command, cwd=ROOT):
    done = subprocess.run(list(map(str, command)), cwd=cwd, check=False, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.mark.parametrize(("platform", "macos"), PLATFORMS)
def test_the_documented_install_has_wheels(platform, macos, monkeypatch):
    """Resolve as a player's install does, with the newest versions and not uv.lock.

    `--only-binary` would hide a missing wheel, by going back to an older version that has one.
    """
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", macos)
    for python in PYTHONS:
        lock = sh(
            *("uv", "pip", "compile", "pyproject.toml", "--extra", "friends"),
            *("--python-platform", platform, "--python-version", python),
            *("--no-python-downloads", "--format", "pylock.toml"),
        )
        wheels = {each["name"]: each.get("wheels") for each in tomllib.loads(lock)["packages"]}
        assert "magic-wormhole" in wheels
        missing = {name for name in wheels if not wheels[name]}
        assert missing == WITHOUT_WHEELS.get((platform, macos), set()), python


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.usefixtures("relay")
def test_it_plays_and_meets_a_friend_outside_the_checkout(source, tmp_path):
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
    homes = tmp_path / "host", tmp_path / "guest"
    host_options, guest_options = (
        installed | {"cwd": tmp_path, "env": os.environ | {"LUDO_ACCESS_HOME": str(home)}}
        for home in homes
    )
    with (
        Side("invite", "--quick", "--names", "Ann", **host_options) as host,
        Side("join", host.code(), "--names", "Ben", **guest_options) as guest,
    ):
        assert_they_agree(host, guest, *homes)

"""The installer in a fresh Wine prefix. Run by .ci/windows-installer-test, not a plain pytest."""

import json
import os
import re
import shutil
import sqlite3
import struct
import subprocess
import time
import tomllib
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.support.board import Board
from tests.support.ear import Ear, seconds
from tests.support.program import ROOT, Piped, eventually, positions_in, run, said, whole_game
from tests.support.terminal import Tty
from tests.whole.test_friends_windows import COMPILER, Side, assert_they_agree

USER = "山田 太郎"
FOLDER = rf"C:\users\{USER}\AppData\Local\Programs\Ludo Access"
LUDO = ["wine", rf"{FOLDER}\ludo.exe"]
PYTHON = ["wine", rf"{FOLDER}\runtime\python.exe"]
# Under Wine 8 Python cannot start with a plain file, such as pytest's, as a standard stream.
PIPED = {"command": LUDO, "stderr": subprocess.STDOUT}
APPS_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\LudoAccess"
LOCALES = {"en": "en_US", "ja": "ja_JP", "es": "es_ES"}
SHORTCUTS = {
    "en": ("Ludo Access for screen readers", "Ludo Access with speech", "Ludo Access board"),
    "es": ("Ludo Access para lectores de pantalla", "Ludo Access con voz", "Ludo Access tablero"),
    "ja": ("Ludo Access スクリーンリーダー用", "Ludo Access 音声つき", "Ludo Access 盤面"),
}
PAUSE = {"es": "PulsaQ", "en": "PressQ", "ja": "Qキー"}
CONTROL_ALT_SHIFT_G = 0x0700 | ord("G")


class Windows:
    def __init__(self, prefix):
        self.profile = prefix / "drive_c/users" / USER
        self.folder = self.profile / "AppData/Local/Programs/Ludo Access"
        self.data = self.profile / "AppData/Local/ludo-access"
        self.packages = self.folder / "runtime/Lib/site-packages"
        self.desktop = self.profile / "Desktop"
        self.start_menu = self.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"

    def install(self, variable="LUDO_INSTALLER"):
        return wine(os.environ[variable], "/S")

    def uninstall(self):
        assert wine(rf"{FOLDER}\uninstall.exe", "/S") == 0
        # It goes on in a copy of itself, and removes this key last.
        assert eventually(lambda: wine("reg", "query", rf"HKCU\{APPS_KEY}") != 0, 120)

    def shortcuts(self):
        return set(self.profile.rglob("*.lnk"))

    def shortcuts_in(self, language):
        places = (self.desktop, self.start_menu)
        return {place / f"{name}.lnk" for place in places for name in SHORTCUTS[language]}

    def files(self):
        return {path for path in self.folder.rglob("*") if path.is_file()}

    def saved(self):
        return {path: path.read_bytes() for path in self.data.iterdir()}


def wine(*arguments):
    """With no pipes, which any service that Wine starts would hold open."""
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return subprocess.run(["wine", *arguments], timeout=300, check=False, **nowhere).returncode


def in_apps(name):
    script = (
        "import json, sys, winreg; key = winreg.OpenKey(winreg.HKEY_CURRENT_USER, sys.argv[1]);"
        "print(json.dumps(winreg.QueryValueEx(key, sys.argv[2])[0]))"
    )
    return json.loads(said("-c", script, APPS_KEY, name, command=PYTHON))


def read_shortcut(path):
    """The parts of a .lnk file, as Microsoft's MS-SHLLINK lays them out."""
    data = path.read_bytes()
    flags, hot_key = struct.unpack_from("<I40xH", data, 20)
    at, link = 76, {"hot_key": hot_key}
    at += 2 + struct.unpack_from("<H", data, at)[0] if flags & 1 else 0
    at += struct.unpack_from("<I", data, at)[0] if flags & 2 else 0
    link["program"] = re.findall(rb"[\w-]+\.exe", data[:at])[-1].decode()
    for bit, name in enumerate(("comment", "relative", "folder", "arguments"), start=2):
        if flags >> bit & 1:
            end = at + 2 + 2 * struct.unpack_from("<H", data, at)[0]
            link[name], at = data[at + 2 : end].decode("utf-16-le").rstrip("\0"), end
    return link


def games_played():
    tables = json.loads(said("stats", "--json", command=LUDO))["by_players"]
    return sum(tally["played"] for tally in tables.values())


def shown(tty):
    return "".join("".join(tty.screen().display).split())


def is_japanese(text):
    return bool(re.search("[ぁ-ん]", text))


@contextmanager
def without(path):
    hidden = path.rename(path.with_suffix(".hidden"))
    try:
        yield
    finally:
        hidden.rename(path)


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    root = tmp_path_factory.mktemp("windows")
    for name in LOCALES.values():
        subprocess.run(["localedef", "-i", name, "-f", "UTF-8", root / f"{name}.UTF-8"], check=True)
    # Debian's wine warns on standard error unless WINEDEBUG is this.
    settings = {"WINEDEBUG": "-all", "WINEPREFIX": str(root / "prefix"), "WINEARCH": "win64"}
    settings |= {"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b"}
    settings |= {"USER": USER, "LOCPATH": str(root), "LC_ALL": "en_US.UTF-8"}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, value)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "WINEPATH", "LANGUAGE"):
            patch.delenv(name, raising=False)
        (root / "prefix").mkdir()
        subprocess.run(["wineserver", "--persistent"], check=True)
        try:
            assert wine("wineboot", "--init") == wine("winecfg", "-v", "win10") == 0
            library = root / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
            source = ROOT / ".ci/bcryptprimitives.c"
            subprocess.run([COMPILER, "-shared", "-o", library, source], check=True)
            windows = Windows(root / "prefix")
            for link in filter(Path.is_symlink, list(windows.profile.rglob("*"))):
                link.unlink()  # Desktop, Documents and others lead to the real home folder.
                link.mkdir()
            yield windows
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)
            subprocess.run(["wineserver", "--wait"], check=False)
            shutil.rmtree(root / "prefix")


@pytest.fixture
def windows(machine, home, monkeypatch):
    """An English Windows with the game installed and never played."""
    for name in ("LUDO_ACCESS_HOME", "LANGUAGE"):
        monkeypatch.delenv(name)
    if machine.shortcuts() != machine.shortcuts_in("en"):
        assert machine.install() == 0
    shutil.rmtree(machine.data, ignore_errors=True)
    return machine


@pytest.fixture
def system_language(windows, language, monkeypatch):
    monkeypatch.setenv("LC_ALL", f"{LOCALES[language]}.UTF-8")
    return language


def test_size():
    assert Path(os.environ["LUDO_INSTALLER"]).stat().st_size <= 60_000_000


def test_it_is_listed_in_apps_with_the_games_version(windows):
    assert in_apps("DisplayName") == "Ludo Access"
    assert said("--version", command=LUDO).split()[-1] == in_apps("DisplayVersion")


def test_all_that_is_packed_is_as_locked_and_has_its_license(windows):
    def plain(name):
        return re.sub(r"_|\.(?=[a-z])", "-", name.lower())

    lock = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    wheels = {plain(path.stem) for path in windows.packages.glob("*.dist-info")}
    assert len(wheels) > 1
    assert wheels <= {plain(f"{package['name']}-{package['version']}") for package in lock}

    folders = (windows.folder / "licenses").iterdir()
    licensed = {plain(path.name) for path in folders if any(path.rglob("*"))}
    assert [name.rpartition("-")[0] for name in wheels - licensed] == ["ludo-access"]
    others = {re.sub(r"-[\d.]+$", "", name) for name in licensed - wheels}
    assert others >= {"python", "openssl", "libffi", "libsqlite", "vc14-runtime", "ucrt", "nsis"}


def test_a_whole_game_in_the_systems_language(windows, system_language):
    assert is_japanese(whole_game(**PIPED)) == (system_language == "ja")
    assert games_played() == 1
    assert (windows.data / "ludo.sqlite3").exists()


def meet_a_friend(windows, friends_home):
    env = os.environ | {"LUDO_ACCESS_HOME": str(friends_home)}
    with (
        Side("invite", "--quick", "--names", "Ann", env=env) as host,
        Side("join", host.code(), "--names", "Ben", command=LUDO) as guest,
    ):
        assert_they_agree(host, guest, friends_home, windows.data)


@pytest.mark.usefixtures("relay")
def test_it_plays_with_a_friend(windows, tmp_path):
    meet_a_friend(windows, tmp_path / "friend")


@pytest.mark.usefixtures("relay")
def test_over_version_0_4_it_keeps_the_games_plays_and_meets_a_friend(windows, tmp_path):
    fresh_files, version = windows.files(), in_apps("DisplayVersion")
    windows.uninstall()
    try:
        assert windows.install("LUDO_OLD_INSTALLER") == 0
        assert said("--version", command=LUDO).split()[-1] == "0.4.0"
        whole_game(**PIPED)
        unfinished = positions_in(said("--new", command=LUDO, typed=["roll", "position"]))
    finally:  # The other tests share this Windows.
        assert windows.install() == 0

    assert windows.files() == fresh_files
    assert windows.shortcuts() == windows.shortcuts_in("en")
    assert said("--version", command=LUDO).split()[-1] == in_apps("DisplayVersion") == version
    assert games_played() == 1
    assert positions_in(said(command=LUDO, typed=["position"])) == unfinished != []
    whole_game(**PIPED)
    assert games_played() == 2
    meet_a_friend(windows, tmp_path / "friend")


def test_numpy_loads_while_a_piped_game_waits_for_a_friend(windows):
    """The end of a game needs it, and may come by the friend's move while a line is awaited."""
    script = (
        "import os, time, types; from ludo_access.console.pipe import _InputSource\n"
        "source = _InputSource(); source.wake()\n"
        "source.next_input(types.SimpleNamespace(is_meeting=True), wants_line=True)\n"
        "time.sleep(0.5); import numpy.random; os._exit(0)"
    )
    with Side("-c", script, command=PYTHON) as side:
        assert eventually(lambda: side.has_ended, 20)
        assert side.process.returncode == 0, side.told


def test_a_japanese_console_with_narrow_blocks_gets_the_fine_board(windows, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    monkeypatch.delenv("WT_SESSION", raising=False)
    code_page = "import ctypes; print(ctypes.windll.kernel32.GetOEMCP())"
    assert said("-c", code_page, command=PYTHON).strip() == "932"
    # In English, since Wine prints each Japanese letter of the board twice.
    with Board("--view", "board", "--lang", "en", command=LUDO, size=(80, 24)) as board:
        assert eventually(lambda: "R1" in board.text, 60), board.text
        assert eventually(lambda: board.text.count("▀") > 20), board.text


def test_libraries_load_with_nothing_on_the_path(windows):
    modules = "bz2, ctypes, hashlib, lzma, pyexpat, sqlite3, ssl, zlib"
    modules += ", comtypes.client, miniaudio, numpy.random, pythoncom, pyttsx3, soundfile"
    modules += ", certifi, noise.connection, pyperclip, wormhole"
    script = f"import os; os.environ['PATH'] = ''; import {modules}; ssl.create_default_context()"
    said("-c", script, command=PYTHON)


def test_another_python_does_not_disturb_it(windows, tmp_path):
    own = windows.profile / "AppData/Roaming/Python/Python311/site-packages"
    for folder in (own, tmp_path):
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("ludo_access", "platformdirs", "sitecustomize", "usercustomize"):
            (folder / f"{name}.py").write_text("import os; os._exit(9)")
    env = dict.fromkeys(("PYTHONPATH", "PYTHONHOME"), f"Z:{tmp_path}") | {"PYTHONUTF8": "wrong"}
    try:
        assert json.loads(said("stats", "--json", command=LUDO, env=env, cwd=tmp_path))
    finally:
        shutil.rmtree(own)


def test_arguments_and_status_pass_through_pipes(windows):
    done = run("--two 言葉", command=LUDO)
    assert (done.returncode, done.stdout) == (2, "")
    assert "two 言葉" in done.stderr
    assert PAUSE["en"] not in done.stderr.replace(" ", "")


def test_the_talking_shortcut_speaks_and_the_other_does_not(windows):
    for_readers, talking, _ = (
        read_shortcut(windows.desktop / f"{name}.lnk")["arguments"] for name in SHORTCUTS["en"]
    )
    # Wine has no voice. The installed Python takes no PYTHONPATH, so the stand-in goes inside.
    stand_in = windows.packages / "sitecustomize.py"
    (search_path,) = windows.folder.glob("runtime/*._pth")
    as_installed = search_path.read_text()
    try:
        shutil.copy(ROOT / "tests/support/fake_sapi/sitecustomize.py", stand_in)
        search_path.write_text(as_installed + "import site\n")
        with Ear() as ear:

            def heard(*flags):
                ear.mark()
                said(*flags, "--no-sounds", command=LUDO, env=ear.env)
                ear.wait_for_silence()
                return seconds(ear.samples())

            # Someone who has never pressed a key is told of the voice after 20 seconds.
            with Tty(
                *for_readers.split(), "--no-sounds", command=LUDO, env=ear.env, wait=False
            ) as tty:
                assert eventually(lambda: "Roll:" in shown(tty), 60), shown(tty)
                ear.mark()
                assert ear.wait_for_sound()
                assert ear.first_sound() > 10
                tty.send("quit\r")
                assert tty.ends() == 0
            ear.wait_for_silence()

            assert heard(*talking.split()) > 0.4
            said(command=LUDO, typed=["set speech on"], env=ear.env)
            assert heard() > 0.4
            assert heard(*for_readers.split()) == 0
    finally:
        search_path.write_text(as_installed)
        stand_in.unlink(missing_ok=True)


def test_the_talking_shortcut_opens_the_game(windows, monkeypatch):
    # Wine writes a shortcut's target in the system's code page, which must hold the user's name.
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert windows.install() == 0
    shortcut = rf"C:\users\{USER}\Desktop\{SHORTCUTS['ja'][1]}.lnk"
    try:
        assert wine("start", shortcut) == 0
        assert eventually((windows.data / "ludo.sqlite3").exists, 60)
    finally:
        wine("taskkill", "/f", "/im", "ludo.exe")
    # The game and its worker end with the launcher, or the installer would refuse.
    assert eventually(lambda: windows.install() == 0, 60)


def test_the_readers_launcher_asks_for_conhost(windows):
    # Wine's conhost runs no command, so only the request is seen, in Wine's own trace.
    command = ["wine", rf"{FOLDER}\ludo-classic.exe"]
    flags = "--no-speech", "--offer-speech"
    trace = run(*flags, command=command, env={"WINEDEBUG": "-all,+process"}).stderr
    assert r"conhost.exe .\\ludo.exe --no-speech --offer-speech" in trace


def test_the_readers_launcher_opens_the_game_in_a_legacy_console(windows):
    value = (r"HKCU\Console", "/v", "ForceV2", "/f")
    assert wine("reg", "add", *value, "/t", "REG_DWORD", "/d", "0") == 0
    try:
        assert wine(rf"{FOLDER}\ludo-classic.exe", "--no-speech", "--offer-speech") == 0
        assert eventually((windows.data / "ludo.sqlite3").exists, 60)
    finally:
        wine("taskkill", "/f", "/im", "ludo.exe")
        wine("reg", "delete", *value)


@pytest.mark.parametrize("can_save", [True, False])
def test_its_own_window_waits_only_when_changes_are_not_saved(windows, can_save):
    said(command=LUDO, typed=["roll"])
    if not can_save:
        with closing(sqlite3.connect(windows.data / "ludo.sqlite3")) as newer:
            newer.execute("PRAGMA user_version = 99")
    with Tty("--new", command=LUDO, wait=False) as tty:
        assert eventually(lambda: "Roll:" in shown(tty), 60), shown(tty)
        tty.send("quit\r")
        if not can_save:
            assert eventually(lambda: PAUSE["en"] in shown(tty), 60), shown(tty)
            assert "arenotsaved" in shown(tty) and "error" not in shown(tty)
            assert tty.process.poll() is None
            tty.send("q")
        assert tty.ends() == 0


def test_its_own_window_waits_on_an_error(windows, system_language):
    with Tty("--no-such-flag", command=LUDO, wait=False) as tty:
        assert eventually(lambda: PAUSE[system_language] in shown(tty), 60), shown(tty)
        assert "--no-such-flag" in shown(tty)
        tty.send(" \r1")
        time.sleep(1)
        assert tty.process.poll() is None
        tty.send("q")
        assert tty.ends() == 2


@pytest.mark.parametrize("lost", ["python.exe", "python311.dll", "Lib/encodings"])
def test_its_own_window_waits_when_python_cannot_start(windows, lost):
    with without(windows.folder / "runtime" / lost), Tty(command=LUDO, wait=False) as tty:
        assert eventually(lambda: PAUSE["en"] in shown(tty), 60), shown(tty)
        assert tty.process.poll() is None
        tty.send("q")
        assert tty.ends() != 0


def test_no_waiting_after_success_or_in_a_shell(windows):
    with Tty("--version", command=LUDO, wait=False) as tty:
        assert tty.ends() == 0
    with Tty("--no-such-flag", command=["wine", "cmd", "/c", LUDO[1]], wait=False) as tty:
        assert tty.ends() == 2


def test_a_running_game_is_left_alone(windows):
    with Piped(**PIPED) as game:
        before = windows.files()
        assert windows.install() == 2
        assert wine(rf"{FOLDER}\uninstall.exe", "/S", "_?=C:\\") == 2
        assert windows.files() == before
        game.play_out()


def test_upgrading_renews_files_and_shortcuts_and_keeps_the_data(windows, system_language):
    whole_game(**PIPED)
    saved = windows.saved()
    stale, changed = windows.packages / "ludo_access/old.py", windows.folder / "ludo.exe"
    stale.touch()
    changed.write_bytes(b"old")

    assert windows.install() == 0
    assert not stale.exists()
    assert windows.saved() == saved
    assert games_played() == 1

    assert windows.shortcuts() == windows.shortcuts_in(system_language)
    for place, hot_key in ((windows.desktop, CONTROL_ALT_SHIFT_G), (windows.start_menu, 0)):
        links = [read_shortcut(place / f"{name}.lnk") for name in SHORTCUTS[system_language]]
        assert [(it["program"], it["arguments"], it["folder"], it["hot_key"]) for it in links] == [
            ("ludo-classic.exe", "--no-speech --offer-speech", FOLDER, 0),
            ("ludo.exe", "--speech", FOLDER, hot_key),
            ("ludo.exe", "watch", FOLDER, 0),
        ]


@pytest.mark.parametrize("own_files", [[], ["notes.txt"]], ids=["all", "but the player's file"])
def test_uninstalling_keeps_the_data(windows, own_files):
    said(command=LUDO, typed=["roll"])
    saved = windows.saved()
    for name in own_files:
        (windows.folder / name).touch()
    assert in_apps("QuietUninstallString") == rf'"{FOLDER}\uninstall.exe" /S'

    windows.uninstall()
    assert [path.name for path in windows.folder.glob("*")] == own_files
    assert windows.folder.exists() == bool(own_files)
    assert not windows.shortcuts()
    assert windows.saved() == saved != {}

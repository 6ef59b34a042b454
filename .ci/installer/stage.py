"""Lays out what the installer packs. Usage: stage.py CONDA_PREFIX WHEELS OUTPUT"""

import compileall
import json
import re
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path
from py_compile import PycInvalidationMode

TAG = f"python{sys.version_info.major}{sys.version_info.minor}"
# These go beside python.exe, where Windows finds them without the PATH.
# Windows has its own ucrtbase.dll, but Wine's lacks functions that numpy needs.
BINARIES = [
    *("python.exe", "python3.dll", f"{TAG}.dll", "zlib.dll", "ucrtbase.dll", "msvcp140.dll"),
    *("vcruntime140.dll", "vcruntime140_1.dll"),
    *(f"Library/bin/{name}.dll" for name in ("ffi-*", "libcrypto-*", "libssl-*", "sqlite3")),
    *(f"Library/bin/{name}.dll" for name in ("libbz2", "libexpat", "liblzma")),
]
UNUSED_IN_PYTHON = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "test", "tests", "_test*", "*_test.pyd", "xxlimited*"),
    *("*tkinter*", "turtle*", "idlelib", "ensurepip", "venv", "distutils", "lib2to3", "*msi*"),
    *("pydoc_data", "*.pdb"),
)
UNUSED_IN_WHEELS = [
    *("bin", ".lock", "*.pth", "*.chm", "*/direct_url.json", "*/uv_*.json", "**/*.pyi", "**/*.lib"),
    *("numpy/**/tests", "numpy/_core/include", "numpy/f2py", "numpy/distutils", "comtypes/test"),
    *("adodbapi", "isapi", "pythonwin", "win32comext", "win32com/test", "win32com/demos"),
    *("win32com/HTML", "win32/Demos", "win32/test", "win32/scripts", "win32/*.exe"),
    *("twisted/**/test", "wormhole/test", "autobahn/**/test", "zope/**/tests"),
]
# With this file Python ignores the registry, the environment and the current folder. It leaves
# out "import site", which would let in the packages of the player's own Python.
SEARCH_PATH = r"""DLLs
Lib
Lib\site-packages
Lib\site-packages\win32
Lib\site-packages\win32\lib
"""
LICENSE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Wheels that only name their license, and the system's texts of it.
NAMED_LICENSES = {"LGPL-3.0-only": ("LGPL-3", "GPL-3")}
# The installer's own code, and the launcher's start-up code.
TOOLS = {"nsis": "nsis-common", "mingw-w64": "mingw-w64-common"}


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def add_python(conda, runtime, licenses):
    for folder in ("DLLs", "Lib"):
        shutil.copytree(conda / folder, runtime / folder, ignore=UNUSED_IN_PYTHON)
    packed = set()
    for pattern in BINARIES:
        (source,) = conda.glob(pattern)
        copy(source, runtime / source.name)
        packed.add(source.relative_to(conda).as_posix())
    (runtime / f"{TAG}._pth").write_text(SEARCH_PATH)

    for record in conda.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if packed.isdisjoint(package["files"]):
            continue
        target = licenses / f"{package['name']}-{package['version']}"
        if package["name"] == "libsqlite":  # It ships no license file.
            target.mkdir(parents=True)
            (target / "LICENSE.txt").write_text("SQLite is in the public domain.\n")
        else:
            shutil.copytree(Path(package["extracted_package_dir"], "info/licenses"), target)


def add_wheels(wheels, runtime, licenses):
    for wheel in distributions(path=[str(wheels)]):
        if wheel.name == "ludo-access":
            continue
        texts = [file for file in wheel.files if LICENSE_NAME.search(str(file))]
        target = licenses / f"{wheel.name}-{wheel.version}"
        if not texts:
            named = NAMED_LICENSES.get(wheel.metadata.get("License-Expression"))
            for name in named or sys.exit(f"{wheel.name} comes with no license"):
                copy(Path("/usr/share/common-licenses", name), target / f"{name}.txt")
        for text in texts:
            # Short paths: Windows stops at 260 characters.
            name = re.sub(r"^[^/]*\.dist-info/(licenses/)?", "", str(text))
            copy(text.locate(), target / name)

    for pattern in UNUSED_IN_WHEELS:
        for path in list(wheels.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for library in list(wheels.glob("pywin32_system32/*.dll")):
        library.rename(runtime / library.name)
    wheels.rename(runtime / "Lib/site-packages")


def main(conda, wheels, output):
    runtime, licenses = output / "runtime", output / "licenses"
    add_python(conda, runtime, licenses)
    add_wheels(wheels, runtime, licenses)
    for name, package in TOOLS.items():
        copy(Path("/usr/share/doc", package, "copyright"), licenses / name / "copyright.txt")
    # Unchecked, because installing may change the files' times.
    mode = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        runtime / "Lib", quiet=1, force=True, stripdir=str(output), invalidation_mode=mode
    ):
        sys.exit("Some modules did not compile")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Which language is being spoken. Whoever speaks says so, for as long as they do."""

import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ludo_access.language.catalogs import SOURCE, language_for

_spoken = ContextVar("spoken", default=SOURCE)


def _system_locale() -> str:
    """The system's locale. On Windows it is the display language, not the regional format."""
    if sys.platform == "win32":
        import ctypes

        display = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        language_bits, default_region = 0x3FF, 0x400  # Python's table lacks some regions.
        names = locale.windows_locale
        return names.get(display) or names.get((display & language_bits) | default_region, "")
    return locale.setlocale(locale.LC_CTYPE)


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = re.split("[.:@]", next(filter(None, variables), "") or _system_locale())[0]
    codes = (locale.normalize(each).partition(".")[0] for each in (name, name.partition("_")[0]))
    return next(filter(None, map(language_for, codes)), SOURCE)


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """Use a language within the block, or the system's if that one has no catalog."""
    token = _spoken.set(language_for(language) or system_language())
    try:
        yield
    finally:
        _spoken.reset(token)


def current_language() -> str:
    return _spoken.get()

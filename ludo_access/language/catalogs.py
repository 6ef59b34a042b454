"""The gettext catalogs, and the current language. English is in the source."""

import gettext
import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

SOURCE = "en"
CATALOG, WORD_LISTS = "LC_MESSAGES/ludo.mo", "words.toml"  # In a language's folder.
_CONTEXT_END = "\x04"  # As gettext joins a context to its message.
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the catalogs inside the package; a checkout keeps them beside it.
LOCALES = _PACKAGE / "locales" if (_PACKAGE / "locales").is_dir() else _PACKAGE.parent / "locales"


@cache
def languages() -> tuple[str, ...]:
    """Return English, then every language that has a catalog, word lists or both."""
    folders = (each for each in LOCALES.iterdir() if each.name != SOURCE)
    found = (f.name for f in folders if (f / CATALOG).is_file() or (f / WORD_LISTS).is_file())
    return (SOURCE, *sorted(found))


@cache
def catalog(language: str) -> gettext.NullTranslations:
    """A language's translations, as the build has compiled them."""
    if not (LOCALES / language / CATALOG).is_file():
        return gettext.NullTranslations()
    with (LOCALES / language / CATALOG).open("rb") as file:
        return gettext.GNUTranslations(file)


def text_of(language: str, file_name: str) -> str:
    """Read one of a language's files. A missing one is empty."""
    path = LOCALES / language / file_name
    return path.read_text("utf-8-sig") if path.is_file() else ""


def translation(message: str, language: str) -> str:
    """Translate a message, leaving its fields unfilled."""
    return catalog(language).gettext(message).rpartition(_CONTEXT_END)[2]


def language_for(code: str) -> str | None:
    """The catalog for a code such as pt-br, or else one of the same language."""
    wanted = code.casefold().replace("-", "_")
    alike = [each for each in languages() if each.partition("_")[0] == wanted.partition("_")[0]]
    for each in alike:
        if each.casefold() == wanted:
            return each
    return alike[0] if alike else None


def mark(message: str) -> str:
    """Mark a message for the catalogs, to be translated later."""
    return message


def mark_with_context(context: str, message: str) -> str:
    """Mark a message that needs a context to be translated well."""
    return context + _CONTEXT_END + message


def own_name(code: str) -> str:
    """Return what a language calls itself, or its code if its catalog does not say."""
    name = translation(mark_with_context("own name of this language", "English"), code)
    return code if name == "English" and code != SOURCE else name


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

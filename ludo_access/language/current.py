"""Which language is being spoken. Whoever speaks says so, for as long as they do."""

import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ludo_access.language.catalogs import SOURCE, language_for

_spoken = ContextVar("spoken", default=SOURCE)


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale like Japanese_Japan.932.
    name = re.split(
        "[.:@]", next(filter(None, variables), "") or locale.setlocale(locale.LC_CTYPE)
    )[0]
    codes = (locale.normalize(each).partition(".")[0] for each in (name, name.partition("_")[0]))
    return next(filter(None, map(language_for, codes)), SOURCE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within this, sentences are in that language, or in the system's if it has no catalog."""
    token = _spoken.set(language_for(language) or system_language())
    try:
        yield
    finally:
        _spoken.reset(token)


def current_language() -> str:
    return _spoken.get()

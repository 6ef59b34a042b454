"""The catalogs. English lives in the source; every other language is one catalog."""

import gettext
import io
from functools import cache
from pathlib import Path

import polib

SOURCE = "en"
_CONTEXT_END = "\x04"  # As gettext joins a context to its message.
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the catalogs inside the package; a checkout keeps them beside it.
LOCALES = _PACKAGE / "locales" if (_PACKAGE / "locales").is_dir() else _PACKAGE.parent / "locales"


@cache
def languages() -> tuple[str, ...]:
    return (SOURCE, *sorted(path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/ludo.po")))


@cache
def catalog(language: str) -> gettext.NullTranslations:
    """A language's translations, compiled in memory so that no copy can go stale."""
    if language == SOURCE:
        return gettext.NullTranslations()
    source = (LOCALES / language / "LC_MESSAGES" / "ludo.po").read_text("utf-8-sig")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def translation(message: str, language: str) -> str:
    """A message in a language, with its fields still to fill."""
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


def within(context: str, message: str) -> str:
    """Mark a message that needs a context to be translated well."""
    return context + _CONTEXT_END + message


def own_name(code: str) -> str:
    """What a language calls itself."""
    return translation(within("own name of this language", "English"), code)

"""Each language's `words.toml`: the lists that are written afresh and not translated.

`locales/en/words.toml` explains the sections, and has every entry.
"""

from functools import cache
from typing import Any

from ludo_access.language.catalogs import SOURCE, WORD_LISTS, text_of


@cache
def word_lists(language: str) -> dict[str, dict[str, Any]]:
    """Return a language's own entries, by section and name. The file is read on first use."""
    import tomllib  # Not needed to launch.

    return tomllib.loads(text_of(language, WORD_LISTS))


def word_list(section: str, name: str, language: str) -> Any:
    """Return one entry, or the English one if the language lacks it."""
    own = word_lists(language).get(section, {})
    return own[name] if name in own else word_lists(SOURCE)[section][name]

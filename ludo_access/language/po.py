"""Reads a gettext catalog from its source, quickly enough to do so at every launch.

Nothing is compiled or kept, so no copy can go stale, and an install may be read-only.
"""

import gettext
import re

CONTEXT_END = "\x04"  # As gettext joins a context to its message.
_ENTRY = r"""(?x)
    \n (?: msgctxt\ "(?P<context>.*)" \n )?
    msgid\ "(?P<message>.*)" \n
    (?: msgid_plural\ .* \n )?
    msgstr (?:\[0\])? \ "(?P<first>.*)"
    (?P<plurals> (?: \n msgstr\[ .* )* )
"""
# From a translator's flag to the end of the entry that it doubts. A header counts even so.
_FUZZY_ENTRY = r"""(?x)
    \n \#, .* fuzzy .* (?: \n \# .* )*
    (?! \n msgid\ "" \n )
    (?: \n msg(?!str) .* )+
    (?: \n msgstr .* )+
"""
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class Catalog:
    """One language's translations. A message that it lacks stays in English."""

    def __init__(self, source: str = "") -> None:
        self._forms = _translations(source) if source else {}
        header = self._forms.pop("", [""])[0]
        rule = re.search(r"\bplural=([^;\n]+)", header)
        self._form_for_count = gettext.c2py(rule[1] if rule else "n != 1")

    def text(self, message: str) -> str:
        if message in self._forms:
            return self._forms[message][0]
        return message

    def counted_text(self, singular: str, plural: str, count: int) -> str:
        forms = self._forms.get(singular, [])
        index = self._form_for_count(count)
        if index < len(forms):
            return forms[index]
        return singular if count == 1 else plural


def _translations(source: str) -> dict[str, list[str]]:
    """The forms of each translated message: one, or one for each plural."""
    found = {}
    for context, message, first, plurals in re.findall(_ENTRY, _tidied(source)):
        forms = [_unescaped(first)]
        if plurals:
            forms += map(_unescaped, re.findall('"(.*)"', plurals))
        if context:
            message = context + CONTEXT_END + message
        if all(forms):
            found[_unescaped(message)] = forms
    return found


def _tidied(source: str) -> str:
    """With each string on one line, and with no indents, blank lines or fuzzy entries."""
    lines = filter(None, map(str.strip, source.split("\n")))
    text = "\n" + "\n".join(lines).replace('"\n"', "")
    return re.sub(_FUZZY_ENTRY, "", text) if "fuzzy" in text else text


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)

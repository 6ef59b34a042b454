"""The catalog reader, against polib and gettext."""

import gettext
import io

import polib
import pytest

from ludo_access.language import languages, within
from ludo_access.language.catalogs import LOCALES
from ludo_access.language.po import Catalog

AWKWARD = r"""#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : "
"n<5 ? 1 : 2;\n"

#. A comment, with msgid "in it"
#, python-brace-format
msgid ""
"wrapped \"twice\""
" over"
msgstr "tab\t, line\n, and \\n"
  "indented"

#, fuzzy, python-brace-format
#| msgid "doubt"
msgctxt "place"
msgid "doubted"
msgstr "wrong"

msgid "doubted"
msgstr "sure"

#, fuzzy
msgid ""
"doubted and wrapped"
msgstr "wrong"

msgid "untranslated"
msgstr ""

#~ msgid "obsolete"
#~ msgstr "gone"

msgid "step"
msgid_plural "steps"
msgstr[0] "krok"
msgstr[1] ""
"kroki"
msgstr[2] "kroków"

msgid "roll"
msgid_plural "rolls"
msgstr[0] "rzut"
msgstr[1] ""
msgstr[2] ""

msgctxt "place"
msgid "last"
msgstr "ostatni"
"""
SOURCES = {
    "awkward": AWKWARD,
    "trailing spaces": AWKWARD.replace("\n", " \r\n").rstrip(),
    **{
        code: (LOCALES / code / "LC_MESSAGES/ludo.po").read_text("utf-8")
        for code in languages()[1:]
    },
}


@pytest.mark.parametrize("name", SOURCES)
def test_every_message_reads_as_gettext_reads_it_once_compiled(name):
    entries = polib.pofile(SOURCES[name])
    theirs = gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    ours = Catalog(SOURCES[name])
    assert len(entries) > 8
    for entry in entries:
        message = within(entry.msgctxt, entry.msgid) if entry.msgctxt else entry.msgid
        if entry.msgid_plural:
            for count in (0, 1, 2, 5):
                counted = message, entry.msgid_plural, count
                assert ours.counted_text(*counted) == theirs.ngettext(*counted)
        else:
            assert ours.text(message) == theirs.gettext(message)

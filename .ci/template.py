"""Writes the translators' template, ludo.pot, or the file that is named."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "ludo_access"
# The functions that take messages, with the places of a plural or a context.
KEYWORDS = {
    "tr": None,
    "noun": None,
    "mark": None,
    "trn": (1, 2),
    "nouns": (1, 2),
    "mark_with_context": ((1, "c"), 2),
}


def main(path="ludo.pot"):
    template = Catalog(project="Ludo Access", header_comment="# Ludo Access.")
    found = extract_from_dir(
        PACKAGE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, line, message, comments, context in found:
        template.add(message, locations=[(file, line)], auto_comments=comments, context=context)
    for entry in template:
        # Babel flags any braces as Python's. gettext would then reject forms such as {who:a}.
        entry.flags.clear()
    with Path(path).open("wb") as file:
        write_po(file, template, width=100, include_lineno=False)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""What the voice says for an edit of the line."""

from os.path import commonprefix

from ludo_access.language import mark, tr

# Voices pass over punctuation in silence.
_KEY_NAMES = {
    " ": mark("space"),
    "\u3000": mark("space"),
    ",": mark("comma"),
    ".": mark("period"),
    "/": mark("slash"),
    "-": mark("hyphen"),
    "?": mark("question mark"),
}


def _named(text: str) -> str:
    if text in _KEY_NAMES:
        return tr(_KEY_NAMES[text])
    return text if any(character.isalnum() for character in text) else tr("symbol")


def spoken_edit(old: str, new: str, cursor: int) -> str:
    if new == old:
        return _named(new[cursor]) if cursor < len(new) else tr("end of line")
    start = len(commonprefix([old, new]))
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    removed, added = old[start : len(old) - end], new[start : len(new) - end]
    if not added:
        return tr("{text} deleted", text=_named(removed))
    return _named(added) if len(added) == 1 and not removed else _named(new)

"""Shows the line being edited by writing only what changed, so that nothing is redrawn."""

from os.path import commonprefix

from prompt_toolkit.utils import get_cwidth

Spot = tuple[int, int]  # Row and column, from the start of the prompt.


def _spot_after(text: str, width: int) -> Spot:
    row = column = 0
    for character in text:
        cells = get_cwidth(character)
        if column + cells > width:
            row, column = row + 1, 0
        column += cells
    return (row + 1, 0) if column >= width else (row, column)


def _travel(origin: Spot, target: Spot) -> str:
    down, right = target[0] - origin[0], target[1] - origin[1]
    vertical = f"\x1b[{abs(down)}{'B' if down > 0 else 'A'}" if down else ""
    return vertical + (f"\x1b[{right}C" if right > 0 else "\b" * -right)


class LineEcho:
    """Spots are worked out afresh for the width at hand, as terminals rewrap on a resize."""

    def __init__(self) -> None:
        self._shown, self._cursor = "", 0

    def update(self, text: str, cursor: int, width: int) -> str:
        """What to write so that the screen shows this text, prompt included, and cursor."""
        shown, out = self._shown, ""
        at = _spot_after(shown[: self._cursor], width)
        if text != shown:
            kept = len(commonprefix([text, shown]))
            while 0 < kept < len(shown) and not get_cwidth(shown[kept]):
                kept -= 1  # An accent goes only when its letter is written again.
            start = _spot_after(text[:kept], width)
            out, at = _travel(at, start), _spot_after(text, width)
            if kept < len(shown):
                out += "\x1b[J" if _spot_after(shown, width)[0] > start[0] else "\x1b[K"
            out += text[kept:]
            if text[kept:] and at[1] == 0:
                out += " \b"  # At the margin the cursor hangs back until something follows.
        self._shown, self._cursor = text, cursor
        return out + _travel(at, _spot_after(text[:cursor], width))

    def leave(self, width: int) -> str:
        """What to write to get below the line, leaving it as it stands."""
        if not self._shown:
            return ""
        out = self.update(self._shown, len(self._shown), width) + "\n"
        self._shown, self._cursor = "", 0
        return out

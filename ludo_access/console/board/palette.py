"""The board's colors. Pieces are bright and squares are dark, so any piece shows on any square."""

from typing import NamedTuple

from prompt_toolkit.output import ColorDepth


class Palette(NamedTuple):
    """Styles, as prompt_toolkit writes them. Those in fours are by color."""

    backdrop: str
    faint: str
    squares: tuple[str, str]  # They alternate, so that they can be counted.
    pieces: tuple[str, ...]
    bases: tuple[str, ...]  # Under a tall piece, which keeps neighbors apart.
    walls: tuple[str, ...]  # Of the yards.
    floors: tuple[str, ...]  # Of the yards and home columns. Only their own pieces stand there.
    inks: tuple[str, ...]  # For a mark on a square, or a name on the backdrop.
    star: str
    path: str
    chosen: str
    victim: str
    die: str
    pip: str
    square_mark: str = ""  # Where squares have no shades to tell them apart.


def _on(ground: str, ink: str) -> str:
    return f"bg:{ground} fg:{ink}"


# Every value is one of the terminal's 256, so none is rounded to a worse contrast.
_BRIGHT = ("#ff8787", "#87ffaf", "#ffd700", "#5fafff")
_VIVID = ("#ff5f5f", "#00af5f", "#ffd700", "#0087ff")
_SHADED = ("#ff5f5f", "#00d75f", "#d7af00", "#0087ff")
_DEEP = ("#5f0000", "#005f00", "#5f5f00", "#00005f")
_BLACK, _WHITE = "#000000", "#ffffff"
RICH = Palette(
    backdrop=_on("#080808", "#eeeeee"),
    faint="fg:#9e9e9e",
    squares=(_on("#262626", "#eeeeee"), _on("#3a3a3a", "#eeeeee")),
    pieces=tuple(_on(color, _BLACK) + " bold" for color in _BRIGHT),
    bases=tuple(_on(color, _BLACK) for color in _SHADED),
    walls=tuple(_on(color, _BLACK) + " bold" for color in _VIVID),
    floors=tuple(_on(color, _WHITE) for color in _DEEP),
    inks=tuple(f"fg:{color} bold" for color in ("#ffafaf", "#87ffaf", "#ffd700", "#87d7ff")),
    star="fg:#ffffaf bold",
    path=_on("#5f5f87", _WHITE) + " bold",
    chosen=_on(_WHITE, _BLACK) + " bold",
    victim=_on("#ff87ff", _BLACK) + " bold",
    die=_on(_WHITE, _BLACK),
    pip=_on(_BLACK, _WHITE),
)


def _stark(black: str, white: str, colors: tuple[str, ...], magenta: str) -> Palette:
    """Pure colors on black."""
    return Palette(
        backdrop=_on(black, white),
        faint="",
        squares=(_on(black, white), _on(black, white)),
        pieces=tuple(_on(color, black) for color in colors),
        bases=tuple(_on(color, black) for color in colors),
        walls=tuple(_on(color, black) for color in colors),
        floors=tuple(_on(black, color) for color in colors),
        inks=tuple(f"fg:{color}" for color in colors),
        star="",
        path=_on(black, white) + " bold",
        chosen=_on(white, black),
        victim=_on(magenta, black),
        die=_on(white, black),
        pip=_on(black, white),
        square_mark=".",
    )


HIGH_CONTRAST = _stark(_BLACK, _WHITE, ("#ff8787", "#00ff00", "#ffff00", "#00ffff"), "#ff87ff")
# A terminal's own blue is too dark for a label.
SIXTEEN = _stark(
    "ansiblack",
    "ansiwhite",
    ("ansibrightred", "ansibrightgreen", "ansibrightyellow", "ansibrightcyan"),
    "ansibrightmagenta",
)
COLORLESS = Palette(
    backdrop="",
    faint="",
    squares=("", ""),
    pieces=("reverse",) * 4,
    bases=("reverse",) * 4,
    walls=("reverse",) * 4,
    floors=("",) * 4,
    inks=("",) * 4,
    star="bold",
    path="bold",
    chosen="reverse bold",
    victim="reverse bold",
    die="reverse",
    pip="",
    square_mark=".",
)


def palette_for(depth: ColorDepth, high_contrast: bool) -> Palette:
    if depth == ColorDepth.MONOCHROME:
        return COLORLESS
    if depth == ColorDepth.ANSI_COLORS_ONLY:
        return SIXTEEN
    return HIGH_CONTRAST if high_contrast else RICH

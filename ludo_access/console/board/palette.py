"""The board's colors: dark pawns on a light track, or for poor sight, bright ones on black."""

from functools import cache
from typing import NamedTuple

from prompt_toolkit.output import ColorDepth

BLACK, WHITE = "#000000", "#ffffff"


class Side(NamedTuple):
    """The shades of one of the four colors."""

    main: str
    on_main: str  # For letters.
    edge: str  # Of a pawn. It is what stands clear of the squares.
    on_edge: str
    tints: tuple[str, str]  # Of its home column, in turn.
    ink: str  # For words on the backdrop.


class Palette(NamedTuple):
    backdrop: str
    text: str
    faint: str
    button: str
    paper: str  # Between the yards and the track.
    marks: str  # On the track.
    squares: tuple[str, str]  # In turn, so that they can be counted.
    safe: str
    star: str
    offer: str  # Under a piece that can move, and where it would land.
    victim: str
    sides: tuple[Side, ...]
    has_outlines: bool = False  # In the place of shades.
    has_color: bool = True


# Every value is one of the terminal's 256, so none is rounded to a worse contrast.
RICH = Palette(
    backdrop="#121212",
    text="#eeeeee",
    faint="#9e9e9e",
    button="#3a3a3a",
    paper="#ffffd7",
    marks=BLACK,
    squares=("#ffffd7", "#d7af87"),
    safe=WHITE,
    star="#ff8700",
    offer="#5fffff",
    victim="#ff87ff",
    sides=(
        Side("#d70000", WHITE, "#af0000", WHITE, ("#ffafaf", "#ffd7d7"), "#ff8787"),
        Side("#008700", WHITE, "#005f00", WHITE, ("#87d787", "#d7ffd7"), "#87d787"),
        Side("#ffd700", BLACK, "#303030", "#ffd700", ("#ffd75f", "#ffffaf"), "#ffd700"),
        Side("#005fff", WHITE, "#0000d7", WHITE, ("#87d7ff", "#d7ffff"), "#87afff"),
    ),
)


def _high_contrast(*colors: str) -> Palette:
    return Palette(
        backdrop=BLACK,
        text=WHITE,
        faint=WHITE,
        button=BLACK,
        paper=BLACK,
        marks=WHITE,
        squares=(BLACK, BLACK),
        safe=BLACK,
        star=WHITE,
        offer=BLACK,
        victim=BLACK,
        sides=tuple(Side(each, BLACK, each, BLACK, (BLACK, BLACK), each) for each in colors),
        has_outlines=True,
    )


HIGH_CONTRAST = _high_contrast("#ff8787", "#00ff00", "#ffff00", "#00ffff")
# A terminal's blue is too dark.
SIXTEEN = _high_contrast("#ff0000", "#00ff00", "#ffff00", "#00ffff")
COLORLESS = HIGH_CONTRAST._replace(has_color=False)


def palette_for(depth: ColorDepth, high_contrast: bool) -> Palette:
    if depth == ColorDepth.MONOCHROME:
        return COLORLESS
    if depth == ColorDepth.ANSI_COLORS_ONLY:
        return SIXTEEN
    return HIGH_CONTRAST if high_contrast else RICH


@cache
def lightness(color: str) -> float:
    """Roughly, from 0 to 1."""
    red, green, blue = bytes.fromhex(color[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255

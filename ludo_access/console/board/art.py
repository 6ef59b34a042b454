"""The pictures, as rows of pixels. A letter is a color, and a period leaves what is there."""

from enum import Enum, auto
from typing import NamedTuple

from ludo_access.console.board.canvas import Art
from ludo_access.narration.picture.board_state import COMPUTER, PERSON

COLORS = {
    "k": "#1c1c1c", "w": "#ffffff", "g": "#bcbcbc", "n": "#875f00", "t": "#d7af5f",
    "o": "#ff8700", "y": "#ffd700", "p": "#ff87af", "l": "#afd75f", "c": "#87d7ff", "s": "#ffd7af",
}  # fmt: skip


class Face(NamedTuple):
    """The left half of a face. A mood adds its eye and its mouth."""

    half: Art
    eye: tuple[int, int]  # Column and row.
    mouth_row: int


def _rows(art: str) -> tuple[str, ...]:
    return tuple(art.split())


FACES = {
    "puppy": Face(_rows("""
        ....tttw
        ..nttttw
        .nnttttw
        nnnttttw
        nnnttttw
        nnnttttw
        nnnttttw
        nnntttww
        nnnttwwk
        .nntwwww
        .nn.wwww
        ....wwww
        .....wwp
        .......p"""), eye=(3, 4), mouth_row=10),
    "hare": Face(_rows("""
        ...gg...
        ..gppg..
        ..gppg..
        ..gppg..
        ...gpg..
        ...ggggg
        ..gggggg
        ..gggggg
        .ggggggg
        .gpgggwp
        .gggwwww
        .gggwwww
        ..gggggw
        ....gggw"""), eye=(3, 7), mouth_row=10),
    "tortoise": Face(_rows("""
        .....nnn
        ...nnttn
        ..ntnttn
        .nttnnnn
        .ntnllll
        nnnlllll
        ntllllll
        ntllllll
        nnllllll
        ttllllll
        ..llllll
        .l.lllll
        lll.llll
        lll....."""), eye=(3, 6), mouth_row=9),
    "fox": Face(_rows("""
        .oo.....
        .opo....
        .oppo...
        .opooooo
        .ooooooo
        oooooooo
        oooooooo
        wooooooo
        wwwooooo
        .wwwwwok
        ..wwwwww
        ...wwwww
        ....wwww
        ......ww"""), eye=(2, 5), mouth_row=10),
    "owl": Face(_rows("""
        .nn.....
        .nnn....
        .nnnnnnn
        nnwwwwnn
        nwyyyywn
        nwyyyywn
        nwyyyywn
        nnwwwwno
        nnnnnnno
        nntttttt
        nntttttt
        .ntntttt
        ..nttttt
        ....oo.."""), eye=(2, 4), mouth_row=9),
    COMPUTER: Face(_rows("""
        .......p
        .......g
        ..gggggg
        .ggggggg
        .gcccccc
        ggcccccc
        ggcccccc
        ggcccccc
        .ggggggg
        .ggggggg
        .ggggggg
        .ggggggg
        ..gggggg
        ....gggg"""), eye=(3, 5), mouth_row=9),
    PERSON: Face(_rows("""
        ....nnnn
        ..nnnnnn
        .nnnnnnn
        .nnnnnnn
        .nnnssss
        .nnsssss
        ssssssss
        ssssssss
        .sssssss
        .spsssss
        .sssssss
        ..ssssss
        ...sssss
        ....ssss"""), eye=(3, 6), mouth_row=9),
}  # fmt: skip


class Mood(Enum):
    CALM = auto()
    GLOATS = auto()
    WINCES = auto()
    CHEERS = auto()


class Look(NamedTuple):
    eye: Art
    mouth: Art  # Its left half.


LOOKS = {
    Mood.CALM: Look((".kk", ".kk"), (".k.", "..k")),
    Mood.GLOATS: Look(("kkk", ".wk"), ("k..", ".kk")),
    Mood.WINCES: Look(("..k", "kk.", "c.."), (".kk", "k..")),
    Mood.CHEERS: Look((".k.", "k.k"), ("kkk", ".kp")),
}
SMALL_LOOKS = {
    Mood.CALM: Look((".k",), (".k",)),
    Mood.GLOATS: Look(("kk",), ("k.", ".k")),
    Mood.WINCES: Look((".k", ".c"), (".k", "k.")),
    Mood.CHEERS: Look((".k", "k."), ("kk", ".p")),
}

# By the least height in cells. The edge is e and the body b. The label takes one row of cells.
PAWNS = {
    2: (_rows(".ee. .ee. ebbe eeee"), 0),
    3: (_rows("..ee.. .ebbe. .ebbe. .ebbe. ebbbbe eeeeee"), 1),
    4: (_rows("...ee... ..ebbe.. ..ebbe.. ...ee... ..ebbe.. ..ebbe.. .ebbbbe. eeeeeeee"), 2),
}
SLIM_PAWN = _rows(".ee. .ee. .ee. eeee")
STARS = {
    2: _rows(".s.. sss. .s.. s.s."),
    3: _rows("..ss.. ..ss.. ssssss .ssss. .ssss. .s..s."),
    4: _rows("...ss... ...ss... ssssssss .ssssss. ..ssss.. .ssssss. .ss..ss. ........"),
}
DIGITS = {
    1: _rows(".d. dd. .d. .d. ddd"),
    2: _rows("ddd ..d ddd d.. ddd"),
    3: _rows("ddd ..d .dd ..d ddd"),
    4: _rows("d.d d.d ddd ..d ..d"),
}
PIPS = {
    1: _rows("... .o. ..."),
    2: _rows("o.. ... ..o"),
    3: _rows("o.. .o. ..o"),
    4: _rows("o.o ... o.o"),
    5: _rows("o.o .o. o.o"),
    6: _rows("o.o o.o o.o"),
}
QUESTION_MARK = _rows(".ooo. o...o ..oo. ..... ..o..")

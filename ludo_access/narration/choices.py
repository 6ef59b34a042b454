"""The legal moves for a roll, and the prompts. The outcome comes first, the steps last."""

from collections.abc import Callable

from ludo_access.engine.board import GOAL, YARD, in_home_column
from ludo_access.engine.moves import Move, after_move, distinct, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.threats import after_moving, before_moving, threats_to
from ludo_access.narration.announcement import (
    BRIEF,
    FULL,
    NORMAL,
    Announcement,
    Cue,
    Line,
    Sentence,
    cells,
    cut,
    line,
    written,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import one_of, tr
from ludo_access.narration.places import shelter, surroundings

PROMPT_CELLS, SELECTION_CELLS = 30, 40


def options(cast: Cast, verbosity: str, position: Position, roll: int) -> Announcement:
    """One line for each place that a piece can move from."""
    groups = by_place(moves_for(position, roll))
    return [option(cast, verbosity, position, roll, *alike) for alike in groups]


def by_place(moves: list[Move]) -> list[list[Move]]:
    """Moves from one place are alike, and are told as one."""
    return [[each for each in moves if each.origin == move.origin] for move in distinct(moves)]


def option(cast: Cast, verbosity: str, position: Position, roll: int, *alike: Move) -> Line:
    move, after = alike[0], after_move(position, roll, alike[0])
    moved = after_moving(position, move)
    threats = threats_to(after, moved)
    values = {
        "piece": cast.mover(position.seat, *(each.piece for each in alike)),
        "origin": move.origin,
        "to": move.to,
        "victims": cast.pieces(*move.captures) if move.captures else "",
        "hunters": cast.hunters(threats) if threats else "",
        "place": shelter(move.to),
        "done": after.steps[position.seat].count(GOAL),
        "total": len(after.steps[0]),
    }
    terse, danger_told = verbosity == BRIEF, False
    if move.captures and (terse or move.origin == YARD):
        text = tr("{piece}, captures {victims}.", **values)
    elif move.captures:
        text = tr("{piece}, captures {victims}, {origin} to {to}.", **values)
    elif move.origin == YARD:
        text = tr("{piece}, enter.", **values)
    elif move.to == GOAL and terse:
        text = tr("{piece}, goal.", **values)
    elif move.to == GOAL:
        text = tr("{piece}, goal, {done} of {total}.", **values)
    elif terse:
        danger_told = True
        if threats:
            text = tr("{piece}, danger at {to}.", **values)
        elif position.is_safe(move.to):
            text = tr("{piece}, safe at {to}.", **values)
        else:
            text = tr("{piece}, to {to}.", **values)
    elif in_home_column(move.to):
        text = tr("{piece}, home column, {origin} to {to}.", **values)
    elif position.is_safe(move.to):
        text = tr("{piece}, safe {place}, {origin} to {to}.", **values)
    elif threats:
        text, danger_told = tr("{piece}, in danger: {hunters}, {origin} to {to}.", **values), True
    elif threats_to(position, before_moving(position, move)):
        text = tr("{piece}, escapes, {origin} to {to}.", **values)
    else:
        text = tr("{piece}, {origin} to {to}.", **values)
    said = line(text)
    if threats and not danger_told:
        said += line(tr("Then danger.") if terse else tr("Then in danger: {hunters}.", **values))
    if verbosity == FULL:
        said += line(*surroundings(cast, after, moved))
    return said


def selection(cast: Cast, position: Position, roll: int, move: Move) -> Sentence:
    """A move as an item of the menu, short enough for the braille line."""
    short = cast.for_braille()
    normal, brief = (option(short, level, position, roll, move) for level in (NORMAL, BRIEF))
    capture = line(tr("{piece}, capture.", piece=short.mover(position.seat, move.piece)))
    fitting = (normal, brief, capture + brief[1:], capture) if move.captures else (normal, brief)
    labels = [written(each).rstrip(".。") for each in fitting]
    text = next((each for each in labels if _fits_as_item(each)), labels[-1])
    return Sentence(text, spoken=written(option(cast, NORMAL, position, roll, move)))


def _fits_as_item(label: str) -> bool:
    return cells(tr("{item}:", item=label)) < SELECTION_CELLS


def item_prompt(label: str, spoken: str | None) -> Sentence:
    """The selected item is the prompt, so that it is on the braille line with the cursor."""
    shown = label if _fits_as_item(label) else cut(label, SELECTION_CELLS - 3)
    return Sentence(tr("{item}:", item=shown), spoken=spoken or label)


def choice_prompt(cast: Cast, verbosity: str, position: Position, roll: int) -> Sentence:
    numbers = one_of(move.piece for move in distinct(moves_for(position, roll)))
    if cast.is_you(position.seat):
        return Sentence(
            tr("{numbers}:" if verbosity == BRIEF else "Piece {numbers}:", numbers=numbers)
        )
    return _naming(
        cast, position.seat, lambda who: tr("{who}, piece {numbers}:", who=who, numbers=numbers)
    )


def roll_prompt(cast: Cast, verbosity: str, seat: int, again: bool) -> Sentence:
    def wording(who: str) -> str:
        if not cast.is_you(seat):
            return tr("{who}, roll again:", who=who) if again else tr("{who}, roll:", who=who)
        if verbosity == BRIEF:
            return tr("Roll again:") if again else tr("Your roll:")
        return tr("Your turn, roll again:") if again else tr("Your turn, roll:")

    return _naming(cast, seat, wording)._replace(cue=Cue.YOUR_TURN, color=cast.colors[seat])


def _naming(cast: Cast, seat: int, wording: Callable[[str], str]) -> Sentence:
    """A prompt with the player's name, which is cut only if the whole would not fit."""
    whole = wording(cast.who(seat))
    fits = cells(whole) < PROMPT_CELLS
    return Sentence(whole if fits else wording(cast.for_braille().who(seat)), spoken=whole)

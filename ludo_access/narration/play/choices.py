"""The legal moves for a roll, and the prompts. Each move has what sets it apart, and one number."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludo_access.coach import options as facts
from ludo_access.coach.options import DANGERS, ESCAPES, HEADLINE_LANDINGS, Landing, MoveOption
from ludo_access.engine.board import GOAL, START, in_home_column
from ludo_access.engine.events import Blocked, obstacle
from ludo_access.engine.moves import Move, Piece
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of, threats_to
from ludo_access.language import as_read, mark_with_context, tr, trn, writing
from ludo_access.narration.announcement import (
    BRIEF,
    FULL,
    MINIMAL,
    NORMAL,
    TERSE,
    Announcement,
    Cue,
    Line,
    Sentence,
    cells,
    line,
    lines,
    written,
)
from ludo_access.narration.cast import Cast
from ludo_access.narration.sentences import about, surroundings

PROMPT_CELLS, SELECTION_CELLS = 30, 40


class _Wordings(NamedTuple):
    terse: str
    whole: str


# The context tells a move on offer from one that was made.
_LANDINGS = {
    Landing.CAPTURES: _Wordings(
        mark_with_context("option", "{piece} captures {victims}."),
        mark_with_context("option", "{piece} captures {victims} at {to}."),
    ),
    Landing.ENTERS: _Wordings(
        mark_with_context("option", "{piece} enters."),
        mark_with_context("option", "{piece} enters."),
    ),
    Landing.GOAL: _Wordings(
        mark_with_context("option", "{piece} reaches the goal."),
        mark_with_context("option", "{piece} reaches the goal."),
    ),
    Landing.STAYS_IN_DANGER: _Wordings(
        mark_with_context("option", "{piece} stays in danger."),
        mark_with_context("option", "{piece} stays in danger at {to}."),
    ),
    Landing.SAFETY_TO_DANGER: _Wordings(
        mark_with_context("option", "{piece} risks capture."),
        mark_with_context("option", "{piece} lands in danger at {to}."),
    ),
    Landing.INTO_DANGER: _Wordings(
        mark_with_context("option", "{piece} risks capture."),
        mark_with_context("option", "{piece} lands in danger at {to}."),
    ),
    Landing.ESCAPES_TO_SAFETY: _Wordings(
        mark_with_context("option", "{piece} escapes to safety."),
        mark_with_context("option", "{piece} escapes to safety at {to}."),
    ),
    Landing.ESCAPES: _Wordings(
        mark_with_context("option", "{piece} escapes."),
        mark_with_context("option", "{piece} escapes, reaching {to}."),
    ),
    Landing.TURNS_HOME: _Wordings(
        mark_with_context("option", "{piece} enters the home column."),
        mark_with_context("option", "{piece} enters the home column, at {to}."),
    ),
    Landing.STAYS_SAFE: _Wordings(
        mark_with_context("option", "{piece} stays safe."),
        mark_with_context("option", "{piece} stays safe at {to}."),
    ),
    Landing.LANDS_SAFE: _Wordings(
        mark_with_context("option", "{piece} lands safe."),
        mark_with_context("option", "{piece} lands safe at {to}."),
    ),
    Landing.LEAVES_SAFETY: _Wordings(
        mark_with_context("option", "{piece} leaves safety."),
        mark_with_context("option", "{piece} leaves safety, reaching {to}."),
    ),
    Landing.PLAIN: _Wordings(
        mark_with_context("option", "{piece} reaches {to}."),
        mark_with_context("option", "{piece} reaches {to}."),
    ),
}
# What minimal says in place of a terse wording.
_SHORTHAND = {
    Landing.GOAL: mark_with_context("option", "{piece}, goal."),
    Landing.STAYS_IN_DANGER: mark_with_context("option", "{piece}, still danger."),
    Landing.ESCAPES_TO_SAFETY: mark_with_context("option", "{piece} escapes, safe."),
    Landing.TURNS_HOME: mark_with_context("option", "{piece}, home column."),
    **dict.fromkeys(
        [Landing.SAFETY_TO_DANGER, Landing.INTO_DANGER],
        mark_with_context("option", "{piece}, danger."),
    ),
    **dict.fromkeys(
        [Landing.STAYS_SAFE, Landing.LANDS_SAFE], mark_with_context("option", "{piece}, safe.")
    ),
}


def options(
    cast: Cast, verbosity: str, position: Position, roll: int, with_risks: bool = False
) -> Announcement:
    """One line for each place that a piece can move from, and then what holds for them all.

    `with_risks` adds the size of each danger.
    """
    found = list(facts.options(position, roll))
    landing = found[0].landing if found else None
    are_alike = len(found) > 1 and all(each.landing == landing for each in found)
    common = []
    if are_alike and landing not in HEADLINE_LANDINGS:
        if landing in DANGERS:
            common = lines(tr("All risk capture."))
        elif landing == Landing.LEAVES_SAFETY:
            common = lines(tr("All leave safety."))
        found = [replace(each, landing=Landing.PLAIN) for each in found]
    cast = cast.having_named(position.seat)
    told = [_told(cast, verbosity, each, found, with_risks) for each in found]
    # Moves that would differ only in the piece's number say where they land.
    sounds = [re.sub(r"\d", "", written(each), count=1) for each in told]
    for index, sound in enumerate(sounds):
        if sounds.count(sound) > 1:
            told[index] = _told(cast, verbosity, found[index], found, with_risks, with_step=True)
    return told + common + _blocked(cast, position, roll)


def offers(
    cast: Cast, verbosity: str, position: Position, roll: int
) -> tuple[tuple[int, str], ...]:
    """Each move's piece and its line, for a button."""
    told = options(cast, verbosity, position, roll)
    pairs = zip(facts.options(position, roll), told, strict=False)
    return tuple((each.move.piece, written(line)) for each, line in pairs)


def option(cast: Cast, verbosity: str, position: Position, roll: int, move: Move) -> Line:
    own, every = facts.option_for(position, roll, move), facts.options(position, roll)
    return _told(cast.having_named(position.seat), verbosity, own, every)


def _blocked(cast: Cast, position: Position, roll: int) -> Announcement:
    """The pieces that only a blockade keeps from moving: the first from each place."""
    told, steps_seen = [], set()
    for piece in pieces_of(position, position.seat):
        if piece.step == GOAL or piece.step in steps_seen:
            continue
        steps_seen.add(piece.step)
        found = obstacle(position, roll, piece)
        roll_fits = piece.step + roll <= GOAL or position.rules.easy_finish
        if isinstance(found, Blocked) and roll_fits:
            name, who = cast.mover(piece.seat, piece.number), cast.who(found.by_seat)
            told.append(line(tr("{piece} is blocked by {who}.", piece=name, who=who)))
    return told


def _is_plain(own: MoveOption) -> bool:
    """Whether a move's landing is not worth a word."""
    # On its own start square, a piece has no steps to keep safe.
    is_leaving_start = (own.landing, own.move.origin) == (Landing.LEAVES_SAFETY, START)
    return own.landing == Landing.PLAIN or is_leaving_start


def _sounds_like_another(own: MoveOption, others: Sequence[MoveOption]) -> bool:
    """Whether the terse levels have the same words for its landing as for another's."""
    return any(_LANDINGS[each.landing].terse == _LANDINGS[own.landing].terse for each in others)


def _told(
    cast: Cast,
    verbosity: str,
    own: MoveOption,
    every: Sequence[MoveOption],
    with_risks: bool = False,
    with_step: bool = False,
) -> Line:
    """One option, in words that set it apart from the others."""
    move, moved, others = own.move, own.moved, [each for each in every if each is not own]
    in_danger = [moved, *own.exposed] if own.hunters else own.exposed
    risks = {piece: own.risk_to(piece) for piece in in_danger} if with_risks else {}
    has_twin = any(each.landing == own.landing for each in others)
    is_plain = _is_plain(own)
    if others and len({each.prey and cast.pieces(*each.prey) for each in every}) == 1:
        own = replace(own, prey=())
    piece = cast.mover(moved.seat, moved.number)
    victims = cast.pieces(*move.captures) if move.captures else ""
    if move.captures and has_twin:
        first = trn(
            "{piece} captures {victims}, taking {count} step.",
            "{piece} captures {victims}, taking {count} steps.",
            sum(victim.step for victim in move.captures),
            piece=piece,
            victims=victims,
        )
    elif own.unused_steps:
        first = trn(
            "{piece} reaches the goal, wasting {count} step.",
            "{piece} reaches the goal, wasting {count} steps.",
            own.unused_steps,
            piece=piece,
        )
    elif is_plain and own.prey and verbosity in TERSE and not risks:
        text = mark_with_context("option", "{piece} chases {victims}.")
        if verbosity == MINIMAL:
            text = mark_with_context("option", "{piece} chases.")
        elif with_step:
            text = mark_with_context("option", "{piece} chases {victims} from {to}.")
        first = tr(text, piece=piece, to=move.to, victims=cast.pieces(*own.prey))
        own = replace(own, prey=())
    else:
        wordings = _LANDINGS[Landing.PLAIN if is_plain else own.landing]
        text = wordings.terse if verbosity in TERSE else wordings.whole
        if with_step and in_home_column(move.origin):
            text = _LANDINGS[Landing.PLAIN].whole
        elif with_step and own.landing not in DANGERS:  # Where a danger lies tells little.
            text = wordings.whole
        elif is_plain and verbosity in TERSE and not all(map(_is_plain, others)):
            text = mark_with_context("option", "{piece} moves.")
        if verbosity == MINIMAL and text == wordings.terse:
            text = _SHORTHAND.get(own.landing, text)
        first = tr(text, piece=piece, victims=victims, to=move.to)
    said = [first, *_own_safety(verbosity, own, others, risks.get(moved))]
    said += _besides(cast, verbosity, own, others, risks)
    if verbosity == FULL:
        threats = threats_to(own.after, moved)
        said += cast.hunters(threats)
        said += surroundings(cast, own.after, moved, behind=not threats, ahead=not own.prey)
    return line(*said)


def _own_safety(
    verbosity: str, own: MoveOption, others: Sequence[MoveOption], risk: float | None
) -> list[str]:
    """What the landing has left unsaid about the safety of the piece that moves."""
    said, is_terse = [], verbosity in TERSE
    if own.landing in HEADLINE_LANDINGS and own.hunters:
        shorthand = mark_with_context("option", "Danger.")
        said.append(tr(shorthand) if verbosity == MINIMAL else tr("It then risks capture."))
    elif own.landing in HEADLINE_LANDINGS and own.shelter in ESCAPES:
        said.append(tr("Escapes too."))
    elif own.landing in HEADLINE_LANDINGS and own.shelter == Landing.LEAVES_SAFETY:
        said.append(tr("Leaves safety."))
    if risk:
        said.append(tr("Risk: {risk}.", risk=about(risk)))
    elif not is_terse and any(0 < each.hunters < own.hunters for each in others):
        said.append(
            trn("There it has {count} threat.", "There it has {count} threats.", own.hunters)
        )
    return said


def _besides(
    cast: Cast,
    verbosity: str,
    own: MoveOption,
    others: Sequence[MoveOption],
    risks: Mapping[Piece, float],
) -> list[str]:
    """What a move means for other pieces."""
    said = []
    # At the terse levels its landing matters more, unless another's sounds the same.
    if own.prey and (verbosity not in TERSE or _sounds_like_another(own, others)):
        said.append(tr("Chases {victims}.", victims=cast.pieces(*own.prey)))
    # At the terse levels, that another piece "escapes" says enough of its danger.
    escaping = {
        (each.moved.seat, each.moved.number)
        for each in others
        if each.shelter in ESCAPES and each.landing != Landing.PLAIN
    }
    for victim in own.exposed:
        name = cast.mover(victim.seat, victim.number)
        if risk := risks.get(victim):
            said.append(tr("Leaves {piece} in danger: {risk}.", piece=name, risk=about(risk)))
        elif verbosity not in TERSE or (victim.seat, victim.number) not in escaping:
            said.append(tr("Leaves {piece} in danger.", piece=name))
    if own.blockades:
        said.append(tr("Makes a blockade.") if own.blockades > 0 else tr("Breaks a blockade."))
    if own.blocked_by is not None:
        said.append(tr("Stops behind {who}'s blockade.", who=cast.who(own.blocked_by)))
    return said


def selection(cast: Cast, position: Position, roll: int, move: Move) -> Sentence:
    """A move as an item of the menu, short enough for the braille line. A warning always stays."""
    short = cast._replace(local_seats=(position.seat,))  # Others' pieces lose their numbers.
    own, name = facts.option_for(position, roll, move), short.mover(position.seat, move.piece)
    whole = option(cast, NORMAL, position, roll, move)
    normal, brief = (option(short, level, position, roll, move) for level in (NORMAL, BRIEF))
    longest_first = [whole, normal]
    if not (own.hunters or own.exposed):
        longest_first += [normal[:1], brief, brief[:1]]
    elif not own.exposed:
        longest_first.append(brief)
    other = short.mover(position.seat, own.exposed[0].number) if own.exposed else ""
    longest_first.append(line(tr(_fewest_words(own), piece=name, other=other, to=move.to)))
    labels = [writing().bare(written(each)) for each in longest_first]
    return Sentence(next(filter(_fits_as_item, labels), labels[-1]), spoken=written(whole))


def _fewest_words(own: MoveOption) -> str:
    """The message for a move whose other wordings are too long. It warns, if there is cause."""
    if len(own.exposed) == 1 and own.exposed[0].seat == own.moved.seat and not own.hunters:
        return mark_with_context("option", "{piece} leaves {other} in danger.")
    if own.exposed:
        return mark_with_context("option", "{piece} leaves pieces in danger.")
    if own.hunters and own.move.captures:
        return mark_with_context("option", "{piece} captures, but is in danger.")
    if own.move.captures:
        return mark_with_context("option", "{piece} captures.")
    return _LANDINGS[Landing.INTO_DANGER if own.hunters else own.landing].terse


def _fits_as_item(label: str) -> bool:
    return cells(tr("{item}:", item=label)) < SELECTION_CELLS


def item_prompt(label: str, spoken: str | None) -> Sentence:
    """A selected menu item as the prompt, which puts it on the braille line with the cursor."""
    return Sentence(tr("{item}:", item=label), spoken=spoken or as_read(label))


def choice_prompt(cast: Cast, verbosity: str, seat: int) -> Sentence:
    if cast.is_you(seat):
        return Sentence(tr("Which:") if verbosity == MINIMAL else tr("Which piece:"))
    return _naming(cast, seat, lambda who: tr("{who}, which piece:", who=who))


def roll_prompt(cast: Cast, verbosity: str, seat: int, again: bool) -> Sentence:
    def wording(who: str) -> str:
        if not cast.is_you(seat):
            longer = tr("{who}, roll again:", who=who)
            return longer if again and cells(longer) < PROMPT_CELLS else tr("{who}, roll:", who=who)
        if again:
            return tr("Again:") if verbosity == MINIMAL else tr("Roll again:")
        return tr("Your turn, roll:") if verbosity == FULL else tr("Roll:")

    return replace(_naming(cast, seat, wording), cue=Cue.YOUR_TURN, color=cast.colors[seat])


def friends_prompt(cast: Cast, seat: int) -> Sentence:
    return _naming(cast, seat, lambda who: tr("{who}'s turn:", who=who))


def _naming(cast: Cast, seat: int, wording: Callable[[str], str]) -> Sentence:
    """A prompt with the player's name, or if that would not fit, their color. No name is cut."""
    whole = wording(cast.who(seat))
    fits = cells(whole) < PROMPT_CELLS
    return Sentence(whole if fits else wording(cast.color(seat)), spoken=whole)

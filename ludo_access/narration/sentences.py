"""Sentences that play, questions and the coach share, so that one event has one wording."""

from collections.abc import Iterable, Sequence

from ludo_access.coach.options import fraction
from ludo_access.engine import events, neighbors
from ludo_access.engine.board import FACES, GOAL, STARS, in_home_column, on_ring
from ludo_access.engine.events import Blocked, InYard, Obstacle, Outcome, Overshoots
from ludo_access.engine.moves import Piece
from ludo_access.engine.neighbors import NEAR, steps_left
from ludo_access.engine.position import Position
from ludo_access.engine.threats import Threat, finishing_rolls
from ludo_access.game.game import Game
from ludo_access.language import all_of, mark, mark_with_context, noun, nouns, one_of, tr, trn
from ludo_access.narration.announcement import FULL, MINIMAL, TERSE, Cue, Line, Sentence, line
from ludo_access.narration.cast import Cast

_SHORT_LINK = mark("{rolls}, {roll}")


def roll_sentence(cast: Cast, seat: int, roll: int, verbosity: str = FULL) -> Sentence:
    text = mark("You roll {roll}.") if cast.is_you(seat) else mark("{who} rolls {roll}.")
    if verbosity == MINIMAL and (cast.is_you(seat) or seat == cast.named):
        text = mark("Rolled {roll}.")
    return Sentence(tr(text, who=cast.who(seat), roll=roll), Cue.DIE, cast.colors[seat])


def as_of(cast: Cast, position: Position) -> Cast:
    """Return the cast for the next roll. In mid-turn, the player has been named already."""
    return cast.having_named(position.seat) if position.sixes or position.tries else cast


def in_a_row(rolls: Iterable[int], link: str = _SHORT_LINK) -> str:
    """Join the rolls of one turn. `link` is the message that adds one to those before it."""
    text, *rest = map(str, rolls)
    for roll in rest:
        text = noun(link, rolls=text, roll=roll)
    return text


def relative_place(who: str, gap: int, place: str) -> str:
    """Tell how far ahead of a place a rival is. A negative gap is behind it."""
    if gap == 0:
        return tr("{who} shares a square with {place}.", who=who, place=place)
    if gap < 0:
        return tr("{who} is {gap} behind {place}.", who=who, gap=-gap, place=place)
    return tr("{who} is {gap} ahead of {place}.", who=who, gap=gap, place=place)


def coming_win(cast: Cast, position: Position, seat: int) -> Line:
    """Warn that a rival can end the game, or take a place, with its next roll."""
    rolls, partner = finishing_rolls(position, seat), position.partner(seat)
    is_rival = any(seat in position.rivals(human) for human in cast.local_seats)
    waits_for_partner = partner is not None and partner not in position.finished
    if not rolls or not is_rival or waits_for_partner:
        return []
    if len(rolls) == len(FACES):
        needed = noun("any roll")
    elif len(rolls) > 1:
        needed = noun("{roll} or more", roll=rolls[0])
    else:
        needed = noun("a {roll}", roll=rolls[0])
    if position.rules.play_on and position.finished:
        text = mark("{who} can finish with {roll}.")
    else:
        text = mark("{who} can win with {roll}.")
    return [Sentence(tr(text, who=cast.who(seat), roll=needed), Cue.DANGER)]


def warnings(cast: Cast, threats: Sequence[Threat], verbosity: str) -> Line:
    """Tell new threats: who makes each, to which piece, and unless it is terse, from how far."""
    said: Line = []
    for seat in dict.fromkeys(threat.attacker.seat for threat in threats):
        own, who = [each for each in threats if each.attacker.seat == seat], cast.who(seat)
        if verbosity in TERSE:
            victims = sorted({each.victim for each in own})
            pieces = cast.pieces(*victims)
            if verbosity == MINIMAL and all(cast.is_you(each.seat) for each in victims):
                pieces = all_of(cast.mover(each.seat, each.number) for each in victims)
            said.append(
                Sentence(tr("{who} threatens {pieces}.", who=who, pieces=pieces), Cue.DANGER)
            )
            continue
        for victim in dict.fromkeys(each.victim for each in own):
            gaps = [
                each.roll for each in own if each.victim == victim and on_ring(each.attacker.step)
            ]
            text = mark("{who} threatens {piece}, from {gap} behind.")
            if not gaps:
                text = mark("{who} can enter and capture {piece}.")
            told = tr(text, who=who, piece=cast.pieces(victim), gap=min(gaps, default=0))
            said.append(Sentence(told, Cue.DANGER))
    return said


def capture(cast: Cast, text: str, victims: tuple[Piece, ...], verbosity: str) -> Line:
    """The sentence that tells a capture, with its cue, and then how far it sends them back.

    The terse levels tell that only of our own side's pieces.
    """
    suffered = any(cast.is_ours(victim.seat) for victim in victims)
    said = [Sentence(text, Cue.CAPTURE_SUFFERED if suffered else Cue.CAPTURE_MADE, vital=suffered)]
    steps, seat = sum(victim.step for victim in victims), victims[0].seat
    if steps == 0 or (verbosity in TERSE and not suffered):  # With 0 it was on its start square.
        return said
    if len(victims) > 1:
        setback = trn(
            "They go back {count} step in all.", "They go back {count} steps in all.", steps
        )
    elif verbosity == MINIMAL:
        # Translators: you may add {who}, whose piece it is.
        setback = trn("Back {count}.", "Back {count}.", steps, who=cast.who(seat))
    elif cast.is_you(seat):
        setback = trn(
            "Your piece goes back {count} step.", "Your piece goes back {count} steps.", steps
        )
    else:
        setback = trn(
            "{who}'s piece goes back {count} step.",
            "{who}'s piece goes back {count} steps.",
            steps,
            who=cast.who(seat),
        )
    return said + line(setback)


def goal_count(outcome: Outcome) -> str:
    """How many of the mover's pieces are now in the goal, as in "2 out of 4"."""
    steps = outcome.after.steps[outcome.seat]
    return noun("{done} out of {all}", done=steps.count(GOAL), all=len(steps))


def entry_rolls(position: Position) -> str:
    return one_of(position.rules.entry_rolls)


def hindrance(cast: Cast, position: Position, obstacle: Obstacle) -> str:
    match obstacle:
        case InYard():
            return noun("entering needs a {rolls}", rolls=entry_rolls(position))
        case Overshoots(piece, needs):
            return noun("piece {number} needs a {roll}", number=piece, roll=needs)
        case Blocked(piece, by_seat, at):
            if position.seat not in cast.local_seats:
                return noun(
                    "piece {number} is blocked by {who}", number=piece, who=cast.who(by_seat)
                )
            return noun(
                "piece {number} is blocked by {who} at {step}",
                number=piece,
                who=cast.who(by_seat),
                step=at,
            )


def why_no_move(cast: Cast, outcome: Outcome, verbosity: str = FULL) -> str:
    if outcome.all_of(events.ThirdSix):
        return tr("A third six ends the turn.")
    obstacles = outcome.all_of(events.NoMove)[0].obstacles
    on_board = [obstacle for obstacle in obstacles if not isinstance(obstacle, InYard)]
    if verbosity == MINIMAL and not on_board:
        return tr("Cannot enter.")
    if verbosity != FULL and not on_board:
        return tr("Entering needs a {rolls}.", rolls=entry_rolls(outcome.before))
    if verbosity == MINIMAL and not any(isinstance(each, Blocked) for each in on_board):
        return tr("Too high.")
    text, *others = _reasons(cast, outcome.before, on_board or obstacles[:1])
    for other in others:
        text = noun("{reason}, {next}", reason=text, next=other)
    return tr("No move: {reasons}.", reasons=text)


def _reasons(cast: Cast, position: Position, obstacles: Sequence[Obstacle]) -> list[str]:
    """One for each obstacle. A blockade that stops several pieces is told once."""
    said = []
    for obstacle in obstacles:
        stopped = _stopped_alike(obstacle, obstacles)
        if len(stopped) < 2:
            said.append(hindrance(cast, position, obstacle))
        elif obstacle == stopped[0]:
            numbers, who = all_of(each.piece for each in stopped), cast.who(stopped[0].by_seat)
            said.append(noun("pieces {numbers} are blocked by {who}", numbers=numbers, who=who))
    return said


def _stopped_alike(obstacle: Obstacle, obstacles: Sequence[Obstacle]) -> list[Blocked]:
    if not isinstance(obstacle, Blocked):
        return []
    return [each for each in obstacles if isinstance(each, Blocked) and each.at == obstacle.at]


def shelter(step: int) -> str:
    """The kind of safe place that a step is."""
    if in_home_column(step):
        return noun("in the home column")
    return noun("on a star") if step in STARS else noun("on a start square")


def surroundings(
    cast: Cast,
    position: Position,
    piece: Piece,
    behind: bool = True,
    ahead: bool = True,
    but: Piece | None = None,
) -> list[str]:
    """The rivals on its square or near it. For a rival's piece, only our side's matter.

    `but` is one that has been told already.
    """
    if not on_ring(piece.step):
        return []
    rivals = list(position.rivals(piece.seat))
    if not cast.is_ours(piece.seat):
        rivals = [seat for seat in rivals if cast.is_ours(seat)]
    rear = neighbors.nearest_behind(position, piece, rivals)
    front = neighbors.nearest_ahead(position, piece, rivals)
    told = []
    if sharing := [
        each for each in neighbors.sharing_square(position, piece, rivals) if each != but
    ]:
        who = all_of(dict.fromkeys(cast.pieces(other) for other in sharing))
        told.append(tr("Same square: {who}.", who=who))
    if behind and rear and rear.gap <= NEAR and rear.piece != but:
        told.append(tr("{who} is {gaps} behind.", who=cast.pieces(rear.piece), gaps=rear.gap))
    if ahead and front and front.gap <= NEAR and front.piece != but:
        told.append(tr("{who} is {gap} ahead.", who=cast.pieces(front.piece), gap=front.gap))
    return told


def about(risk: float) -> str:
    part, whole = fraction(risk)
    return noun("about {part} in {whole}", part=part, whole=whole)


_SHORT_TIMES = {
    250: mark("a quarter of a second"),
    500: mark("half a second"),
    1000: mark("one second"),
    1500: mark("a second and a half"),
}


def duration(milliseconds: int) -> str:
    if milliseconds in _SHORT_TIMES:
        return noun(_SHORT_TIMES[milliseconds])
    seconds, part = divmod(milliseconds, 1000)
    if part == 0:
        return nouns("{count} second", "{count} seconds", seconds)
    if part == 500:
        return noun("{seconds} and a half seconds", seconds=seconds)
    decimals = f"{part:03}".rstrip("0")
    return noun("{seconds}.{decimals} seconds", seconds=seconds, decimals=decimals)


_PLACE_NAMES = (
    mark_with_context("place", "first"),
    mark_with_context("place", "second"),
    mark_with_context("place", "third"),
    mark_with_context("place", "fourth"),
)


def victory(cast: Cast, winners: tuple[int, ...]) -> Sentence:
    if len(winners) > 1:
        is_ours = any(map(cast.is_you, winners))
        text = tr("Your team wins.") if is_ours else tr("{team} win.", team=cast.team(winners))
    elif cast.is_you(winners[0]):
        text = tr("You win.")
    else:
        text = tr("{who} wins.", who=cast.who(winners[0]))
    is_local = any(seat in cast.local_seats for seat in winners)
    return Sentence(text, Cue.WIN if is_local else Cue.LOSS, vital=True)


def goal_cue(cast: Cast, seat: int) -> Cue:
    """Only our own side's goal is celebrated."""
    return Cue.GOAL if cast.is_ours(seat) else Cue.RIVAL_GOAL


def finish(cast: Cast, after: Position, seat: int) -> Sentence:
    """Tell that a color has brought its last piece home."""
    you, who = cast.is_you(seat), cast.who(seat)
    if after.rules.teams:
        if after.is_over:
            return victory(cast, after.winners)
        text = tr("You have finished.") if you else tr("{who} has finished.", who=who)
    elif len(after.finished) == 1:
        return victory(cast, (seat,))
    else:
        place = noun(_PLACE_NAMES[len(after.finished) - 1])
        message = mark("You finish {place}.") if you else mark("{who} finishes {place}.")
        text = tr(message, who=who, place=place)
    return Sentence(text, goal_cue(cast, seat), vital=True)


def standings(game: Game) -> Line:
    """The places that were played for, under `play-on`."""
    cast, position, said = Cast.of(game), game.position, []
    for index, seats in enumerate(game.ranking):
        values = {"place": noun(_PLACE_NAMES[index]), "who": all_of(map(cast.who, seats))}
        short = sum(steps_left(position, seat) for seat in seats)
        if short and any(map(game.is_local, seats)):
            said.append(
                trn(
                    "{place}: {who}, {count} step short.",
                    "{place}: {who}, {count} steps short.",
                    short,
                    **values,
                )
            )
        else:
            said.append(tr("{place}: {who}.", **values))
    return line(*said)

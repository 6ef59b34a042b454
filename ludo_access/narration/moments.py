"""Sentences that humans' and computers' turns share, so that one event has one wording."""

from ludo_access.engine import events
from ludo_access.engine.events import Blocked, InYard, Obstacle, Outcome, Overshoots
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.narration.announcement import Cue, Sentence
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import noun, one_of, series, tr


def roll_sentence(cast: Cast, seat: int, roll: int, short: bool = False) -> Sentence:
    if cast.is_you(seat):
        text = tr("You {roll}." if short else "You roll {roll}.", roll=roll)
    else:
        text = tr("{who} rolls {roll}.", who=cast.who(seat), roll=roll)
    return Sentence(text, Cue.DIE, cast.colors[seat])


def capture_cue(cast: Cast, text: str, victims: tuple[Piece, ...]) -> Sentence:
    suffered = any(cast.is_ours(victim.seat) for victim in victims)
    return Sentence(text, Cue.CAPTURE_SUFFERED if suffered else Cue.CAPTURE_MADE, vital=suffered)


def entry_rolls(position: Position) -> str:
    return one_of(position.rules.entry_rolls)


def hindrance(cast: Cast, position: Position, obstacle: Obstacle) -> str:
    match obstacle:
        case InYard():
            return noun("entering needs a {rolls}", rolls=entry_rolls(position))
        case Overshoots(piece, needs):
            return noun("piece {number} needs {roll}", number=piece, roll=needs)
        case Blocked(piece, by_seat, at):
            if position.seat not in cast.humans:
                return noun(
                    "piece {number} is blocked by {who}", number=piece, who=cast.who(by_seat)
                )
            return noun(
                "piece {number} is blocked by {who} at {step}",
                number=piece,
                who=cast.who(by_seat),
                step=at,
            )


def why_no_move(cast: Cast, outcome: Outcome, short: bool = False) -> str:
    if outcome.all_of(events.ThirdSix):
        return tr("Third six, turn over.")
    obstacles = outcome.all_of(events.NoMove)[0].obstacles
    on_board = [obstacle for obstacle in obstacles if not isinstance(obstacle, InYard)]
    if short and not on_board:
        return tr("No move.")
    reasons = (hindrance(cast, outcome.before, each) for each in on_board or obstacles[:1])
    return tr("No move: {reasons}.", reasons=series(reasons))

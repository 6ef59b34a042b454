"""Answers about who can capture whom, and how likely that is."""

from ludo_access.engine.board import FACES
from ludo_access.engine.moves import distinct, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.risk import capture_risk
from ludo_access.engine.threats import pieces_of, threats_to
from ludo_access.language import noun, one_of, tr
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.sentences import about


def danger(cast: Cast, position: Position, seat: int) -> Announcement:
    ours = [piece for member in position.side(seat) for piece in pieces_of(position, member)]
    risks = {piece: capture_risk(position, piece) for piece in ours}
    direct, distant = [], []
    for piece in sorted(filter(risks.__getitem__, risks), key=lambda piece: -risks[piece]):
        name, risk = cast.mover(piece.seat, piece.number), about(risks[piece])
        rolls: dict[int, list[int]] = {}
        for threat in threats_to(position, piece):
            rolls.setdefault(threat.attacker.seat, []).append(threat.roll)
        if rolls:
            hunters = one_of(
                noun("by {who} with a {rolls}", who=cast.who(rival), rolls=one_of(faces))
                for rival, faces in rolls.items()
            )
            hit = tr("{piece} can be captured {hunters}.", piece=name, hunters=hunters)
            direct.append(line(hit, tr("Risk: {risk}.", risk=risk)))
        else:
            text = tr("{piece} is at risk only from extra rolls: {risk}.", piece=name, risk=risk)
            distant.append(line(text))
    if direct:
        return direct + distant
    if position.rules.teams:
        return lines(tr("No piece of the team can be captured with one roll.")) + distant
    if cast.is_you(seat):
        return lines(tr("None of your pieces can be captured with one roll.")) + distant
    calm = tr("None of {who}'s pieces can be captured with one roll.", who=cast.who(seat))
    return lines(calm) + distant


def targets(cast: Cast, position: Position, seat: int) -> Announcement:
    to_move = position if position.seat == seat else position.fresh_turn(seat)
    told = [
        tr(
            "{piece} can capture {victims} with a {roll}.",
            piece=cast.mover(seat, move.piece),
            victims=cast.pieces(*move.captures),
            roll=roll,
        )
        for roll in FACES
        for move in distinct(moves_for(to_move, roll))
        if move.captures and not position.is_over
    ]
    if told:
        return lines(*told)
    if cast.is_you(seat):
        return lines(tr("You can capture nothing with one roll."))
    return lines(tr("{who} can capture nothing with one roll.", who=cast.who(seat)))

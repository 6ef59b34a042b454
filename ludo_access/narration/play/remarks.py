"""When a rival speaks, and which of its lines it picks. It speaks three times a game at most.

The score before the game picks every line, so they rotate and nothing else is stored.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from ludo_access.coach.story import failed_entries
from ludo_access.engine.board import RING, on_ring
from ludo_access.engine.neighbors import gap_between, ring_pieces
from ludo_access.engine.threats import after_moving
from ludo_access.game.game import Game, Play
from ludo_access.game.results import Tally
from ludo_access.language import current_language, filled, noun, tr, word_list
from ludo_access.narration.announcement import Cue, Sentence
from ludo_access.narration.characters import CHARACTERS

Scores = Mapping[str, Tally]  # The player's, by rival. A table of several people has none.

FIRST_MEETINGS = 2  # At which a rival is introduced, or its table explained.
_LONG_WAIT = 5  # Failed entries in a row.
_WORTH_MISSING = 10  # Steps that the piece had to lose.


class Occasion(StrEnum):
    """When a rival speaks. Each value names a list of its lines in `words.toml`."""

    AHEAD = "when_ahead"
    BEHIND = "when_behind"
    LEVEL = "when_level"
    SCORE = "score"
    CAPTURING = "on_capturing"
    BEING_CAPTURED = "on_being_captured"
    NEAR_MISS = "on_near_miss"
    LONG_WAIT = "on_long_wait"
    WINNING = "on_winning"
    LOSING = "on_losing"
    FAREWELL = "farewell"


_ROTATION = (Occasion.CAPTURING, Occasion.BEING_CAPTURED, Occasion.NEAR_MISS)


class Remark(NamedTuple):
    rival: str
    words: str

    def told(self) -> Sentence:
        who = noun(CHARACTERS[self.rival].name)
        return Sentence(tr("{who} says: {words}", who=who, words=self.words), Cue(self.rival))


def introductions(game: Game, scores: Scores) -> list[str]:
    levels = dict.fromkeys(seat.level for seat in game.seats if seat.level)
    return [
        tr(CHARACTERS[level].introduction)
        for level in levels
        if level in CHARACTERS and scores.get(level, Tally()).played < FIRST_MEETINGS
    ]


def greeting(game: Game, scores: Scores) -> list[Remark]:
    """The strongest rival's first words, if it has met the player before."""
    rival = _speaker(game)
    score = scores.get(rival, Tally())
    if not score.played:
        return []
    if score.lost > score.won:
        words = _line(rival, Occasion.AHEAD, score.played)
    elif score.lost < score.won:
        words = _line(rival, Occasion.BEHIND, score.played)
    else:
        words = _line(rival, Occasion.LEVEL, score.won)
    count = _line(rival, Occasion.SCORE, score.played, mine=score.lost, yours=score.won)
    return [Remark(rival, tr("{greeting} {score}", greeting=words, score=count))]


def in_play(game: Game, scores: Scores, first_play: int) -> list[tuple[int, Remark]]:
    """What is said of the plays from this one on, each with the count of plays that it follows.

    Each game has its own kinds of moment.
    """
    if not _opposed(game):
        return []
    played = scores.get(_speaker(game), Tally()).played
    # A greeting takes the place of one remark.
    turns = [played + 1] if played else [0, 1]
    if not scores:
        turns = [game.dice.seed + each for each in turns]
    wanted = {_ROTATION[turn % len(_ROTATION)]: turn // len(_ROTATION) for turn in turns}
    wanted[Occasion.LONG_WAIT] = turns[0]
    said: list[tuple[int, Remark]] = []
    for number, rival, kind in _moments(game):
        if kind in wanted and len(said) < len(turns):
            said.append((number, Remark(rival, _line(rival, kind, wanted.pop(kind)))))
    return [(_end_of_turn(game, number), remark) for number, remark in said if number >= first_play]


def _end_of_turn(game: Game, number: int) -> int:
    seat = game.plays[number].before.seat
    later = (at for at in range(number, len(game.plays)) if game.plays[at].before.seat != seat)
    return next(later, len(game.plays))


def at_the_end(game: Game, scores: Scores, is_farewell: bool) -> list[Remark]:
    opposed = _opposed(game)
    unscored = Tally(2 * game.dice.seed, game.dice.seed)
    if winner := next((opposed[seat] for seat in game.winners if seat in opposed), None):
        lost = scores.get(winner, unscored).lost
        return [Remark(winner, _line(winner, Occasion.WINNING, lost))]
    if not opposed or not any(map(game.is_local, game.winners)):
        return []
    loser = _speaker(game)
    occasion = Occasion.FAREWELL if is_farewell else Occasion.LOSING
    return [Remark(loser, _line(loser, occasion, scores.get(loser, unscored).won))]


def _line(rival: str, occasion: Occasion, index: int, **values: object) -> str:
    """Return one of a rival's lines. The index wraps around, so that they rotate."""
    lines = word_list(rival, occasion, current_language())
    return filled(lines[index % len(lines)], **values)


def _opposed(game: Game) -> dict[int, str]:
    """The animals that play against the people here, by seat."""
    return {
        seat: sitter.level
        for seat, sitter in enumerate(game.seats)
        if sitter.level
        and sitter.level in CHARACTERS
        and not any(map(game.is_local, game.start.side(seat)))
    }


def _speaker(game: Game) -> str:
    return max(_opposed(game).values(), key=list(CHARACTERS).index, default="")


def _moments(game: Game) -> Iterator[tuple[int, str, Occasion]]:
    opposed, turns = _opposed(game), game.turns()
    # A remark follows the whole turn, so a near miss must be its last play, with no capture before.
    quiet_ends = {
        end - 1
        for turn, end in zip(turns, accumulate(map(len, turns)), strict=True)
        if not any(play.move and play.move.captures for play in turn)
    }
    for number, (play, failures) in enumerate(failed_entries(game.plays)):
        mover = play.before.seat
        victims = [victim.seat for victim in play.move.captures] if play.move else []
        if mover in opposed:
            if any(map(game.is_local, victims)):
                yield number, opposed[mover], Occasion.CAPTURING
            elif number in quiet_ends and _is_near_miss(game, play):
                yield number, opposed[mover], Occasion.NEAR_MISS
        elif game.is_local(mover):
            if hurt := [opposed[seat] for seat in victims if seat in opposed]:
                yield number, hurt[0], Occasion.BEING_CAPTURED
            elif failures == _LONG_WAIT:
                yield number, _speaker(game), Occasion.LONG_WAIT


def _is_near_miss(game: Game, play: Play) -> bool:
    position = play.before
    if not play.move or not on_ring(play.move.to):
        return False
    moved = after_moving(position, play.move)
    return any(
        gap_between(position, moved, piece) in (1, RING - 1)
        for piece in ring_pieces(position, list(game.local_seats))
        if piece.step >= _WORTH_MISSING and not position.is_safe(piece.step)
    )

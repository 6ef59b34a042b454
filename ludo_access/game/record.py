"""A game's rolls and moves as text, one word for each roll, as it is stored and sent."""

from collections.abc import Iterable

from ludo_access.ai.levels import LEVELS, SEATABLE
from ludo_access.engine.board import FACES, GOAL, PIECES
from ludo_access.engine.moves import Move, after_move, distinct, moves_for
from ludo_access.game.game import Game, Play

_NO_PIECE = 0
_RESIGNED = "resigned"
_LETTERS = {None: ""} | {name: LEVELS[name].letter for name in SEATABLE}
_PLAY_WORDS = {
    f"{roll}{piece}{letter}": (roll, piece, level)
    for roll in FACES
    for piece in range(PIECES + 1)
    for level, letter in _LETTERS.items()
}
_WAITING_WORDS = {str(roll): roll for roll in FACES}


def record_of(game: Game) -> str:
    """A game's plays, and then any roll that waits for a choice, or that it was given up."""
    last: object = game.pending_roll or ""
    if game.resigned_by is not None:
        last = _resignation(game, game.resigned_by)
    return f"{words_for(game.plays)} {last}".strip()


def words_for(plays: Iterable[Play]) -> str:
    return " ".join(
        f"{play.roll}{play.move.piece if play.move else _NO_PIECE}{_LETTERS[play.level]}"
        for play in plays
    )


def replay(game: Game, record: str) -> None:
    """Add a record to the game's plays, with a ValueError for what cannot have been played."""
    words = record.split()
    waiting_roll = None
    people = (index for index, seat in enumerate(game.seats) if seat.is_person)
    resigner = next((seat for seat in people if words[-1:] == [_resignation(game, seat)]), None)
    if resigner is not None:
        words.pop()
    elif words and words[-1] in _WAITING_WORDS:
        waiting_roll = _WAITING_WORDS[words.pop()]

    position, computers = game.position, game.computer_seats
    is_over = position.is_over
    for word in words:
        if is_over or word not in _PLAY_WORDS:
            raise ValueError(word)
        roll, piece, level = _PLAY_WORDS[word]
        moves = moves_for(position, roll)
        move = _move_of(piece, moves)
        # Only a computer's choice has a level, so the record bears witness to the seats.
        if game.seats[position.seat].had_stand_in:
            pass  # Either may have chosen.
        elif position.seat not in computers:
            if level:
                raise ValueError(word)
        elif not level and len(moves) > 1 and len(distinct(moves)) > 1:
            raise ValueError(word)
        game.plays.append(Play(position, roll, move, level))
        position = after_move(position, roll, move)
        if move and move.to == GOAL:
            is_over = position.is_over

    if waiting_roll:
        if is_over or position.seat in computers or len(moves_for(position, waiting_roll)) < 2:
            raise ValueError(waiting_roll)
        game.pending_roll = waiting_roll
    if resigner is not None:
        if is_over or not game.can_be_given_up:
            raise ValueError(_RESIGNED)
        game.resign(resigner)


def _resignation(game: Game, seat: int) -> str:
    return f"{_RESIGNED}-{seat}" if game.is_shared else _RESIGNED


def _move_of(piece: int, moves: list[Move]) -> Move | None:
    for move in moves:
        if move.piece == piece:
            return move
    if moves or piece != _NO_PIECE:
        raise ValueError(piece)
    return None

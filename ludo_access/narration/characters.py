"""The rivals as characters: what each is called, how it is introduced, and what it says."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo_access.game.game import Game
from ludo_access.language import mark, noun, tr


class Character(NamedTuple):
    name: str
    introduction: str
    on_capturing: str
    on_being_captured: str
    on_winning: str
    on_losing: str


CHARACTERS = {
    "puppy": Character(
        # Translators: a rival as a player. Give it the same forms as a color.
        mark("the puppy"),
        mark("The puppy wanders, and captures only when it must."),
        mark("Oops! Was that yours?"),
        mark("Ooh, back to the start! Fun!"),
        mark("I won? I won! Again!"),
        mark("You won! Can we play again?"),
    ),
    "hare": Character(
        mark("the hare"),
        mark("The hare races its leading piece, and never looks back."),
        mark("Out of my way!"),
        mark("But I was so far ahead!"),
        mark("Told you I was quick."),
        mark("I only stopped for a nap."),
    ),
    "tortoise": Character(
        mark("the tortoise"),
        mark("The tortoise keeps to shelter, and takes no risks."),
        mark("Pardon me. You were in my path."),
        mark("I should have stayed in my shell."),
        mark("Slow and steady."),
        mark("Well played. I shall get there too."),
    ),
    "fox": Character(
        mark("the fox"),
        mark("The fox gives chase, and captures whenever it can."),
        mark("Got you."),
        mark("Clever. I will remember that."),
        mark("A fine hunt."),
        mark("Outfoxed! This time."),
    ),
    "owl": Character(
        mark("the owl"),
        mark("The owl weighs every move, and seldom errs."),
        mark("I had been watching that one."),
        mark("A risk I chose to take."),
        mark("A good game. Study it."),
        mark("Wisely played. I bow to you."),
    ),
}


def name_of(level: str) -> str:
    """The name of any computer: "the fox", or "classic"."""
    return noun(CHARACTERS[level].name if level in CHARACTERS else level)


def introductions(game: Game) -> list[str]:
    levels = dict.fromkeys(seat.level for seat in game.seats)
    return [tr(CHARACTERS[level].introduction) for level in levels if level in CHARACTERS]


def remarks(game: Game, first_play: int) -> list[str]:
    """What the rivals say of the plays from this one on."""
    return [
        tr("{who} says: {words}", who=noun(character.name), words=tr(words))
        for number, character, words in _big_moments(game)
        if number >= first_play
    ]


def _big_moments(game: Game) -> Iterator[tuple[int, Character, str]]:
    """When a rival speaks: at the first capture each way with a human, and at the end."""
    opposed = {
        seat: CHARACTERS[sitter.level]
        for seat, sitter in enumerate(game.seats)
        if sitter.level in CHARACTERS and not any(map(game.is_local, game.start.side(seat)))
    }
    if not opposed:
        return
    has_captured = has_suffered = False
    for number, play in enumerate(game.plays):
        mover = play.before.seat
        for victim in play.move.captures if play.move else ():
            if mover in opposed and game.is_local(victim.seat) and not has_captured:
                has_captured = True
                yield number, opposed[mover], opposed[mover].on_capturing
            elif game.is_local(mover) and victim.seat in opposed and not has_suffered:
                has_suffered = True
                yield number, opposed[victim.seat], opposed[victim.seat].on_being_captured
    last = len(game.plays) - 1
    if winner := next((opposed[seat] for seat in game.winners if seat in opposed), None):
        yield last, winner, winner.on_winning
    elif any(map(game.is_local, game.winners)):
        loser = opposed[max(opposed)]
        yield last, loser, loser.on_losing

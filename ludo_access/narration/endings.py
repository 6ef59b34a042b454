"""Who has finished, who has won, and the standings."""

from ludo_access.engine.neighbors import steps_left
from ludo_access.engine.position import Position
from ludo_access.game.game import Game
from ludo_access.language import all_of, mark, noun, tr, trn, within
from ludo_access.narration.announcement import Cue, Line, Sentence, line
from ludo_access.narration.cast import Cast

_PLACES = (
    within("place", "first"),
    within("place", "second"),
    within("place", "third"),
    within("place", "fourth"),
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
        place = noun(_PLACES[len(after.finished) - 1])
        message = mark("You finish {place}.") if you else mark("{who} finishes {place}.")
        text = tr(message, who=who, place=place)
    return Sentence(text, Cue.GOAL, vital=True)


def standings(game: Game) -> Line:
    """The places that were played for, under `play-on`."""
    cast, position, said = Cast.of(game), game.position, []
    for index, seats in enumerate(game.ranking):
        values = {"place": noun(_PLACES[index]), "who": all_of(map(cast.who, seats))}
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

"""How the game stands: its opening words, the score, the turn and the recent rolls."""

from datetime import date
from itertools import groupby

from ludo_access.ai.levels import DEFAULT_LEVEL, RIVALS
from ludo_access.engine.board import GOAL, PIECES, START, YARD
from ludo_access.engine.neighbors import progress, progress_by_side
from ludo_access.engine.position import Position
from ludo_access.game.game import Game
from ludo_access.language import all_of, mark, noun, nouns, series, tr, trn
from ludo_access.narration.announcement import Announcement, Line, line, lines
from ludo_access.narration.cast import Cast, called
from ludo_access.narration.questions.rulebook import HOUSE_RULES
from ludo_access.narration.questions.whereabouts import counters
from ludo_access.narration.sentences import entry_rolls, in_a_row, roll_sentence, victory

_RECENT_TURNS = 8
_TOLD_ELSEWHERE = ("head-start", "running-start", "teams")  # With the first roll, or the seats.


def seating(game: Game, with_rules: bool = True) -> Line:
    """Who is who, and anything that is not standard."""
    cast, start = Cast.of(game), game.start
    computers = [seat for seat in game.computer_seats if seat not in cast.characters]
    if len(game.local_seats) == 1:
        (human,) = game.local_seats
        said = [tr("Hello, {name}.", name=called(cast.names[human]))] if cast.names[human] else []
        said.append(_facing(cast, start, human, computers))
    else:
        said = _who_plays_what(cast, computers)
    if len(game.seats) > 2:
        for seat in cast.characters:
            said.append(tr("{name} is {color}.", name=cast.who(seat), color=cast.color(seat)))
    if start.rules.teams and len(game.local_seats) > 1:
        ours, theirs = (cast.team(start.side(seat)) for seat in (0, 1))
        said.append(tr("{team} play against {rivals}.", team=ours, rivals=theirs))
    if len({game.seats[seat].level for seat in computers}) > 1:
        levels = (
            noun("{color} {level}", color=cast.color(seat), level=noun(str(game.seats[seat].level)))
            for seat in computers
        )
        said.append(tr("Levels: {levels}.", levels=series(levels)))
    elif computers and (level := game.seats[computers[0]].level) != DEFAULT_LEVEL:
        said.append(tr("Level: {level}.", level=noun(str(level))))
    if with_rules:
        said += rules_in_force(start)
    if game.practice:
        said.append(tr("Practice game, not counted."))
    return line(*said)


def _who_plays_what(cast: Cast, computers: list[int]) -> list[str]:
    said, unnamed = [], []
    for seat in cast.local_seats:
        name, color = called(cast.names[seat]), cast.color(seat)
        if not name:
            unnamed.append(color)
        elif cast.misleads(seat):
            said.append(tr("The player called {name} is {color}.", name=name, color=color))
        else:
            said.append(tr("{name} is {color}.", name=name, color=color))
    if len(unnamed) == 1:
        said.append(tr("Another person is {color}.", color=unnamed[0]))
    elif unnamed:
        said.append(tr("Humans play {colors}.", colors=all_of(unnamed)))
    if computers:
        said.append(tr("The computer plays {colors}.", colors=all_of(map(cast.color, computers))))
    return said


def how_to_enter(start: Position, short: bool = False) -> list[str]:
    """Say which pieces are out already, and unless it is to be short, which roll enters."""
    if start.rules.running_start and not any(YARD in own for own in start.steps):
        out, entry = [tr("Every piece is out already.")], mark("A {rolls} enters a captured one.")
    elif start.rules.head_start and all(own[0] == START and YARD in own for own in start.steps):
        out, entry = [tr("Piece 1 is out already.")], mark("A {rolls} enters another.")
    else:
        out, entry = [], mark("A {rolls} enters a piece.")
    return out if short else [*out, tr(entry, rolls=entry_rolls(start))]


def running_start(start: Position) -> list[str]:
    """Tell the first seat how many pieces it has and where, in a game that begins with all out."""
    own = start.steps[0]
    out = trn(
        "You have {count} piece, already out at step {steps}.",
        "You have {count} pieces, already out at steps {steps}.",
        len(own),
        steps=all_of(map(str, own)),
    )
    return [out, tr("A {rolls} enters a captured one.", rolls=entry_rolls(start))]


def rules_in_force(position: Position) -> list[str]:
    """What is not standard. A house rule is told by what it does, which its name does not tell."""
    said = []
    if (pieces := len(position.steps[0])) != PIECES:
        said.append(trn("One piece each.", "{count} pieces each.", pieces))
    names = (name for name in position.rules.names if name not in _TOLD_ELSEWHERE)
    return said + [tr(HOUSE_RULES[name].effect) for name in names]


def _facing(cast: Cast, start: Position, seat: int, computers: list[int]) -> str:
    color = cast.color(seat)
    if (partner := start.partner(seat)) is not None:
        text = mark("You are {color}, and your partner is {partner}, against {rivals}.")
        rivals = cast.team(start.rivals(seat))
        return tr(text, color=color, partner=cast.color(partner), rivals=rivals)
    if len(computers) < len(start.rivals(seat)):  # Some of them have names.
        rivals = all_of(map(cast.who, start.rivals(seat)))
        return tr("You are {color}, against {rivals}.", color=color, rivals=rivals)
    return trn(
        "You are {color}, against one computer.",
        "You are {color}, against {count} computers.",
        len(start.steps) - 1,
        color=color,
    )


def lead(game: Game) -> str:
    cast, position = Cast.of(game), game.position
    if game.is_over:
        return victory(cast, game.winners).text
    racing = [side for side in game.ranking if not set(side) <= set(position.finished)]
    steps = progress_by_side(position)
    first, second = racing[:2]
    gap = steps[first] - steps[second]
    is_team, is_yours = len(first) > 1, any(map(cast.is_you, first))
    if gap == 0 and is_team:
        return tr("The teams are tied on steps.")
    if gap == 0:
        tied = [seat for (seat,) in racing if steps[seat,] == steps[first]]
        others = all_of(cast.who(seat) for seat in tied if not cast.is_you(seat))
        if any(map(cast.is_you, tied)):
            return tr("You are tied with {who}.", who=others)
        return tr("{who} are tied.", who=others)
    if is_team and not is_yours:
        team = cast.team(first)
        return trn("{team} lead by {count} step.", "{team} lead by {count} steps.", gap, team=team)
    if is_yours and not is_team:
        return trn("You lead by {count} step.", "You lead by {count} steps.", gap)
    who = cast.team(first)
    return trn("{who} leads by {count} step.", "{who} leads by {count} steps.", gap, who=who)


def score(game: Game) -> Announcement:
    cast, position, told = Cast.of(game), game.position, [lead(game)]
    for seat, own in enumerate(position.steps):
        who = cast.who(seat)
        if seat in game.computer_seats and who == cast.color(seat):
            who = noun("{color}, computer", color=who)
        elif who != cast.color(seat):
            who = noun("{who}, {color}", who=who, color=cast.color(seat))
        told.append(
            trn(
                "{who}: {count} step, {done} in the goal.",
                "{who}: {count} steps, {done} in the goal.",
                progress(position, seat),
                who=who,
                done=own.count(GOAL),
            )
        )
    return lines(*told)


def turn(game: Game) -> Announcement:
    cast, position = Cast.of(game), game.position
    if game.is_over:
        return [line(tr("The game is over."), victory(cast, game.winners).text)]
    you, who = cast.is_you(position.seat), cast.who(position.seat)
    said = [tr("Your turn.") if you else tr("{who}'s turn.", who=who), *counters(position)]
    if game.pending_roll:
        rolled = roll_sentence(cast, position.seat, game.pending_roll)
        said += [rolled.text, tr("Choose a piece.")]
    elif game.is_local(position.seat):
        said.append(tr("The die is not rolled yet."))
    return [line(*said)]


def recent_rolls(game: Game) -> Announcement:
    cast = Cast.of(game)
    turns = [
        tr(
            mark("You rolled {rolls}.") if cast.is_you(seat) else mark("{who} rolled {rolls}."),
            who=cast.who(seat),
            rolls=in_a_row(roll for _, roll in rolls),
        )
        for seat, rolls in groupby(game.rolls, lambda pair: pair[0])
    ]
    if not turns:
        return lines(tr("Nobody has rolled yet."))
    if len(turns) == 1:
        return lines(*turns)
    return [line(tr("Latest turn first."), *reversed(turns[-_RECENT_TURNS:]))]


def spoken_date(day: date) -> str:
    months = tr(
        "January February March April May June July August September October November December"
    )
    return tr("{month} {day}", month=months.split()[day.month - 1], day=day.day)


def table_size(players: int) -> str:
    return nouns("{count} player", "{count} players", players)


def _computers(game: Game) -> list[str]:
    """The animals by name, and then a count of the other computers."""
    cast = Cast.of(game)
    plain = [seat for seat in game.seats if not seat.is_person and seat.level not in RIVALS]
    named = [cast.who(seat) for seat in cast.characters]
    if plain:
        named.append(nouns("one computer", "{count} computers", len(plain)))
    return named


def saved_label(game: Game, number: int, last_played_date: date) -> str:
    players = [called(name) for name in Cast.of(game).names if name] + _computers(game)
    return tr(
        "Game {number}, {date}, {players}",
        number=number,
        date=spoken_date(last_played_date),
        players=all_of(players) if players else table_size(len(game.seats)),
    )


def saved_game(game: Game, number: int, last_played_date: date) -> Line:
    cast = Cast.of(game)
    if game.is_over:
        is_mine = any(map(cast.is_you, game.winners))
        state = noun("you won") if is_mine else noun("{who} won", who=cast.team(game.winners))
    else:
        state = noun("unfinished")
    text = trn(
        "Game {number}, {state}: {players}, {count} roll, {date}.",
        "Game {number}, {state}: {players}, {count} rolls, {date}.",
        len(game.rolls),
        number=number,
        state=state,
        players=table_size(len(game.seats)),
        date=spoken_date(last_played_date),
    )
    said = [text]
    if names := [called(name) for name in cast.names if name]:
        said.append(tr("People: {names}.", names=all_of(names)))
    if computers := _computers(game):
        said.append(tr("With {players}.", players=all_of(computers)))
    if game.practice:
        said.append(tr("Practice game, not counted."))
    return line(*said)

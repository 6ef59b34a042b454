"""Stats and dice counts, in words."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from ludo_access.game.dice import FEWEST_ROLLS_TO_JUDGE, chance_of_spread
from ludo_access.game.game import Game
from ludo_access.game.people import Person
from ludo_access.game.results import Kind, Result, Stats, Tally
from ludo_access.narration.announcement import Announcement, Line, harmless, line, lines
from ludo_access.narration.cast import Cast
from ludo_access.narration.language import noun, series, tr, trn

_UNUSUAL, _RARE = 0.05, 0.001


def _table_size(players: int, tally: Tally) -> str:
    return tr("{players} players: won {won} of {played}.", players=players, **tally._asdict())


def _variant(tally: Tally) -> str:
    return tr("With house rules or fewer pieces: won {won} of {played}.", **tally._asdict())


def after_game(stats: Stats, result: Result) -> Announcement:
    if result.kind == Kind.VARIANT:
        return lines(_variant(stats.variant))
    if result.kind != Kind.STANDARD:
        return []
    said = [_table_size(result.players, stats.by_players.get(result.players, Tally()))]
    if stats.streak > 1:
        said.append(tr("{count} wins in a row.", count=stats.streak))
    return [line(tr("Your record."), *said)]


def _record(person: Person) -> str:
    return tr(
        "{name}: won {won} of {played}.", name=harmless(person.name), **person.record._asdict()
    )


def _score(name: str, other: str, ahead: int, behind: int) -> str:
    if ahead < behind:
        return _score(other, name, behind, ahead)
    names = {"name": harmless(name), "other": harmless(other)}
    if ahead == behind:
        return trn(
            "{name} and {other} are level, at {count} game each.",
            "{name} and {other} are level, at {count} games each.",
            ahead,
            **names,
        )
    return trn(
        "{name} leads {other} by {count} game to {behind}.",
        "{name} leads {other} by {count} games to {behind}.",
        ahead,
        behind=behind,
        **names,
    )


def person(who: Person) -> Announcement:
    return lines(
        _record(who), *(_score(who.name, other, *who.scores[other]) for other in who.scores)
    )


def among(table: Sequence[Person]) -> Announcement:
    """After a game: the records of those who played, and the scores between them."""
    scores = [
        _score(one.name, other.name, *one.scores[other.name])
        for one, other in combinations(table, 2)
        if other.name in one.scores
    ]
    return [line(*each) for each in ([*map(_record, table)], scores) if each]


def stats(totals: Stats, everyone: Sequence[Person]) -> Announcement:
    told = [
        _table_size(players, tally) for players, tally in totals.by_players.items() if tally.played
    ]
    told += [
        tr("Against {level}: won {won} of {played}.", level=noun(level), **tally._asdict())
        for level, tally in totals.by_level.items()
        if tally.played
    ]
    if told:
        told += [
            tr(
                "Wins in a row: {now} now, {best} at best.",
                now=totals.streak,
                best=totals.best_streak,
            ),
            tr(
                "Captures: {made} made, {suffered} suffered.",
                made=totals.captures_made,
                suffered=totals.captures_suffered,
            ),
        ]
    if totals.shortest_win:
        told.append(tr("Shortest win: {count} of your rolls.", count=totals.shortest_win))
    if totals.variant.played:
        told.append(_variant(totals.variant))
    if totals.shared_played:
        told.append(tr("Games among several humans: {count}.", count=totals.shared_played))
    told += [_record(each) for each in everyone if each.record.played]
    return lines(*told or [tr("No finished games yet.")])


def _faces(who: str, counts: Sequence[int]) -> Line:
    if sum(counts) < FEWEST_ROLLS_TO_JUDGE:
        verdict = noun("too few to judge")
    elif (chance := chance_of_spread(counts)) >= _UNUSUAL:
        verdict = noun("ordinary for a fair die")
    elif chance >= _RARE:
        verdict = noun("uneven, as a fair die is 1 time in {times}", times=round(1 / chance))
    else:
        verdict = noun("very uneven, as a fair die is less than 1 time in 1000")
    head = trn(
        "{who}: {count} roll, {verdict}.",
        "{who}: {count} rolls, {verdict}.",
        sum(counts),
        who=who,
        verdict=verdict,
    )
    return line(head, tr("Counts: {counts}.", counts=series(counts)))


def dice(game: Game, overall: Mapping[str, Sequence[int]]) -> Announcement:
    cast, rolls = Cast.of(game), game.rolls
    told = lines(tr("This game, with counts of the faces 1 to 6 in order."))
    told += [
        _faces(cast.who(seat), [rolls.count((seat, face)) for face in range(1, 7)])
        for seat in range(len(cast.colors))
    ]
    if game.dice.first_rolls:
        told += lines(tr("The first rolls of this practice game were set, not rolled."))
    if counted := [_faces(noun(color), counts) for color, counts in overall.items() if any(counts)]:
        told += lines(tr("All games but practice.")) + counted
    return told

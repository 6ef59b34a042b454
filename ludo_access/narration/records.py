"""Stats, skill, the ladder, the daily game's line and dice counts, in words."""

from collections.abc import Mapping, Sequence
from datetime import date

from ludo_access.ai.levels import RIVALS
from ludo_access.coach.skill import FEWEST_CHOICES, Trend, present, rival_like, trend
from ludo_access.engine.neighbors import steps_left
from ludo_access.game.dice import FEWEST_ROLLS_TO_JUDGE, chance_of_spread
from ludo_access.game.game import Game
from ludo_access.game.ladder import RUNGS, WINS_TO_PASS, LadderProgress
from ludo_access.game.results import PersonStats, SkillRecord, Stats, Tally
from ludo_access.language import all_of, mark, noun, nouns, series, tr, trn
from ludo_access.narration.announcement import Announcement, Line, line, lines
from ludo_access.narration.cast import Cast, called
from ludo_access.narration.characters import CHARACTERS, name_of
from ludo_access.narration.questions.status import spoken_date, table_size

_UNUSUAL, _RARE = 0.01, 0.0001


def _tallied(tally: Tally) -> str:
    wins = nouns("{count} win", "{count} wins", tally.won)
    return nouns("{wins} in {count} game", "{wins} in {count} games", tally.played, wins=wins)


def _record(person: PersonStats) -> str:
    return tr("{name}: {record}.", name=called(person.name), record=_tallied(person.record))


def score(name: str, other: str, ahead: int, behind: int) -> str:
    """The score between two people. The one with no name is the listener, and comes first."""
    if not name:
        text = mark("Against {name}, you have won {won} and lost {lost}.")
        return tr(text, name=called(other), won=ahead, lost=behind)
    if ahead < behind or not other:
        return score(other, name, behind, ahead)
    names = {"name": called(name), "other": called(other)}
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


def _against(by_level: Mapping[str, Tally]) -> list[str]:
    return [
        tr("Against {rival}: {record}.", rival=name_of(level), record=_tallied(tally))
        if level in RIVALS
        else tr("Against {level}: {record}.", level=name_of(level), record=_tallied(tally))
        for level, tally in by_level.items()
        if tally.played
    ]


def person(
    who: PersonStats, by_name: Mapping[str, Tally], by_rival: Mapping[str, Tally]
) -> Announcement:
    scores = (score(who.name, other, each.won, each.lost) for other, each in by_name.items())
    told = lines(_record(who), *scores, *_against(by_rival))
    if who.skill.recent:
        told.append(rated(called(who.name), who.skill))
    return told + _places([who])


def _places(everyone: Sequence[PersonStats]) -> Announcement:
    return lines(*(_place_of(each.name, each.ladder) for each in everyone if each.ladder.wins))


def stats(
    totals: Stats,
    everyone: Sequence[PersonStats],
    by_name: Mapping[str, Tally],
    streak_days: int,
    puzzles: Tally,
) -> Announcement:
    """Tell all the stats. `by_name` has the unnamed player's score against each other person."""
    told = [
        tr("With {players}: {record}.", players=table_size(players), record=_tallied(tally))
        for players, tally in totals.by_players.items()
        if tally.played
    ]
    told += _against({k: tally for k, tally in totals.by_level.items() if k not in RIVALS})
    if totals.best_streak >= SHORTEST_RUN:
        text = mark("Wins in a row: {now} now, {best} at best.")
        told.append(tr(text, now=totals.streak, best=totals.best_streak))
    if told:
        text = mark("Captures: {made} made, {suffered} suffered.")
        told.append(tr(text, made=totals.captures_made, suffered=totals.captures_suffered))
    if totals.shortest_win:
        told.append(
            trn(
                "Shortest win: you rolled once.",
                "Shortest win: you rolled {count} times.",
                totals.shortest_win,
            )
        )
    told += _against(totals.by_rival)
    if totals.other_variants.played:
        text = mark("With house rules or fewer pieces: {record}.")
        told.append(tr(text, record=_tallied(totals.other_variants)))
    if totals.shared_played:
        told.append(
            trn(
                "{count} game among several humans.",
                "{count} games among several humans.",
                totals.shared_played,
            )
        )
    told += [score("", other, each.won, each.lost) for other, each in by_name.items()]
    if totals.daily.played:
        told.append(tr("In the daily game: {record}.", record=_tallied(totals.daily)))
    told += daily_streak(streak_days)
    said = lines(*told)
    for each in everyone:
        if not each.name and each.skill.recent:
            said.append(rated("", each.skill))
        elif each.name and each.record.played:
            said += lines(_record(each))
            # A list of everyone does not dwell on those whose skill cannot be told yet.
            if each.skill.overall.choices >= FEWEST_CHOICES:
                said.append(rated(called(each.name), each.skill))
    said = said or lines(tr("No finished games yet."))
    if puzzles.played:
        text = mark("Puzzles solved: {solved} out of {tried}.")
        said += lines(tr(text, solved=puzzles.won, tried=puzzles.played))
    return said + _places(everyone)


def _fairness(counts: Sequence[int], tests: int) -> str:
    """How these counts of the faces look, as one of that many sets that are judged together."""
    if sum(counts) < FEWEST_ROLLS_TO_JUDGE:
        return noun("too few to judge")
    # Among several sets one is likely to look odd, so the chance is that of any of them.
    chance = 1 - (1 - chance_of_spread(counts)) ** tests
    if chance >= _UNUSUAL:
        return noun("ordinary for a fair die")
    if chance >= _RARE:
        return noun("uneven, which fair dice also are now and then")
    return noun("very uneven, which fair dice seldom are")


def _faces(who: str, counts: Sequence[int], tests: int) -> Line:
    head = trn(
        "{who}: {count} roll, {verdict}.",
        "{who}: {count} rolls, {verdict}.",
        sum(counts),
        who=who,
        verdict=_fairness(counts, tests),
    )
    return line(head, tr("Counts: {counts}.", counts=series(counts)))


def dice(game: Game, overall: Mapping[str, Sequence[int]]) -> Announcement:
    cast, rolls = Cast.of(game), game.rolls
    told = lines(tr("This game, with counts of the faces from 1 to 6."))
    seats = range(len(cast.colors))
    here = [[rolls.count((seat, face)) for face in range(1, 7)] for seat in seats]
    tests = len([each for each in (*here, *overall.values()) if sum(each) >= FEWEST_ROLLS_TO_JUDGE])
    told += [_faces(cast.who(seat), here[seat], tests) for seat in seats]
    if game.dice.first_rolls:
        told += lines(tr("The first rolls of this practice game were set, not rolled."))
    counted = [_faces(noun(color), each, tests) for color, each in overall.items() if any(each)]
    if counted:
        told += lines(tr("All games but practice.")) + counted
    return told


SHORTEST_RUN = 2  # One of anything is not "in a row".
_TRENDS = {
    Trend.IMPROVING: mark("Improving in recent games."),
    Trend.SLIPPING: mark("Slipping in recent games."),
}


def rated(name: str, record: SkillRecord) -> Line:
    """A person's skill, or how soon it can be told. With no name, it is the only player's."""
    skill = present(record)
    if skill.choices < FEWEST_CHOICES:
        return line(_too_soon(name, FEWEST_CHOICES - skill.choices))
    if name:
        text = mark("Skill of {name}: about as good as {rival}, {rank} on a scale of {ranks}.")
    else:
        text = mark("Skill: about as good as {rival}, {rank} on a scale of {ranks}.")
    rival = rival_like(skill)
    rank = RIVALS.index(rival) + 1
    said = [tr(text, name=name, rival=name_of(rival), rank=rank, ranks=len(RIVALS))]
    if course := trend(record.recent):
        said.append(tr(_TRENDS[course]))
    return line(*said)


def _too_soon(name: str, missing: int) -> str:
    if name:
        return trn(
            "Skill of {name}: too soon to tell. It takes one more choice, in a finished game.",
            "Skill of {name}: too soon to tell. It takes {count} more choices, in finished games.",
            missing,
            name=name,
        )
    return trn(
        "Skill: too soon to tell. It takes one more choice, in a finished game.",
        "Skill: too soon to tell. It takes {count} more choices, in finished games.",
        missing,
    )


def daily_date(day: date) -> str:
    return tr("{date}, {year}", date=spoken_date(day), year=day.year)


def daily_result(game: Game) -> str:
    """One sentence to send to a friend."""
    assert game.day
    seat = game.local_seats[0]
    if seat in game.winners:
        rolls = sum(roller == seat for roller, _ in game.rolls)
        result = nouns("won in {count} roll", "won in {count} rolls", rolls)
    else:
        steps = steps_left(game.position, seat)
        result = nouns("lost by {count} step", "lost by {count} steps", steps)
    coach = noun("with the coach's help") if game.helped else noun("without the coach")
    if game.practice:
        text = mark("Ludo practice, {day}: {result}, {coach}.")
    else:
        text = mark("Ludo daily, {day}: {result}, {coach}.")
    return tr(text, day=daily_date(game.day), result=result, coach=coach)


def daily_streak(days: int) -> list[str]:
    if days < SHORTEST_RUN:
        return []
    return [trn("Daily games: {count} day in a row.", "Daily games: {count} days in a row.", days)]


def rung_rivals(standing: LadderProgress) -> str:
    return all_of(noun(CHARACTERS[rival].name) for rival in standing.rung.rivals)


def place(standing: LadderProgress) -> str:
    if standing.is_at_the_top:
        return trn(
            "Top of the ladder, with {count} win at its last table.",
            "Top of the ladder, with {count} wins at its last table.",
            standing.wins_here,
        )
    return trn(
        "Ladder, rung {rung} out of {rungs}: one more win moves you up.",
        "Ladder, rung {rung} out of {rungs}: {count} wins move you up.",
        WINS_TO_PASS - standing.wins_here,
        rung=standing.height + 1,
        rungs=len(RUNGS),
    )


def _place_of(name: str, standing: LadderProgress) -> str:
    """Tell anyone's rung, for the stats."""
    values = {"rung": standing.height + 1, "rivals": rung_rivals(standing)}
    if name := called(name):
        return tr("{name} is on rung {rung} of the ladder, facing {rivals}.", name=name, **values)
    return tr("You are on rung {rung} of the ladder, facing {rivals}.", **values)


def after_a_win(standing: LadderProgress, has_risen: bool) -> str:
    """What a win on the ladder has earned. The next game opens with the rung."""
    if has_risen:
        return tr("You move up the ladder! Next you face {rivals}.", rivals=rung_rivals(standing))
    return place(standing) if standing.is_at_the_top else tr("One more win moves you up.")


def last_time(game: Game) -> list[str]:
    """A finished game in a few words. One against plain computers is not worth recalling."""
    if game.day:
        return [tr("Last time, you played the daily game.")]
    cast, you = Cast.of(game), game.local_seats[0]
    known = [
        seat
        for seat in game.start.rivals(you)
        if seat in cast.characters or (game.seats[seat].is_remote and cast.names[seat])
    ]
    if not cast.is_you(you) or not known:
        return []
    if you in game.winners:
        return [tr("Last time, you beat {rivals}.", rivals=all_of(map(cast.who, known)))]
    return [tr("Last time, you lost to {rivals}.", rivals=cast.team(game.winners))]

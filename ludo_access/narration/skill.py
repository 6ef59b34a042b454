"""Skill and the daily game's line, in words."""

from collections.abc import Sequence
from datetime import date

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.coach.skill import Trend, grade, trend
from ludo_access.engine.neighbors import steps_left
from ludo_access.game.game import Game
from ludo_access.game.results import Skill
from ludo_access.language import mark, noun, nouns, tr, trn
from ludo_access.narration.announcement import Line, line
from ludo_access.narration.standing import spoken_date

_FEWEST_FOR_A_RATE = 10  # Below that, the total is told: a rate per 100 would sound absurd.
_TRENDS = {
    Trend.IMPROVING: mark("Improving in recent games."),
    Trend.STEADY: mark("Steady in recent games."),
    Trend.SLIPPING: mark("Slipping in recent games."),
}


def _rating(skill: Skill) -> str:
    found = grade(skill)
    if found is None or found.level not in PLAYING_LEVELS:
        level = noun("not yet as good as {level}", level=noun(PLAYING_LEVELS[0]))
    elif found.is_better:
        level = noun("better than {level}", level=noun(found.level))
    else:
        level = noun("as good as {level}", level=noun(found.level))
    if skill.choices < _FEWEST_FOR_A_RATE:
        return nouns(
            "{level}, {points} lost in {count} choice",
            "{level}, {points} lost in {count} choices",
            skill.choices,
            level=level,
            points=nouns("{count} point", "{count} points", round(100 * skill.lost)),
        )
    rate = nouns("{count} point", "{count} points", round(skill.points_per_100))
    return noun("{level}, {points} lost per 100 choices", level=level, points=rate)


def rated(name: str, skill: Skill, recent: Sequence[Skill] = ()) -> Line:
    """A person's skill and its trend. With no name, it is the only player's."""
    text = mark("Skill of {name}: {rating}.") if name else mark("Skill: {rating}.")
    said = [tr(text, name=name, rating=_rating(skill))]
    if course := trend(recent):
        said.append(tr(_TRENDS[course]))
    return line(*said)


def daily_date(day: date) -> str:
    return tr("{date}, {year}", date=spoken_date(day), year=day.year)


def daily_result(game: Game) -> str:
    """One sentence to send to a friend."""
    assert game.day
    seat = game.humans[0]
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


def daily_streak(days: int) -> str:
    return trn("Daily games: {count} day in a row.", "Daily games: {count} days in a row.", days)

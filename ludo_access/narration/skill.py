"""Skill and the daily game's line, in words."""

from datetime import date

from ludo_access.ai.levels import RIVALS
from ludo_access.coach.skill import FEWEST_CHOICES, Trend, present, rival_like, trend
from ludo_access.engine.neighbors import steps_left
from ludo_access.game.game import Game
from ludo_access.game.results import SkillRecord
from ludo_access.language import mark, noun, nouns, tr, trn
from ludo_access.narration.announcement import Line, line
from ludo_access.narration.characters import name_of
from ludo_access.narration.standing import spoken_date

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

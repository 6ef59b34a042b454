"""The subcommands that look at what is stored or installed: stats, voices and doctor."""

import sys

from ludo_access.cli import wiring
from ludo_access.cli.command_line import CommandLine
from ludo_access.cli.reports import as_json
from ludo_access.dialog import diagnostics
from ludo_access.dialog.commands.games import told_stats
from ludo_access.dialog.commands.people import person_named
from ludo_access.dialog.controls.voices import voice_list
from ludo_access.dialog.diagnostics import storage_notices
from ludo_access.dialog.responses import Delivery
from ludo_access.game.results import Skill
from ludo_access.narration.announcement import Announcement, as_text
from ludo_access.playing.modes.daily import standing_streak
from ludo_access.storage import stats
from ludo_access.storage.database import Database


def run_stats(command_line: CommandLine) -> None:
    tell_stats = _stats_as_json if "--json" in command_line.flags else told_stats
    with wiring.report_session(command_line) as (services, audio):
        told = tell_stats(services.database, " ".join(command_line.words))
        print(as_text(storage_notices(services.database)), end="", file=sys.stderr)
        wiring.tell(told, services, audio)


def run_voices(command_line: CommandLine) -> None:
    with wiring.report_session(command_line) as (services, audio):
        told = voice_list(audio.voices(services.settings.audio_settings))
        audio.take_notices()  # A list needs no sound device.
        wiring.tell(told, services, audio)


def run_doctor(command_line: CommandLine) -> None:
    with wiring.report_session(command_line) as (services, audio):
        found = diagnostics.examine(services, audio)
        wiring.tell(found.told, services, audio, aloud=found.delivery == Delivery.ALOUD)


def _stats_as_json(database: Database, name: str) -> Announcement:
    def described(skill: Skill) -> dict[str, float]:
        return {"choices": skill.choices, "points_lost_per_100": round(skill.points_per_100, 1)}

    totals, by_person = stats.overall(database), stats.by_person(database)
    everyone = [by_person[person_named(database, name).person]] if name else by_person.values()
    skill = Skill.total(each.skill.overall for each in everyone)
    named = [each for each in everyone if each.name]
    found = {
        "by_players": {str(players): each._asdict() for players, each in totals.by_players.items()},
        "by_level": {level: each._asdict() for level, each in totals.by_level.items()},
        "streak": {"current": totals.streak, "best": totals.best_streak},
        "captures": {"made": totals.captures_made, "suffered": totals.captures_suffered},
        "shortest_win_rolls": totals.shortest_win,
        "house_rules": totals.variant._asdict(),
        "several_humans": {"played": totals.shared_played},
        "people": {each.name: each.record._asdict() for each in named},
        "skill": described(skill) if skill.choices else None,
        "skill_by_person": {p.name: described(p.skill.overall) for p in named if p.skill.recent},
        "daily_streak": standing_streak(database),
    }
    return as_json(found)

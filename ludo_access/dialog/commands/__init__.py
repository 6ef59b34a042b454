"""The commands. Importing a module registers its own."""

from ludo_access.dialog.commands import (  # noqa: F401
    coaching,
    daily,
    friends,
    games,
    helping,
    invitation_codes,
    ladder,
    new_game,
    people,
    playing,
    practicing,
    questions,
    seats,
    settings,
    talking,
    waiting,
)
from ludo_access.dialog.commands.registry import COMMANDS as COMMANDS

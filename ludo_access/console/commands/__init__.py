"""The commands. Importing a module registers its own."""

from ludo_access.console.commands import coaching, games, helping, playing, questions, settings
from ludo_access.console.commands.registry import COMMANDS, Command

__all__ = [
    "COMMANDS",
    "Command",
    "coaching",
    "games",
    "helping",
    "playing",
    "questions",
    "settings",
]

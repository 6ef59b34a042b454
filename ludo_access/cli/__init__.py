"""The ludo command: flags, subcommands and wiring."""

from ludo_access.cli.launch import main, main_with_speech

__all__ = ["main", "main_with_speech"]

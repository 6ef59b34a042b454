"""The ludo command: flags, subcommands and wiring."""

import sys
from collections.abc import Sequence

from ludo_access.cli import process

__all__ = ["main", "main_with_speech"]


def main(argv: Sequence[str] | None = None) -> int:
    process.prepare()
    from ludo_access.cli.launch import launch  # It loads faster in a prepared process.

    return launch(sys.argv[1:] if argv is None else argv)


def main_with_speech() -> int:
    return main(["--speech", *sys.argv[1:]])

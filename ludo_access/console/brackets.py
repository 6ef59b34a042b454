"""Asks the terminal to put brackets around what is pasted."""

import os
import sys
from contextlib import suppress

_ON, _OFF = b"\x1b[?2004h", b"\x1b[?2004l"
_PLAIN_TERMINALS = ("", "dumb", "unknown")


def bracket_pastes(is_wanted: bool) -> None:
    if _understands_the_request():
        with suppress(OSError):  # The terminal may be gone.
            sys.stdout.flush()
            os.write(sys.stdout.fileno(), _ON if is_wanted else _OFF)


def _understands_the_request() -> bool:
    """Windows is never asked: some of its consoles would print it, and timing serves there."""
    is_plain = os.name == "nt" or os.environ.get("TERM", "") in _PLAIN_TERMINALS
    return not is_plain and sys.stdout.isatty()

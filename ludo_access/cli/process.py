"""Readies the process: its streams, signals and window."""

import io
import os
import signal
import sys
from collections.abc import Callable

# The status that asks the Windows launcher, .ci/installer/launcher.c, to wait for a key.
KEEP_WINDOW_OPEN = 75


def prepare() -> None:
    # Our matrices are tiny: more threads only cost time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    when_ended(lambda number, _: sys.exit(128 + number))  # An orderly exit restores the terminal.
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    for stream, errors in (
        (sys.stdin, "surrogateescape"),
        (sys.stdout, "replace"),
        (sys.stderr, "replace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline=None)  # Reads CRLF too.


def when_ended(action: Callable[[int, object], object] | signal.Handlers) -> None:
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if (ending := getattr(signal, name, None)) and signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, action)


def has_keys() -> bool:
    if sys.platform == "win32":  # NUL claims to be a terminal.
        raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
        return type(raw).__name__ == "_WindowsConsoleIO"
    return sys.stdin is not None and sys.stdin.isatty()


def owns_window() -> bool:
    """Whether the window closes with the game, as from a shortcut. The launcher tells."""
    return bool(os.environ.get("LUDO_ACCESS_OWN_WINDOW"))

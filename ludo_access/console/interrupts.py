"""Lets Control C end a wait, though the terminal is raw and no key is being read."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _PROCESSED_INPUT = 1

    @contextmanager
    def _signalling() -> Iterator[None]:
        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(0)), ctypes.c_ulong()
        ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode))
        ctypes.windll.kernel32.SetConsoleMode(console, mode.value | _PROCESSED_INPUT)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleMode(console, mode)

else:
    import os
    import termios
    from contextlib import suppress

    @contextmanager
    def _signalling() -> Iterator[None]:
        raw = None
        with suppress(termios.error):  # The terminal has gone.
            raw, waiting = termios.tcgetattr(0), termios.tcgetattr(0)
            waiting[3] |= termios.ISIG
            # The other signal keys stay keys, to be read afterwards.
            for key in ("VQUIT", "VSUSP", "VDSUSP"):
                if hasattr(termios, key):
                    waiting[6][getattr(termios, key)] = os.fpathconf(0, "PC_VDISABLE")
            termios.tcsetattr(0, termios.TCSANOW, waiting)
        try:
            yield
        finally:
            with suppress(termios.error):
                if raw:
                    termios.tcsetattr(0, termios.TCSANOW, raw)


@contextmanager
def interruptible() -> Iterator[None]:
    """Within this, Control C raises KeyboardInterrupt."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with _signalling():
            yield
    finally:
        signal.signal(signal.SIGINT, handler)

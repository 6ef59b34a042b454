"""Runs the real program on a pseudo-terminal."""

import codecs
import errno
import os
import re
import signal
import subprocess
import sys
import threading
import time

from tests.support.program import LUDO, eventually

ESCAPE, UP, LEFT, HOME, BACKSPACE = "\x1b", "\x1b[A", "\x1b[D", "\x1b[H", "\x7f"
DOWN = "\x1b[B"
PAGE_UP, PAGE_DOWN, SHIFT_TAB, F1, F2 = "\x1b[5~", "\x1b[6~", "\x1b[Z", "\x1bOP", "\x1bOQ"
BRACKETS_ON, BRACKETS_OFF = "\x1b[?2004h", "\x1b[?2004l"


def _take_terminal():
    import fcntl
    import termios

    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def _read_or_end(master):
    try:
        return os.read(master, 65536)
    except OSError as error:
        if error.errno != errno.EIO:  # How Linux says that the other side has closed.
            raise
        return b""


class Tty:
    def __init__(self, *arguments, command=LUDO, env=None, wait=True):
        self.master, child = os.openpty()
        self.resize(80)
        self.written, self._last, self._last_at = "", "", 0.0
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | {"TERM": "xterm"} | (env or {}),
            start_new_session=True,
            preexec_fn=_take_terminal,
        )
        os.close(child)
        self._reading = True
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.opening = self.until_prompt(0) if wait else ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()
        assert "Traceback" not in self.output, self.output[-3000:]

    @property
    def output(self):
        """What was written, less the requests for brackets, which a terminal keeps to itself."""
        return self.written.replace(BRACKETS_ON, "").replace(BRACKETS_OFF, "")

    @property
    def brackets_pastes(self):
        return self.written.rfind(BRACKETS_ON) > self.written.rfind(BRACKETS_OFF)

    def hang_up(self):
        if self._reading:
            self._reading = False
            self._reader.join()
            os.close(self.master)

    def resize(self, columns):
        import termios

        termios.tcsetwinsize(self.master, (24, columns))

    def send(self, keys):
        self._last, self._last_at = keys, time.monotonic()
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            data = data[os.write(self.master, data[:1000]) :]

    def until(self, pattern, start=0):
        assert eventually(lambda: re.search(pattern, self.output[start:])), self.output[start:]
        return self.output[start:].replace("\r\n", "\n")

    def until_prompt(self, start):
        return self.until(r"\n[^\n]*[:：] \Z", start)

    def press(self, keys):
        """Send keys, and return all that is written up to the next prompt."""
        start = len(self.output)
        if keys[:1] == self._last[-1:] or keys == self._last:
            time.sleep(max(self._last_at + 0.25 - time.monotonic(), 0))  # A deliberate second tap.
        self.send(keys)
        return self.until_prompt(start)

    def as_pasted(self, text):
        """What a terminal sends for a paste: returns for line ends, and brackets if asked."""
        text = re.sub(r"\r?\n", "\r", text)
        return f"\x1b[200~{text}\x1b[201~" if self.brackets_pastes else text

    def paste(self, text):
        return self.press(self.as_pasted(text))

    def strike(self, key, gaps):
        """Send a key, and again after each gap. Returns all that is written."""
        start, due = len(self.output), time.monotonic()
        for gap in (0, *gaps):
            time.sleep(max((due := due + gap) - time.monotonic(), 0))
            self.send(key)
        time.sleep(0.4)
        return self.until_prompt(start)

    def ends(self):
        status = self.process.wait(60)
        self._reader.join(5)
        return status

    def screen(self, columns=80):
        import pyte

        screen = pyte.Screen(columns, 24)
        pyte.Stream(screen).feed(self.output)
        return screen

    def workers(self):
        assert sys.platform == "linux"
        found = subprocess.run(
            ["pgrep", "-P", str(self.process.pid)], capture_output=True, check=False
        )
        return [int(pid) for pid in found.stdout.split()]

    def _read(self):
        import select

        decoder = codecs.getincrementaldecoder("utf-8")()
        while self._reading:
            if select.select([self.master], [], [], 0.05)[0]:
                if not (data := _read_or_end(self.master)):
                    return
                self.written += decoder.decode(data)

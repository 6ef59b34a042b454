"""A real mailbox server on the loopback address, and a proxy that spoils the way to it."""

import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue

import pytest

LOOPBACK = "127.0.0.1"
_TWIST = "from twisted.application.twist._twist import Twist; Twist.main()"
_START_SECONDS = 60


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def address(port: int) -> str:
    return f"ws://{LOOPBACK}:{port}/v1"


class Relay:
    """The server, which runs within a `with`. Its port and its database outlast a restart."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.url = address(self.port)

    def __enter__(self) -> "Relay":
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def start(self) -> None:
        endpoint = f"tcp:{self.port}:interface={LOOPBACK}"
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _TWIST, "wormhole-mailbox", "--port", endpoint],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((LOOPBACK, self.port)):
                return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"The server did not start: {(self.folder / 'log').read_text()}")

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def stored_messages(self) -> list[bytes]:
        """The encrypted messages of the mailboxes that are still open."""
        with closing(sqlite3.connect(self.folder / "relay.sqlite")) as db:
            return [bytes.fromhex(body) for (body,) in db.execute("SELECT body FROM messages")]


class Proxy:
    """Passes connections on to a port within a `with`, `delay` seconds late each way."""

    def __init__(self, port: int, delay: float = 0) -> None:
        self.delay = delay
        self.bytes_passed = 0
        self._port = port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.url = address(self._listener.getsockname()[1])
        self._sockets: list[socket.socket] = []
        self._flowing = threading.Event()
        self._flowing.set()
        self._lock = threading.Lock()

    def __enter__(self) -> "Proxy":
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        _hang_up(self._listener)
        self.cut()

    def cut(self) -> None:
        """Close every connection, losing what is on its way. New ones work, even after a stall."""
        with self._lock:
            sockets, self._sockets = self._sockets, []
        for each in sockets:
            _hang_up(each)
        self.resume()

    def stall(self) -> None:
        """Hold everything back, and tell neither end."""
        self._flowing.clear()

    def resume(self) -> None:
        self._flowing.set()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, near: socket.socket) -> None:
        try:
            far = socket.create_connection((LOOPBACK, self._port))
        except OSError:
            _hang_up(near)
            return
        with self._lock:
            self._sockets += [near, far]
        for source, sink in (near, far), (far, near):
            with suppress(OSError):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            chunks: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
            threading.Thread(target=self._read, args=(source, chunks), daemon=True).start()
            threading.Thread(target=self._write, args=(sink, chunks), daemon=True).start()

    def _read(self, source: socket.socket, chunks: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                chunks.put((time.monotonic() + self.delay, data))
        chunks.put((0, b""))

    def _write(self, sink: socket.socket, chunks: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while True:
                due, data = chunks.get()
                time.sleep(max(0, due - time.monotonic()))
                self._flowing.wait()
                if not data:
                    break
                sink.sendall(data)
                with self._lock:
                    self.bytes_passed += len(data)
        _hang_up(sink)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


@pytest.fixture
def relay(tmp_path, monkeypatch):
    """A running server, which every copy that the test starts will use."""
    with Relay(tmp_path / "relay") as server:
        monkeypatch.setenv("LUDO_ACCESS_RELAY", server.url)
        yield server

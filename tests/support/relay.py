"""A real mailbox server and transit relay on loopback, and proxies that spoil the way to them."""

import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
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


def environment(mailbox_port: int, transit_port: int) -> dict[str, str]:
    transit = f"tcp:{LOOPBACK}:{transit_port}"
    return {"LUDO_ACCESS_RELAY": address(mailbox_port), "LUDO_ACCESS_TRANSIT": transit}


class Server:
    """One of Twisted's servers. Its port and its files outlast a restart."""

    def __init__(self, folder: Path, *command: str, endpoint: str = "tcp:{}") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port, self._command = folder, free_port(), command
        self._endpoint = f"{endpoint.format(self.port)}:interface={LOOPBACK}"

    def launch(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _TWIST, *self._command, "--port", self._endpoint],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def wait_until_ready(self) -> None:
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
        self.launch()
        self.wait_until_ready()


class Relay:
    """Both servers, which run within a `with`. The options are the mailbox server's."""

    def __init__(self, folder: Path, *options: str, endpoint: str = "tcp:{}") -> None:
        self.mailbox = Server(folder / "mailbox", "wormhole-mailbox", *options, endpoint=endpoint)
        self.transit = Server(folder / "transit", "transitrelay")
        self.environment = environment(self.mailbox.port, self.transit.port)

    def __enter__(self) -> "Relay":
        for step in Server.launch, Server.wait_until_ready:
            step(self.mailbox)
            step(self.transit)
        return self

    def __exit__(self, *_error: object) -> None:
        self.mailbox.stop()
        self.transit.stop()

    def messages_by_side(self) -> dict[str, int]:
        """How many messages each end has put in the mailboxes that are still open."""
        with closing(sqlite3.connect(self.mailbox.folder / "relay.sqlite")) as db:
            return dict(db.execute("SELECT side, count(*) FROM messages GROUP BY side"))


class Network(ExitStack):
    """One copy's way to both servers, which can be delayed, stalled and cut as a whole.

    A copy also tries the transit relay that its friend names, so give both the same network.
    """

    def __init__(self, relay: Relay, delay: float = 0) -> None:
        super().__init__()
        self.proxies = [
            self.enter_context(Proxy(server.port, delay))
            for server in (relay.mailbox, relay.transit)
        ]
        self.environment = environment(*(proxy.port for proxy in self.proxies))

    def cut(self) -> None:
        for proxy in self.proxies:
            proxy.cut()

    def stall(self) -> None:
        for proxy in self.proxies:
            proxy.stall()

    def resume(self) -> None:
        for proxy in self.proxies:
            proxy.resume()


class Proxy:
    """Passes connections on to a port within a `with`, `delay` seconds late each way."""

    def __init__(self, port: int, delay: float = 0) -> None:
        self.delay = delay
        self.bytes_passed = 0
        self._port = port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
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


@pytest.fixture(scope="session")
def shared_relay(tmp_path_factory):
    with Relay(tmp_path_factory.mktemp("relay")) as servers:
        yield servers


@pytest.fixture
def relay(shared_relay, monkeypatch):
    """Running servers, which every copy that the test starts will use."""
    for name, value in shared_relay.environment.items():
        monkeypatch.setenv(name, value)
    return shared_relay

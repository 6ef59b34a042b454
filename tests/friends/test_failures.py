"""Each way in which a real connection fails is told once, with its own cause."""

import socket
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ludo_access.dialog.inputs import Press
from ludo_access.friends import attempt, codes
from ludo_access.friends.servers import Servers
from tests.friends.copies import SHORT_TIMERS, introduce, play_on, play_out
from tests.storage.releases import extract
from tests.support import wording
from tests.support.program import eventually, needs
from tests.support.relay import LOOPBACK, Network, Proxy, Relay, address, free_port
from tests.support.talk import Talk

soak = pytest.mark.soak
# What an old release says cannot be reworded.
OPENING_IN_0_4 = "You are "
REFUSAL_IN_0_4 = "yours has protocol 1, and the other has 2"


def assert_fails_plainly(copy, cause):
    assert copy.status() == 1
    assert cause.is_in(copy.lines[-1])
    assert cause.count_in(copy.text) == 1


@pytest.fixture
def invite(relay, monkeypatch):
    """Invites through other servers, and returns all that is told until there is a code or none."""
    monkeypatch.setattr(attempt, "_SERVER_SECONDS", 3)

    def invite(**servers):
        for name, value in servers.items():
            monkeypatch.setenv(f"LUDO_ACCESS_{name.upper()}", value)
        talk, heard = Talk(has_keys=True, names=["Ann"]), []
        talk("invite")

        def has_ended():
            heard.append(talk(Press.WAKE))
            return not talk.open_games.meeting or talk.open_games.meeting.peers.open_codes

        assert eventually(has_ended)
        talk.open_games.close_meeting()
        return "".join(heard)

    return invite


@contextmanager
def sign_in_page():
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer((LOOPBACK, 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def test_a_name_that_does_not_resolve(invite, monkeypatch):
    def no_such_name(*_):  # So that no name server is asked.
        raise socket.gaierror

    from twisted.internet import reactor

    monkeypatch.setattr(reactor.nameResolver, "_getaddrinfo", no_such_name)
    assert wording.UNKNOWN_SERVER(server="ludo.invalid").is_in(invite(relay="ws://ludo.invalid/v1"))


def test_a_refused_port(invite):
    port = free_port()
    told = invite(relay=address(port))
    assert wording.PORT_REFUSES(port=port).is_in(told) and wording.BACK_TO_GAME.ends(told)


def test_a_silent_port(invite):
    with socket.create_server((LOOPBACK, 0)) as silent:
        told = invite(relay=address(silent.getsockname()[1]))
    assert wording.PORT_IS_SILENT.is_in(told) and wording.NETWORK_MAY_BLOCK.is_in(told)


def test_an_answer_that_is_no_mailbox(invite, relay):
    with sign_in_page() as port:
        assert wording.NOT_A_MAILBOX.is_in(invite(relay=address(port)))
    assert "/v1" in invite(relay=address(relay.mailbox.port).removesuffix("/v1"))


def test_a_transit_relay_that_cannot_be_reached(invite):
    port = free_port()
    assert wording.NO_TRANSIT(at=port).is_in(invite(transit=f"tcp:{LOOPBACK}:{port}"))


def test_the_servers_own_words_are_told(invite, tmp_path):
    with Relay(tmp_path / "a", "--motd", "Closing\x1b in June.") as polite:
        told = invite(relay=address(polite.mailbox.port))
    assert wording.SERVER_SAYS(words="Closing\ufffd in June.").is_in(told)
    assert wording.THE_CODE_IS.is_in(told)
    with Relay(tmp_path / "b", "--signal-error", "We have closed.") as closed:
        assert wording.SERVER_TURNS_AWAY(detail="We have closed.").is_in(
            invite(relay=address(closed.mailbox.port))
        )


@needs("openssl")
def test_a_certificate_must_be_trusted(invite, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN=ludo -addext subjectAltName=IP:{LOOPBACK}"
    )
    config = tmp_path / "openssl.cnf"  # A Windows build may have none of its own.
    config.write_text("[req]\ndistinguished_name = name\n[name]\n")
    command = ["openssl", *request.split(), "-config", config, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    endpoint = "ssl:{}:privateKey=../key.pem:certKey=../certificate.pem"
    monkeypatch.setenv("SSL_CERT_FILE", "")
    monkeypatch.delenv("SSL_CERT_FILE")
    with Relay(tmp_path, endpoint=endpoint) as secure:
        url = f"wss://{LOOPBACK}:{secure.mailbox.port}/v1"
        assert wording.BAD_CERTIFICATE.is_in(invite(relay=url))
        monkeypatch.delenv("SSL_CERT_FILE")
        monkeypatch.setattr("certifi.where", lambda: str(certificate))
        assert wording.THE_CODE_IS.is_in(invite(relay=url))


@pytest.mark.parametrize("scheme", ["ws", "wss"])
def test_an_ipv6_address_is_tried_like_any_other(invite, scheme):
    told = invite(relay=f"{scheme}://[::1]:9/v1")
    assert any(
        cause(server="::1").is_in(told) for cause in (wording.PORT_REFUSES, wording.PORT_IS_SILENT)
    )


@pytest.mark.parametrize(
    ("mailbox", "transit"),
    [
        ("", "tcp:transit.magic-wormhole.io:4001"),
        ("wss://ludo.example/v1", "tcp:ludo.example:4001"),
        ("ws://[::1]:4000/v1", "tcp:[::1]:4001"),
    ],
)
def test_only_the_public_mailbox_leads_to_the_public_relay(mailbox, transit):
    assert Servers.chosen(mailbox, "").transit == transit


def test_a_wrong_address_of_the_transit_relay_is_refused(monkeypatch):
    monkeypatch.setenv("LUDO_ACCESS_TRANSIT", "example.org")
    assert "tcp:example.org:4001" in Talk()("invite")


def test_a_pipe_ends_with_the_cause(copies):
    dead = {"LUDO_ACCESS_RELAY": address(free_port())}
    assert_fails_plainly(copies.new("ann", dead).start("invite"), wording.PORT_REFUSES)


@soak
def test_a_used_code_lets_nobody_else_in(copies):
    host, guest = copies.new("ann"), copies.new("ben")
    code = introduce(host, guest, "--quick")
    late = copies.new("late", _JOIN_SECONDS=2).start("join", code)
    assert_fails_plainly(late, wording.ASK_FOR_NEW_CODE)
    play_out(host, guest)


@soak
def test_a_wrong_code_is_spent_for_both(copies):
    host = copies.new("ann").start("invite")
    nameplate, password = codes.nameplate_and_password(host.codes()[0].replace(" ", ""))
    guest = copies.new("ben").start("join", codes.invitation(nameplate, password ^ 1))
    assert_fails_plainly(host, wording.WRONG_CODE_GIVEN)
    assert_fails_plainly(guest, wording.ASK_FOR_NEW_CODE)
    assert host.query("SELECT * FROM friends") == guest.query("SELECT * FROM friends") == []


@soak
def test_friends_from_0_4_are_told_to_upgrade_and_then_go_on_with_their_game(copies, tmp_path):
    old = {"release": extract(4, tmp_path)}
    table = ann, ben, cy = [copies.new(name) for name in ("ann", "ben", "cy")]
    ann.start("invite", "--friends", 2, "--players", 4, "--pieces", 1, "--names", "Ann", **old)
    for guest, code, name in zip((ben, cy), ann.codes(2), ("Ben", "Cy"), strict=True):
        guest.start("join", code, "--names", name, **old)
    assert ben.hears(OPENING_IN_0_4) and cy.hears(OPENING_IN_0_4)
    play_on(table, 9)
    before = ann.plays
    for copy in table:
        copy.kill()

    ben.start("invite", "Ann", **old)
    assert_fails_plainly(
        ann.start("invite", "Ben"), wording.OTHER_VERSION(ours="0.5", who="Ben", detail="0.4")
    )
    assert ben.status() == 1 and REFUSAL_IN_0_4 in ben.lines[-1]
    assert ben.text.count(REFUSAL_IN_0_4) == 1

    for copy, friend in (ann, "Ben"), (ben, "Ann"), (cy, "Ann"):
        copy.start("invite", friend)
    assert play_out(*table)[: len(before)] == before
    for copy in table:
        played = "SELECT name FROM results JOIN people ON person = people.id ORDER BY 1"
        assert copy.query(played) == [("Ann",), ("Ben",), ("Cy",)] and len(copy.games()) == 1


@soak
@pytest.mark.parametrize("killed", [0, 1], ids=["the host", "the guest"])
def test_a_friend_who_vanishes_in_the_first_pairing_is_not_waited_for(copies, relay, killed):
    network = copies.enter_context(Network(relay, delay=0.3))
    pair = [
        copies.new(n, network.environment, _EXCHANGE_SECONDS=3, _TRANSIT_SECONDS=1) for n in "ab"
    ]
    before = len(relay.messages_by_side())
    pair[1].start("join", *pair[0].start("invite").codes())
    assert eventually(lambda: len(relay.messages_by_side()) == before + 2)
    pair[killed].kill()
    assert_fails_plainly(pair[1 - killed], wording.STOPPED_ANSWERING)


@soak
def test_a_host_whose_link_stalls_is_told_and_its_code_outlasts_that(copies, relay):
    proxy = copies.enter_context(Proxy(relay.mailbox.port))
    servers = relay.environment | {"LUDO_ACCESS_RELAY": address(proxy.port)}
    host = copies.new("ann", servers, **SHORT_TIMERS).start("invite", "--quick")
    (code,) = host.codes()
    proxy.stall()
    host.hears(rf"{wording.SERVER_LOST.pattern}\s+{wording.STILL_TRYING.pattern}")
    proxy.resume()
    host.hears(wording.SERVER_IS_BACK.pattern)
    play_out(host, copies.new("ben").start("join", code))


@soak
def test_a_relay_that_carries_nothing_is_named(copies, relay):
    with socket.create_server((LOOPBACK, 0)) as silent:
        servers = relay.environment | {
            "LUDO_ACCESS_TRANSIT": f"tcp:{LOOPBACK}:{silent.getsockname()[1]}"
        }
        host, guest = (copies.new(name, servers, _TRANSIT_SECONDS=2) for name in ("ann", "ben"))
        guest.start("join", *host.start("invite").codes())
        assert_fails_plainly(host, wording.NO_TRANSIT)
        assert_fails_plainly(guest, wording.NO_TRANSIT)

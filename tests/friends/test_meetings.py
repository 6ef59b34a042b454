"""Real copies meet through a real server."""

import sys
from pathlib import Path

import pytest

from tests.friends.copies import introduce, play_on, play_out
from tests.support import wording
from tests.support.program import run

SHORT = ("--quick",)
soak = pytest.mark.soak

FRIENDS = "friends JOIN people ON person = people.id"
PLAYED = """SELECT name_key, count(game) FROM people LEFT JOIN results ON person = people.id
    WHERE name != '' GROUP BY 1"""
PLACES = "SELECT name, place FROM results JOIN people ON person = people.id ORDER BY 1"


def counted(copy):
    return copy.query("SELECT count(*) FROM results WHERE is_main")[0][0]


def friends_of(copy):
    return copy.query(f"SELECT name_key, secret FROM {FRIENDS} ORDER BY 1")


def test_two_copies_in_two_languages_agree_and_count_the_game_once(copies):
    host, guest = copies.new("ann"), copies.new("ben", language="ja")
    introduce(host, guest, *SHORT)
    play_out(host, guest)
    for copy in host, guest:
        assert counted(copy) == 1
        assert copy.query(PLAYED) == [("ann", 1), ("ben", 1)]
    assert host.query(PLACES) == guest.query(PLACES) != []
    assert wording.YOUR_SCORE_AGAINST.is_in(host.text)


@soak
def test_four_copies_agree_and_namesakes_stay_apart(copies):
    host = copies.new("ann").start("invite", "--friends", 3, "--names", "Ann", "--pieces", 2)
    guests = [copies.new(language, language=language) for language in ("en", "es", "ja")]
    for guest, code, name in zip(guests, host.codes(3), ("Ben", "Ben", "Ann"), strict=True):
        guest.start("join", code, "--names", name)
    play_out(host, *guests)
    for copy in host, *guests:
        assert counted(copy) == 1
        people = copy.query(PLAYED)
        assert people == [("ann", 1), ("ann 2", 1), ("ben", 1), ("ben 2", 1)]


@soak
def test_a_computer_two_people_at_the_host_and_house_rules(copies):
    host, guest = copies.new("ann"), copies.new("ben", language="es")
    rules = ("--rules", "three-tries,easy-finish,play-on")
    host.start("invite", "--names", "Ann,Cy", "--players", 4, "--pieces", 2, *rules)
    guest.start("join", *host.codes(), "--names", "Ben")
    plays = play_out(host, guest)
    assert any(word[-1].isalpha() for word in plays)
    assert (counted(host), counted(guest)) == (1, 1)
    assert "three-tries" in guest.query("SELECT start FROM games")[0][0]


@soak
@pytest.mark.parametrize("first", [0, 1])
def test_friends_resume_and_play_again_whoever_asks_first(copies, first):
    pair = host, guest = copies.new("ann"), copies.new("ben")

    def meet_again():
        asking = [("invite", "Ben"), ("join", "Ann")]
        pair[first].start(*asking[first]).hears(wording.WAITING_FOR.pattern)
        pair[1 - first].start(*asking[1 - first])

    introduce(host, guest, "--players", 3, "--pieces", 1, "--rules", "head-start")
    guest.hears(wording.YOU_FACE_RIVALS.pattern)
    play_on(pair, 5)
    before = host.plays
    host.kill()
    guest.kill()
    meet_again()
    assert play_out(*pair)[: len(before)] == before
    meet_again()
    play_out(*pair)
    for copy in pair:
        assert counted(copy) == 2
        (one,), (other,) = copy.query("SELECT start FROM games ORDER BY number")
        assert one != other == one.replace("turn=red", "turn=" + other.split("turn=")[1].split()[0])
        assert len({seed for seed, _plays in copy.games()}) == 2


@soak
def test_a_friend_is_known_by_the_key_until_removed(copies):
    host, ben, namesake = copies.new("ann"), copies.new("ben"), copies.new("namesake")

    def meet(guest):
        introduce(host, guest, *SHORT)
        guest.hears(wording.YOU_FACE_RIVALS.pattern)
        host.kill()
        guest.kill()
        return [key for key, _secret in friends_of(host)]

    assert meet(ben) == ["ben"]
    assert meet(namesake) == ["ben", "ben 2"]
    assert meet(ben) == ["ben", "ben 2"]
    assert friends_of(ben) == [("ann", friends_of(host)[0][1])]

    run("--quick", typed=["remove Ben", "yes"], env=host.environment)
    assert host.query(f"SELECT name_key FROM {FRIENDS}") == [("ben 2",)]
    assert wording.NO_SUCH_FRIEND.is_in(run("invite", "Ben", env=host.environment).stderr)


@soak
def test_a_restored_backup_of_the_host_gets_the_games_back(copies):
    pair = host, guest = copies.new("ann"), copies.new("ben")
    introduce(host, guest, *SHORT)
    guest.hears(wording.YOU_FACE_RIVALS.pattern)
    backup = (host.home / "ludo.sqlite3").read_bytes()
    play_out(*pair)
    (host.home / "ludo.sqlite3").write_bytes(backup)
    host.start("invite", "Ben")
    guest.start("join", "Ann")
    play_out(*pair)
    assert host.games() == guest.games() and len(dict(host.games())) == 2
    assert counted(host) == counted(guest) == 2


def test_the_mailbox_only_introduces_and_no_port_is_opened(copies, relay):
    before = relay.messages_by_side()
    pair = copies.new("ann"), copies.new("ben")
    introduce(*pair)
    pair[1].hears(wording.YOU_FACE_RIVALS.pattern)
    play_on(pair, 30)
    assert [n for side, n in relay.messages_by_side().items() if side not in before] == [4, 4]
    if sys.platform == "linux":
        assert not any(map(listening_sockets, pair))


def listening_sockets(copy):
    process = Path(f"/proc/{copy.process.pid}")
    tables = (process / "net/tcp", process / "net/tcp6")
    rows = [
        row.split() for table in tables if table.exists() for row in table.read_text().splitlines()
    ]
    listening = {f"socket:[{row[9]}]" for row in rows if row[3] == "0A"}
    assert listening  # The servers' own.
    return listening & {str(each.readlink()) for each in (process / "fd").iterdir()}


@soak
def test_a_pipe_can_start_without_a_friend_who_then_joins_late(copies):
    host = copies.new("ann").start("invite", "--friends", 2, "--names", "Ann", *SHORT)
    first, second = host.codes(2)
    host.type("start")
    ben = copies.new("ben").start("join", first, "--names", "Ben")
    ben.hears(wording.YOU_FACE_RIVALS.pattern)
    play_on([host, ben], 6)
    cy = copies.new("cy").start("join", second, "--names", "Cy")
    cy.hears(wording.YOU_FACE_RIVALS.pattern)
    play_out(host, ben, cy)
    assert host.query(PLAYED) == ben.query(PLAYED) == cy.query(PLAYED)

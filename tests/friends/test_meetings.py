"""Real copies meet through a real server."""

import pytest

from ludo_access.friends.codes import is_valid
from tests.friends.copies import introduce, play_on, play_out
from tests.support.program import eventually, run
from tests.support.relay import address, free_port

SHORT = ("--quick",)
soak = pytest.mark.soak

FRIENDS = "friends JOIN people ON person = people.id"
PLAYED = """SELECT name_key, count(game) FROM people LEFT JOIN results ON person = people.id
    WHERE name != '' GROUP BY 1"""
PLACES = "SELECT name, place FROM results JOIN people ON person = people.id ORDER BY 1"


def counted(copy):
    return copy.query("SELECT count(*) FROM results WHERE is_main")[0][0]


def friends_of(copy):
    return copy.query(f"SELECT name_key, secret FROM {FRIENDS} WHERE secret != '' ORDER BY 1")


def assert_fails_plainly(copy, cause):
    assert copy.status() == 1
    assert cause in copy.lines[-1]
    assert copy.text.count(cause) == 1


def test_two_copies_in_two_languages_agree_and_count_the_game_once(copies):
    host, guest = copies.new("ann"), copies.new("ben", language="ja")
    introduce(host, guest, *SHORT)
    play_out(host, guest)
    for copy in host, guest:
        assert counted(copy) == 1
        assert copy.query(PLAYED) == [("ann", 1), ("ben", 1)]
    assert host.query(PLACES) == guest.query(PLACES) != []
    assert "Games won: you" in host.text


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
        pair[first].start(*asking[first]).hears("Waiting for")
        pair[1 - first].start(*asking[1 - first])

    introduce(host, guest, "--players", 3, "--pieces", 1, "--rules", "head-start")
    guest.hears("You are")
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
        guest.hears("You are")
        host.kill()
        guest.kill()
        return [key for key, _secret in friends_of(host)]

    assert meet(ben) == ["ben"]
    assert meet(namesake) == ["ben", "ben 2"]
    assert meet(ben) == ["ben", "ben 2"]
    assert friends_of(ben) == [("ann", friends_of(host)[0][1])]

    run("--quick", typed=["remove Ben", "yes"], env=host.environment)
    assert host.query(f"SELECT name_key FROM {FRIENDS}") == [("ben 2",)]
    assert "No friend is called" in run("invite", "Ben", env=host.environment).stderr


def test_a_dead_server_is_told():
    done = run("invite", env={"LUDO_ACCESS_RELAY": address(free_port())})
    assert done.returncode == 1
    assert (done.stdout + done.stderr).count("127.0.0.1 cannot be reached") == 1


@soak
def test_a_used_code_lets_nobody_else_in(copies):
    host, guest = copies.new("ann"), copies.new("ben")
    code = introduce(host, guest, *SHORT)
    late = copies.new("late", _JOIN_SECONDS=2).start("join", code)
    assert_fails_plainly(late, "Ask for a new one")
    play_out(host, guest)


@soak
def test_a_wrong_code_is_spent_for_both(copies):
    host = copies.new("ann").start("invite")
    code = host.codes()[0].replace(" ", "")
    guesses = (f"{code[:3]}{number:06}" for number in range(20))
    wrong = next(guess for guess in guesses if is_valid(guess) and guess != code)
    guest = copies.new("ben").start("join", wrong)
    assert_fails_plainly(host, "Someone gave a wrong code")
    assert_fails_plainly(guest, "Ask for a new one")
    assert friends_of(host) == friends_of(guest) == []


@soak
def test_a_newer_protocol_is_named_on_both_sides(copies):
    host = copies.new("ann").start("invite")
    guest = copies.new("ben", PROTOCOL=2).start("join", *host.codes())
    assert_fails_plainly(host, "yours has protocol 1, and the other has 2")
    assert_fails_plainly(guest, "the other has 1")


@soak
def test_a_flood_ends_a_piped_run_that_waits_at_its_prompt(copies):
    host, guest = copies.new("ann"), copies.new("ben", PING_SECONDS=0.05)
    introduce(host, guest)
    assert eventually(lambda: host.process.poll() is not None)
    assert_fails_plainly(host, "keeps sending what is not allowed")

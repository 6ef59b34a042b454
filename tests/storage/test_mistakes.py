from dataclasses import replace
from datetime import date

from ludo_access.storage import mistakes, people
from tests.storage.examples import judged_win
from tests.storage.files import execute

MONDAY, TUESDAY = date(2027, 3, 1), date(2027, 3, 2)


def test_a_puzzle_in_hand_follows_its_person(database):
    ann = judged_win(database).game.seats[0].person
    (mistake,) = mistakes.due(database, [ann], MONDAY)
    people.rename(database, ann, "Anna")
    mistakes.put_off(database, replace(mistake, solved=1), TUESDAY)
    assert execute("SELECT person, solved, due FROM puzzles") == [(ann, 1, TUESDAY.toordinal())]
    people.remove(database, ann)
    mistakes.put_off(database, mistake, TUESDAY)
    assert execute("SELECT * FROM puzzles") == []


def test_a_mistake_returns_until_it_is_solved_twice(database):
    ann = judged_win(database).game.seats[0].person
    (mistake,) = mistakes.due(database, [ann], MONDAY)
    mistakes.put_off(database, replace(mistake, solved=1), TUESDAY)
    assert mistakes.due(database, [ann], MONDAY) == []
    assert mistakes.due(database, [ann], TUESDAY)[0].solved == 1
    mistakes.put_off(database, replace(mistake, solved=2), TUESDAY)
    assert mistakes.due(database, [ann], TUESDAY) == []

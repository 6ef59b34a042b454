"""The messages that tests of behavior look for are the game's own."""

import pytest

from tests.support import wording
from tests.support.messages import extracted


def test_every_message_that_tests_look_for_is_in_the_source():
    in_source = {(each.context, each.id) for each in extracted()}
    outdated = [
        name
        for name, each in vars(wording).items()
        if isinstance(each, wording.Message)
        and (each.context, (each.source, each.plural) if each.plural else each.source)
        not in in_source
    ]
    assert outdated == [], "Copy the new wording of these into tests/support/wording.py."


def test_a_message_matches_its_given_fields_and_any_value_of_the_others(language):
    score = wording.LEADS_IN_GAMES(name="Ann")
    told = score(other="Ben", count=2, behind=1).text
    assert score.begins(told) and score.ends(told) and score.count_in(f"{told}\n{told}") == 2
    assert not score(other="Cy").is_in(told) and not score(count=1).is_in(told)
    with pytest.raises(TypeError):
        score(who="Ann").is_in(told)

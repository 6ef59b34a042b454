import pytest

from ludo_access.ai import features
from ludo_access.engine.rules import Rules


@pytest.mark.parametrize(
    ("colors", "is_odd"),
    [
        ((0, 2), False),
        ((1, 3), False),
        ((0, 1, 2), False),
        ((0, 1, 2, 3), False),
        ((0, 1), True),
        ((0, 3), True),
    ],
)
def test_only_two_neighbors_are_judged_as_an_odd_seating(colors, is_odd):
    terms = features.terms_for(colors, 4, Rules())
    assert (features.TERMS.index("seating") in terms) == is_odd

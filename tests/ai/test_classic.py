import pytest

from ludo_access import Position, choose_move


@pytest.mark.parametrize(
    ("pieces", "rival", "roll", "choice", "because"),
    [
        ("53,1", "30,yard", 3, 2, "a capture comes before the goal"),
        ("53,10", "34,yard", 3, 1, "the goal comes before an escape"),
        ("yard,10", "34,yard", 6, 2, "an escape comes before entering"),
        ("yard,9", "34,38", 6, 1, "a move from threat to threat is no escape"),
        ("5,20", "yard,yard", 3, 1, "a star is worth 20 steps"),
        ("5,26", "yard,yard", 3, 2, "but not 21"),
        ("1,13", "40,yard", 3, 1, "a threatened square costs 100"),
        ("19,30", "48,7", 3, 1, "captured steps count tenfold"),
        ("7,7", "yard,yard", 2, 1, "of equals, the lowest number"),
    ],
)
def test_classic_order(pieces, rival, roll, choice, because):
    position = Position.parse(f"red={pieces} yellow={rival} turn=red")
    assert choose_move(position, roll).piece == choice, because

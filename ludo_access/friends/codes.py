"""The codes by which two copies find each other, and what they derive from their shared secret.

All of this is part of the protocol, so none of it may change within one number of that.
"""

import hmac
import secrets

DIGITS = 9
_PUBLIC_DIGITS = 3  # The server sees these. The next five are the password, and the last a check.
# Damm's table, which catches every wrong digit and every swap of two neighbors.
_CHECK_TABLE = (
    "0317598642", "7092154863", "4206871359", "1750983426", "6123045978",
    "3674209581", "5869720134", "8945362017", "9438617205", "2581436790",
)  # fmt: skip


def new_code() -> str:
    digits = "".join(secrets.choice("0123456789") for _ in range(DIGITS - 1))
    return digits + _check_digit(digits)


def is_valid(code: str) -> bool:
    return len(code) == DIGITS and code[-1] == _check_digit(code[:-1])


def _check_digit(digits: str) -> str:
    check = "0"
    for digit in digits:
        check = _CHECK_TABLE[int(check)][int(digit)]
    return check


def wormhole_code_for_invitation(code: str, slot: int) -> str:
    return f"1{code[:_PUBLIC_DIGITS]}{slot}-{code[_PUBLIC_DIGITS:]}"


def wormhole_code_for_friends(secret: str, slot: int) -> str:
    nameplate = int(derived(secret, f"nameplate {slot}"), 16)
    return f"{nameplate}-{secret}"


def next_seed(secret: str, last_seed: str) -> int:
    """The dice of two friends' next game. Both can work them out, so neither picks them."""
    return int(derived(secret, f"dice {last_seed}"), 16)


def derived(secret: str, purpose: str) -> str:
    """Sixteen hexadecimal digits that tell nothing of the secret."""
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")[:8].hex()

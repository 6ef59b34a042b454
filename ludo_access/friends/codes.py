"""The codes by which two copies find each other, and what they derive from a shared secret.

All of this is part of the protocol, so none of it may change within one number of that.
"""

import hmac

DIGITS = 9
NAMEPLATES = 1000
# Most nameplates are small. These keep zeros off the front of a code, and make its first digits
# low, which are the quickest to choose from a list.
_FIRST_NAMEPLATE, _FIRST_PASSWORD = 110, 11111
# Damm's table, which catches every wrong digit and every swap of two neighbors.
_CHECK_TABLE = (
    "0317598642", "7092154863", "4206871359", "1750983426", "6123045978",
    "3674209581", "5869720134", "8945362017", "9438617205", "2581436790",
)  # fmt: skip


def invitation(nameplate: int, password: int) -> str:
    """Write a wormhole's nameplate and its password of two bytes as nine digits."""
    digits = f"{(nameplate + _FIRST_NAMEPLATE) % NAMEPLATES:03}{password + _FIRST_PASSWORD}"
    return digits + _check_digit(digits)


def nameplate_and_password(code: str) -> tuple[int, int]:
    return (int(code[:3]) - _FIRST_NAMEPLATE) % NAMEPLATES, int(code[3:-1]) - _FIRST_PASSWORD


def is_valid(code: str) -> bool:
    return len(code) == DIGITS and code[-1] == _check_digit(code[:-1])


def _check_digit(digits: str) -> str:
    check = "0"
    for digit in digits:
        check = _CHECK_TABLE[int(check)][int(digit)]
    return check


def wormhole_code_for_friends(secret: str, slot: int) -> str:
    return f"{derived(secret, f'nameplate {slot}')}-{secret}"


def derived(secret: str, purpose: str) -> str:
    """A number of 64 bits, in decimal, that tells nothing of the secret."""
    return str(int.from_bytes(hmac.digest(secret.encode(), purpose.encode(), "sha256")[:8], "big"))

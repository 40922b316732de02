"""Short codes that a person can read out or type: an invitation's, a link code and a recovery code."""

import unicodedata

CODE_LENGTH = 10
"""Fifty bits. At the rate allowed, one address needs centuries to hit one of 100,000 codes."""
RECOVERY_CODE_LENGTH = 20
"""A hundred bits, as it lasts for good."""
# Crockford's base 32, which has no letter that looks like a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(random_hex: str, length: int = CODE_LENGTH) -> str:
    bits = int(random_hex, 16)
    return "".join(_ALPHABET[bits >> 5 * place & 31] for place in range(length))


def read_code(typed: str) -> str:
    """A code as it was made, whatever letter case, spaces and punctuation it was typed with."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper().translate(_LOOKALIKES)

"""The shuffle, which anyone can repeat from the seed with nothing but SHA-256."""

from hashlib import sha256

from gin_rummy.engine.cards import DECK, Card


def shuffled_deck(seed: str, hand_number: int) -> tuple[Card, ...]:
    """The 52 cards in ascending order of the SHA-256 of `seed:hand_number:code`."""
    return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{hand_number}:{card.code}".encode()).digest()))


def numbered_seed(number: int) -> str:
    return f"match-{number}"


def commitment(seed: str) -> str:
    """What a match shows in place of its seed until it ends."""
    return sha256(seed.encode()).hexdigest()

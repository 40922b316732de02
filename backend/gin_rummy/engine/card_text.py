"""Several cards as people write them: `K♠, 10♦`, `[AS, 2S]`, `As2s3s`, `♥8 ♠8`, `6-7-8♦`, `♠A23 ♥KQ`."""

import re

from gin_rummy.engine.errors import InvalidCard

LONGEST_TEXT = 1000
_LONGEST_QUOTE = 20
_RANKS = "A23456789TJQK"
# Variation selectors, a byte order mark and a zero-width space come unseen with pasted text.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHS" * 2, "\ufe0e\ufe0f\ufeff\u200b")
_NAMES = {
    **dict(zip("ace two three four five six seven eight nine ten jack queen king".split(), _RANKS, strict=True)),  # noqa: SIM905
    "club": "C",
    "diamond": "D",
    "heart": "H",
    "spade": "S",
    "and": "",
}
_NAME = re.compile(rf"\b({'|'.join(_NAMES)})s?\b", re.IGNORECASE | re.ASCII)
_OF = re.compile(r"\s+of\s+", re.IGNORECASE)
_SEPARATORS = re.compile(r"""[\s,;:.|/+&·•()\[\]{}"'`\u2018\u2019“”\uff0c、]+""")
_DASHES = re.compile("[-\u2010-\u2015−]+")
_RANK, _SUIT = f"[{_RANKS}]", "[CDHS]"
_RANK_FIRST, _SUIT_FIRST = f"(?P<ranks>{_RANK}+)(?P<suit>{_SUIT})", f"(?P<suit>{_SUIT})(?P<ranks>{_RANK}+)"


def plain_symbols(text: str) -> str:
    """The text with a letter for each suit's symbol."""
    return text.translate(_SYMBOLS)


def not_a_card(text: str) -> InvalidCard:
    return InvalidCard(f"{_quoted(text)} is not a card: give a rank (A, 2 to 10, T, J, Q, K) and a suit (C, D, H, S)")


def codes_in(text: str) -> list[str]:
    """The code of each card in the text, in order. Raises `InvalidCard` rather than guess."""
    if len(text) > LONGEST_TEXT:
        raise InvalidCard(f"{_quoted(text)} is too long for a list of cards: the limit is {LONGEST_TEXT} characters")
    spelled = _OF.sub("", _NAME.sub(lambda name: _NAMES[name[1].lower()], text))
    words = [word for word in _SEPARATORS.split(spelled) if _letters(word)]
    for word in words:
        if not re.fullmatch(f"({_RANK}|{_SUIT})+", _letters(word)):
            raise not_a_card(word)
        _refuse_range(word)

    unclear = [word for word in words if not _read(_letters(word))]
    if not unclear:
        return [code for word in words for code in _read(_letters(word))]
    # A word may lean on the next, as in `K ♠ Q ♠` and `♠ A 2 3 ♥ K Q`. But in `7♥ 8♠ 9 J♠` a suit was left out.
    letters = "".join(map(_letters, words))
    codes, suits = _read(letters), re.findall(_SUIT, letters)
    if codes and len(suits) in (len(codes), len(set(suits))):
        return codes
    if re.search(_RANK, _letters(unclear[0])) and re.search(_SUIT, _letters(unclear[0])):
        raise InvalidCard(
            f"{_quoted(unclear[0])} could be read in two ways: put every suit after its ranks, or every suit before"
        )
    raise not_a_card(unclear[0])


def _letters(word: str) -> str:
    letters = _DASHES.sub("", plain_symbols(word).replace("10", "T"))
    # Some letters outside ASCII have an upper case inside it.
    return letters.upper() if letters.isascii() else letters


def _read(letters: str) -> list[str]:
    """The codes, if every suit follows its ranks or every suit leads them."""
    for group in (_RANK_FIRST, _SUIT_FIRST):
        if re.fullmatch(f"(?:{group})+", letters):
            return [rank + found["suit"] for found in re.finditer(group, letters) for rank in found["ranks"]]
    return []


def _refuse_range(word: str) -> None:
    codes = _read(_letters(word))
    if len(codes) == 2 and len([part for part in _DASHES.split(word) if part]) == 2:
        (first, suit), (last, other_suit) = map(tuple, codes)
        if suit == other_suit and abs(_RANKS.index(first) - _RANKS.index(last)) > 1:
            raise InvalidCard(f"{_quoted(word)} could be two cards or a whole run: list each card, with spaces")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")

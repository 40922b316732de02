"""Several cards as people write them: `K♠, 10♦`, `[AS, 2S]`, `As2s3s`, `♥8 ♠8`, `6-7-8♦`, `♠A23 ♥KQ ♦—`."""

import re
from itertools import pairwise

from gin_rummy.engine.errors import InvalidCard

LONGEST_TEXT = 1000
_LONGEST_QUOTE = 20
_RANKS = "A23456789TJQK"
_SUIT_SIGNS = "♣♦♥♠♧♢♡♤❤"
# Variation selectors, a byte order mark and a zero-width space come unseen with pasted text.
_SYMBOLS = str.maketrans(_SUIT_SIGNS, "CDHSCDHSH", "\ufe0e\ufe0f\ufeff\u200b")
_SUIT_SYMBOLS = dict(zip("CDHS", _SUIT_SIGNS, strict=False))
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
_SEPARATORS = re.compile(r"""[\s,;:.…|/+&·•()\[\]{}"'`\u2018\u2019“”\uff0c、]+""")
_DASHES = re.compile("[-\u2010-\u2015−]+")
_RANK, _SUIT = f"[{_RANKS}]", "[CDHS]"
_RANK_FIRST, _SUIT_FIRST = f"(?P<ranks>{_RANK}+)(?P<suit>{_SUIT})", f"(?P<suit>{_SUIT})(?P<ranks>{_RANK}+)"
_ONE_RANK = re.compile(f"10|{_RANK}", re.IGNORECASE | re.ASCII)
_ELLIPSIS = re.compile(r"\.\.|…")
_VOID_MARK = re.compile(rf"{_DASHES.pattern}|void|none", re.IGNORECASE)
_LABEL = re.compile(r"[^\W\d_]{2,}(?=\s*:)")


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
    listing = _without_label(spelled)
    words = [word for word in _without_voids(_SEPARATORS.split(listing)) if _letters(word)]
    for word in words:
        if _is_card_text(word):
            continue
        if word in _LABEL.findall(listing):
            raise InvalidCard(f"{_quoted(word + ':')} starts a second list of cards: give one list at a time")
        raise not_a_card(word)
    codes = _codes_of(words)
    _refuse_ranges(listing, codes)
    return codes


def _without_label(text: str) -> str:
    """Drops an opening label, such as `Dealt:` or `Hand 2:`, provided that it names no suit or card."""
    label, colon, rest = text.partition(":")
    words = [word for word in _SEPARATORS.split(label) if _letters(word)]
    names_a_card = any(_is_card_text(word) and re.search(_SUIT, _letters(word)) for word in words)
    has_a_symbol = re.search(f"[{_SUIT_SIGNS}]", label)
    return rest if colon and not all(map(_is_card_text, words)) and not (names_a_card or has_a_symbol) else text


def _without_voids(words: list[str]) -> list[str]:
    """Drops the empty suits of a hand that puts its suits first: `♦ —`, or a bare `♦` among all four suits."""
    words = [word for word in words if plain_symbols(word)]
    letters = "".join(_letters(word) for word in words if not _VOID_MARK.fullmatch(word))
    if not re.match(_SUIT, letters):
        return words
    has_each_suit = sorted(re.findall(_SUIT, letters)) == list("CDHS") and re.search(_RANK, letters)
    suits: list[list[str]] = [[]]
    for word in words:
        if re.match(_SUIT, _letters(word)):
            suits.append([])
        suits[-1].append(word)

    def is_void(suit: list[str]) -> bool:
        holding = plain_symbols("".join(suit))[1:]
        return bool(_VOID_MARK.fullmatch(holding) if holding else has_each_suit)

    return [word for suit in suits if not is_void(suit) for word in suit]


def _is_card_text(word: str) -> bool:
    return bool(re.fullmatch(f"({_RANK}|{_SUIT})+", _letters(word)))


def _codes_of(words: list[str]) -> list[str]:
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


def _refuse_ranges(text: str, codes: list[str]) -> None:
    """Refuses `5♥-9♥`, unless the text shows that it puts dashes between single cards, as in `♠K-Q-J ♥9-5`."""
    gaps = _ONE_RANK.split(text)[1:-1]
    dashes_separate = any(_DASHES.search(one) and _DASHES.search(other) for one, other in pairwise(gaps))
    for gap, (first, last) in zip(gaps, pairwise(codes), strict=True):
        is_apart = first[1] == last[1] and abs(_RANKS.index(first[0]) - _RANKS.index(last[0])) > 1
        if is_apart and (_ELLIPSIS.search(gap) or (_DASHES.search(gap) and not dashes_separate)):
            span = "-".join(code.replace("T", "10")[:-1] + _SUIT_SYMBOLS[code[1]] for code in (first, last))
            raise InvalidCard(f"'{span}' could be two cards or a whole run: list each card, with spaces")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")

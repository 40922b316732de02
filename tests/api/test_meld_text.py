import pytest

from gin_rummy.wire.meld_text import melds_in


@pytest.mark.parametrize(
    ("text", "melds"),
    [
        ("A♣ 2♣ 3♣ / 5♦ 5♥ 5♠", ["AC 2C 3C", "5D 5H 5S"]),
        ("AC, 2C, 3C, 5D, 5H, 5S", ["AC 2C 3C", "5D 5H 5S"]),
        ("[[2S, 3S, 4S], [5S, 5H, 5D, 5C]]", ["2S 3S 4S", "5S 5H 5D 5C"]),
        ("♠A23 ♥A23 ♦A23", ["AS 2S 3S", "AH 2H 3H", "AD 2D 3D"]),
        ("A 2 3♣ / 5♣ 5♦ 5♥", ["AC 2C 3C", "5C 5D 5H"]),
        ("♠A234567", ["AS 2S 3S 4S 5S 6S 7S"]),
        ("AC 2C 9H", ["AC 2C 9H"]),
        ("", []),
    ],
)
def test_melds_are_read_as_they_were_written(text, melds):
    assert [" ".join(map(str, meld)) for meld in melds_in(text)] == melds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2S 3S 4S 5S 5H 5D 5C", "two ways"),
        ("AC 2C 3C / AC AD AH", "more than once"),
        ("♠A23456789TJ", "10 cards"),
        pytest.param("/" * 1001, "1000 characters", id="too long"),
    ],
)
def test_an_unclear_text_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        melds_in(text)

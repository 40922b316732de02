from gin_rummy import Card, CardSet, Discard, Draw, Source, apply
from gin_rummy.opponents.inference import Memory, remember
from tests.support.positions import dealt


def memory(known="", discarded="", out_of_reach="", turns=3):
    unseen = ~CardSet(f"{known} {discarded} {out_of_reach}")
    return Memory(CardSet(known).mask, CardSet(discarded).mask, unseen.mask, turns)


def test_it_remembers_the_other_seats_play_and_not_its_own():
    match = dealt("KD", "7H", stock="2S")
    for move in (Draw(Source.STOCK), Discard(Card("KD")), Draw(Source.UPCARD), Discard(Card("7H"))):
        match = apply(match, move)
    seen = remember(match.view())
    assert (seen.known, seen.discarded, seen.turns) == (Card("KD").bit, Card("7H").bit, 1)


def test_a_card_is_safe_once_its_partners_are_out_of_reach():
    assert memory(out_of_reach="KC KD QS").meld_chance(Card("KS")) == 0
    assert memory(out_of_reach="KC KD").meld_chance(Card("KS")) > 0


def test_only_two_known_partners_make_a_meld_certain():
    seven = Card("7H")
    assert memory(known="8H 9H").meld_chance(seven) == 1
    assert 1 > memory(known="8H 7C").meld_chance(seven) > memory(known="8H").meld_chance(seven)


def test_a_pickup_warns_and_a_discard_reassures():
    seven = Card("7H")
    neutral = memory(out_of_reach="7C").meld_chance(seven)
    assert memory(discarded="7C").meld_chance(seven) < neutral < memory(known="7C").meld_chance(seven)


def test_each_sign_of_danger_raises_the_risk_of_an_undercut():
    risk = memory().undercut_chance(deadwood=5, layoff_cards=2)
    assert memory().undercut_chance(deadwood=6, layoff_cards=2) > risk
    assert memory().undercut_chance(deadwood=5, layoff_cards=3) > risk
    assert memory(turns=4).undercut_chance(deadwood=5, layoff_cards=2) > risk
    assert memory(known="7C").undercut_chance(deadwood=5, layoff_cards=2) > risk

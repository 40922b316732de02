from gin_rummy.play.waiting import Interest
from gin_rummy.store.changes import Entry


def test_a_wait_ends_only_for_a_later_change_that_is_of_its_match_and_not_its_clients_own():
    def ends(interest, key=6, match_key=1, client=None):
        return interest.covers(Entry(key, 0, "player", match_key, client))

    feed, friend = Interest("player", 5, except_client="tab"), Interest("player", 5, match_key=1)
    assert [ends(feed), ends(feed, client="other"), ends(friend), ends(friend, match_key=None)] == [True] * 4
    assert [ends(feed, key=5), ends(feed, client="tab"), ends(friend, match_key=2)] == [False] * 3

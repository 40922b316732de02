from hashlib import sha256

from hypothesis import given
from hypothesis import strategies as st

from gin_rummy.store import packing
from gin_rummy.store.packing import pack, unpack

STEP = (
    '[["KC"],["upcard","Took K♣: it made the set K♣ K♥ K♠ and cut my deadwood from 48 to 1'
    '8.","upcard_melds",["KC"],{}]]'
)


@given(st.text().map("[{}]".format))
def test_any_text_comes_back_from_ascii(text):
    assert (unpack(pack(text)), pack(text).isascii()) == (text, True)


def test_a_step_packs_small_and_a_short_one_stays_as_it_is():
    assert len(pack(STEP)) < len(STEP.encode()) * 2 / 3
    assert pack('[["stock"]]') == '[["stock"]]'


def test_stored_text_stays_readable():
    assert unpack("i45W8nYGxy5q8vUG5xP0FAsSBRFLIdGFM/2aWIAKSEMLbAkWbF010GoA") == unpack(STEP) == STEP
    assert sha256(packing._DICTIONARY).hexdigest().startswith("3d54cd0299aa83e4")

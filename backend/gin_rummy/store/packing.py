"""Compresses a step's moves. The computer's reasons are most of what a database holds, and they are much alike.

Packed text is raw DEFLATE in base64. Plain JSON, which begins with `[`, is a short step or an older release's.
"""

import zlib
from base64 import b64decode, b64encode

_SHORT = 80
_RAW = -zlib.MAX_WBITS
# Part of the stored format: never change it. A sentence that isn't here only packs less well.
_DICTIONARY = (
    ": this early you probably held plenty of deadwood, and no draw would give me gin. A knock would win % of the "
    'time, for about  points. Playing on would win  and knocked with ","knock",["knock_deadwood":"undercut_chance":0.'
    ": it went with  and let me throw . That took the draws that meld for me from four to six. With so few to begin "
    'with, a blind draw offered less.","upcard_worth_more",[" and left me needing  for gin. would then give me gin'
    " and played on rather than knock: , or else be undercut. , mostly by gin. and went gin: the other ten cards all "
    "melded. and it could not meld for you.  would meld for you % of the time, against  and it was fairly safe, as you "
    "threw , as you passed  offered only , only seven eight nine eleven"
    " and kept 10♥ with 9♦ and J♣: drawing  would put  in a meld, while  offered no new meld. Without , no draw would."
    '["upcard","Took : it made the run  it made the set  and cut my deadwood from  and let me knock with .",'
    '"upcard_melds",[" and would save only  deadwood, while drawing any of five live cards (such as  would then let '
    'me knock"],["stock","Drew from the stock: Q♣ made no meld, while drawing any of six live cards (such as K♠ or K♦) '
    'would meld at once.","stock_worth_more",["QC","KS","KD"],{"win_chance":0.4,"expected_points":-1.,"deadwood":2.0,'
    '"margin":1.}],["6S","Threw 6♠: no draw would meld it with my other loose cards, and 7♥ or 8♦ would still meld for '
    'me.","best_discard",["6S","7H","8D"],{"win_chance":0.5,"expected_points":3.,"deadwood":1.0,"margin":0.,"outs":4.0,'
    '"danger":0.1}]]'
).encode()


def pack(text: str) -> str:
    """Returns ASCII, so that its length is its size in any database."""
    if len(text) <= _SHORT and text.isascii():
        return text
    compressor = zlib.compressobj(wbits=_RAW, memLevel=4, zdict=_DICTIONARY)
    return b64encode(compressor.compress(text.encode()) + compressor.flush()).decode()


def unpack(stored: str) -> str:
    if stored.startswith("["):
        return stored
    return zlib.decompressobj(_RAW, _DICTIONARY).decompress(b64decode(stored)).decode()

"""Every claim that the coach or Master can make, each with a check by brute force on card codes.

`verify` fails on a card or a figure that no claim accounts for, so a new phrase needs a new check.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from gin_rummy import Card, Discard, Draw, Source, showdown
from gin_rummy.coach.grades import NOISE
from gin_rummy.evaluation.stakes import RESULTS
from gin_rummy.explain.wording import percent
from tests.support.brute_force import ORDER, codes, forms_meld

DECK = [rank + suit for suit in "CDHS" for rank in ORDER]
POINTS = {card: min(ORDER.index(card[0]) + 1, 10) for card in DECK}
MELDS = [
    *(
        frozenset(rank + suit for suit in suits)
        for rank in ORDER
        for size in (3, 4)
        for suits in combinations("CDHS", size)
    ),
    *(
        frozenset(rank + suit for rank in ORDER[low:high])
        for suit in "CDHS"
        for low in range(11)
        for high in range(low + 3, 14)
    ),
]
TRIOS = [meld for meld in MELDS if len(meld) == 3]
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
FIGURE = rf"\d+(?![\d♣♦♥♠])|\b(?:{'|'.join(WORDS[1:])})\b"
PARTS = {
    "CARDS": rf"({CARD}(?:(?:, {CARD})* (?:and|or) {CARD})?)",
    "DRAWS": rf"(any of \w+ live cards \(such as [^)]*\)|{CARD}(?:(?:, {CARD})* or {CARD})?)",
    "MELD": rf"(the (?:run|set)(?: {CARD})+)",
    "CARD": f"({CARD})",
    "CHANCE": r"((?:under |over )?\d+%)",
    "COUNT": r"(\d+)",
}
CLAIMS = {}


def count(cards):
    return sum(map(POINTS.get, cards))


@lru_cache(maxsize=2048)
def layouts(cards):
    found = [()]
    for meld in MELDS:
        if meld <= cards:
            found += [(*layout, meld) for layout in found if not any(meld & other for other in layout)]
    return [(layout, cards.difference(*layout)) for layout in found]


def least(cards):
    return min(count(loose) for _, loose in layouts(cards))


@lru_cache(maxsize=2048)
def least_after(kept, draw):
    """After the draw and a discard. If all eleven cards meld, some ten of them do."""
    return min(count(loose) - max(map(POINTS.get, loose), default=0) for _, loose in layouts(kept | {draw}))


@lru_cache(maxsize=2048)
def gain(kept, draw):
    before, after = (min(len(loose) for _, loose in layouts(cards)) for cards in (kept, kept | {draw}))
    return before + 1 - after


def best_layouts(cards):
    return [(melds, loose) for melds, loose in layouts(cards) if count(loose) == least(cards)]


def melded_together(cards, *wanted):
    return any(set(wanted) <= meld for melds, _ in best_layouts(cards) for meld in melds)


def are_related(first, second):
    return first != second and any({first, second} <= trio for trio in TRIOS)


def named(text):
    return frozenset(Card(label).code for label in re.findall(CARD, text or ""))


def one(text):
    [card] = named(text)
    return card


def meld_in(text):
    meld = named(text)
    assert forms_meld(meld)
    assert text.startswith("the set") == (len({rank for rank, _ in meld}) == 1)
    return meld


def size_of(text):
    word = text.split()[2] if text.startswith("any of") else None
    return len(named(text)) if word is None else int(word) if word.isdigit() else WORDS.index(word)


def assert_are(text, cards):
    """The text names all of the cards, or counts them and names some."""
    assert named(text) <= set(cards)
    assert size_of(text) == len(cards)


@dataclass
class Case:
    """A sentence in favour of one move, and the move that it is compared with, if any."""

    evaluation: object
    chosen: object
    other: object
    text: str

    @property
    def view(self):
        return self.evaluation.view

    @cached_property
    def hand(self):
        return codes(self.view.cards)

    @property
    def pile(self):
        return codes(self.view.discard_pile)

    @property
    def known(self):
        return codes(self.view.known_cards)

    @cached_property
    def unseen(self):
        return frozenset(DECK) - self.hand - self.pile - self.known

    @property
    def upcard(self):
        return self.view.upcard.code

    @property
    def knock(self):
        return self.chosen if self.chosen.knock else self.other

    @property
    def waiting(self):
        return self.other if self.chosen.knock else self.chosen

    @property
    def take(self):
        return self.chosen if self.chosen.discard else self.other

    @property
    def rival_at_start(self):
        """The move that a note on the score speaks of."""
        if self.text.endswith("fine."):
            return self.other
        return next(each for each in self.evaluation.candidates if each.move == self.evaluation.at_start.best.move)

    def kept(self, move=None):
        move = move or self.chosen
        if move.discard is None:
            return self.hand
        return (self.hand | {self.upcard} if isinstance(move.move, Draw) else self.hand) - {move.discard.code}

    def leaving(self, limit, move=None):
        kept = self.kept(move)
        return {draw for draw in self.unseen if least_after(kept, draw) <= limit}

    def gains(self, move=None):
        kept = self.kept(move)
        return {draw: gained for draw in self.unseen if (gained := gain(kept, draw))}

    def added(self, move, other):
        theirs = self.gains(other)
        return {draw for draw, gained in self.gains(move).items() if gained > theirs.get(draw, 0)}

    def declared(self, knock):
        return count(self.kept(knock) - codes(card for meld in knock.knock.layout.melds for card in meld))

    def danger(self, text):
        return self.evaluation.danger(Card(one(text)))

    def assert_safer(self):
        assert self.evaluation.danger(self.chosen.discard) < self.evaluation.danger(self.other.discard)


def claim(pattern):
    def register(check):
        CLAIMS[check] = re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], pattern))
        return check

    return register


def verify(case):
    """Check each claim in the sentence, and return the names of those that it makes."""
    unchecked, made = list(case.text), set()
    for check, pattern in CLAIMS.items():
        for found in pattern.finditer(case.text):
            check(case, *found.groups())
            made.add(check.__name__)
            unchecked[found.start() : found.end()] = " " * len(found[0])
    assert not re.search(f"{CARD}|{FIGURE}", "".join(unchecked))
    return made


@claim(r"^Nearly as good as (?:the (stock|upcard)|throwing CARD( and knocking)?|another declaration)")
def nearly_as_good(case, source, card, knocking):
    best = case.evaluation.best
    assert abs(best.value - case.chosen.value) < 1
    if source:
        assert best.move == Draw(source)
    elif card:
        assert (one(card), bool(knocking)) == (best.discard.code, best.knock is not None)
    else:
        assert best.knock.discard == case.chosen.knock.discard


@claim(r"(?:^|\. )Thr[oe]w CARD(?: out of MELD)?")
def throw(case, card, meld):
    assert one(card) == case.chosen.discard.code
    assert not meld or melded_together(case.hand, one(card), *meld_in(meld))


@claim("and (?:keep|kept) CARD(?: with CARDS)?")
def keep(case, card, partners):
    assert case.other.move == Discard(one(card))
    assert case.chosen.value >= case.other.value
    for partner in named(partners):
        assert any(melded_together(case.kept() | {draw}, one(card), partner) for draw in case.unseen)


@claim("T(?:ake|ook) CARD")
def take(case, card):
    assert (case.chosen.move, one(card)) == (Draw(Source.UPCARD), case.upcard)


@claim("(?:go|went) gin|the other ten cards|(?:gives you|gave me) gin")
def gin(case):
    assert least(case.kept()) == 0


@claim("(?:and knock(?:ed)?|(?<!then )lets? (?:you|me) knock) with COUNT")
def knock_count(case, number):
    assert int(number) == case.declared(case.chosen) <= 10


@claim(r"declaring MELD(?: and MELD)?(?: and MELD)?")
def declaring(case, *melds):
    assert {meld_in(meld) for meld in melds if meld} <= set(map(codes, case.chosen.knock.layout.melds))


@claim("that count(?:s|ed) COUNT deadwood, not COUNT")
def smaller_declaration(case, less, more):
    assert case.declared(case.chosen) == int(less) < int(more) == case.declared(case.other)


@claim(r"the other way, \w+ could lay off CARDS")
def layoffs(case, cards):
    for card in named(cards):
        assert card in case.unseen | case.known
        fits = [
            any(forms_meld(codes(meld) | {card}) for meld in move.knock.layout.melds)
            for move in (case.chosen, case.other)
        ]
        assert fits == [False, True]


@claim(r"no hand that \w+ could hold would undercut")
def no_undercut(case):
    melds = case.knock.knock.layout.melds
    for hidden in combinations(case.view.unseen_cards, 10 - len(case.known)):
        result = showdown(case.view.cards - case.knock.discard, melds, case.view.known_cards | hidden)
        assert result.outcome != "undercut"


@claim(r"the risk of an undercut \w+ CHANCE")
def undercut(case, chance):
    assert chance == percent(case.knock.undercut_chance)


@claim(r"\w+ could lay off the CARDS that \w+ took")
def known_layoffs(case, cards):
    for card in named(cards):
        assert card in case.known
        assert any(forms_meld(codes(meld) | {card}) for meld in case.knock.knock.layout.melds)


def wins(move):
    """The chance of winning the hand, and the average points of a win."""
    won = [(chance, points) for chance, points in zip(move.forecast.tolist(), RESULTS, strict=True) if points > 0]
    chance = sum(chance for chance, _ in won)
    return chance, sum(chance * points for chance, points in won) / (chance or 1)


def assert_stated(text, chance):
    assert abs(int(re.search(r"\d+", text)[0]) - 100 * chance) <= (0.51 if text[0].isdigit() else 1)


@claim(
    "(A knock|Playing on) would win CHANCE of the time, for about COUNT points?(, mostly by gin|, or else be undercut)?"
)
def how_it_ends(case, choice, chance, points, rest):
    move = case.knock if choice == "A knock" else case.waiting
    assert (move.knock is not None) == (choice == "A knock")
    assert_stated(chance, wins(move)[0])
    assert abs(int(points) - wins(move)[1]) <= 0.51
    assert rest != ", mostly by gin" or move.endings.gin > wins(move)[0] / 2
    assert rest != ", or else be undercut" or abs(move.undercut_chance + wins(move)[0] - 1) < 0.001


@claim("that would win the hand CHANCE of the time, not CHANCE")
def wins_more_often(case, more, less):
    assert_stated(more, wins(case.chosen)[0])
    assert_stated(less, wins(case.other)[0])
    assert wins(case.chosen)[0] > wins(case.other)[0]


@claim(r"CARD could still be part of (\w+) (?:different melds|meld), and CARD of (?:only (\w+)|none)")
def open_melds(case, kept, more, thrown, fewer):
    assert (one(kept), one(thrown)) == (case.other.discard.code, case.chosen.discard.code)
    counts = [
        [sum(one(card) in trio <= case.unseen | loose for trio in TRIOS) for card in (kept, thrown)]
        for _, loose in best_layouts(case.hand)
    ]
    assert [WORDS.index(more), WORDS.index(fewer or "no")] in counts
    assert WORDS.index(more) > WORDS.index(fewer or "no")


@claim(r"with COUNT deadwood \w+ could undercut")
def low_count(case, number):
    assert int(number) == least(case.kept()) < 10


@claim("would cancel the hand|let the hand be canceled")
def cancels(case):
    assert case.view.stock_count == 2


@claim("too much deadwood to knock")
def cannot_knock(case):
    assert all(least(case.hand - {card}) > 10 for card in case.hand - {str(case.view.locked_card)})


@claim(r"(?:DRAWS|no draw) would give \w+ gin(?: if \w+ threw CARD and waited)?")
def gin_cards(case, draws, card):
    move = case.chosen if isinstance(case.chosen.move, Draw) else case.waiting
    assert_are(draws or "", case.leaving(0, move))
    assert not card or one(card) == move.discard.code


@claim(r"DRAWS would meld and lower \w+ count")
def lowering_cards(case, draws):
    limit = min(least(case.kept()), case.declared(case.other)) - 1
    assert_are(draws, case.leaving(limit) & set(case.gains()))


def limit_of(goal, number):
    return 0 if "gin" in goal else int(number or 10)


GOAL = r"DRAWS would then (give \w+ gin|let \w+ knock)(?: with COUNT( or less)?)?"


@claim(rf"{GOAL}\. Without CARD, (?:only DRAWS|no draw) would")
def more_draws(case, draws, goal, number, or_less, card, fewer):
    limit = limit_of(goal, number)
    assert one(card) == case.other.discard.code
    assert_are(draws, case.leaving(limit))
    assert_are(fewer or "", case.leaving(limit, case.other))
    assert size_of(draws) > size_of(fewer or "")
    assert not number or or_less or not case.leaving(limit - 1)


@claim(f"{GOAL}, but not without CARD")
def extra_draws(case, draws, goal, number, _, card):
    more, fewer = (case.leaving(limit_of(goal, number), move) for move in (case.chosen, case.other))
    assert one(card) == case.other.discard.code
    assert_are(draws, more - fewer)
    assert len(more) > len(fewer)


@claim(rf"{GOAL}\.(?! Without)")
def draws_left(case, draws, goal, *_):
    assert_are(draws, case.leaving(limit_of(goal, None)))


@claim(r"[Dd]rawing DRAWS would let \w+ knock")
def stock_knocks(case, draws):
    assert_are(draws, case.leaving(10))


@claim("DRAWS would (?:still meld for|meld at once)")
def new_melds(case, draws):
    assert_are(draws, [draw for draw, gained in case.gains().items() if gained > 1])


@claim("[Dd]rawing DRAWS would (?:then )?put CARD in a meld")
def outs(case, draws, card):
    added = case.added(case.chosen, case.other)
    direct = {draw for draw in added if melded_together(case.kept() | {draw}, draw, one(card))}
    # Where two layouts tie, the sentence goes by one of them.
    sure = {
        draw
        for draw in direct
        if all(any({draw, one(card)} <= meld for meld in melds) for melds, _ in best_layouts(case.kept() | {draw}))
    }
    assert named(draws) <= direct
    assert len(sure) <= size_of(draws) <= len(direct)
    assert sum(case.gains().values()) > sum(case.gains(case.other).values())


@claim("CARD(?: on its own)? offer(?:s|ed) (?:no new meld|only DRAWS)")
def outs_given_up(case, card, draws):
    assert one(card) == case.chosen.discard.code
    assert_are(draws or "", case.added(case.other, case.chosen))
    for draw in set(case.gains(case.other)) - named(draws):
        layouts_then = best_layouts(case.kept(case.other) | {draw})
        assert not all(any({draw, one(card)} <= meld for meld in melds) for melds, _ in layouts_then)


@claim(r"CARD add\w+ nothing, as DRAWS would meld as many cards without it")
def outs_shared(case, card, draws):
    assert one(card) == case.chosen.discard.code
    assert not case.added(case.other, case.chosen)
    assert size_of(draws) == len(named(draws))
    for draw in named(draws):
        assert melded_together(case.kept(case.other) | {draw}, draw, one(card))
        assert case.gains()[draw] >= case.gains(case.other)[draw]


@claim("waiting for DRAWS")
def outs_not_worth_it(case, draws):
    assert_are(draws, case.added(case.other, case.chosen))


@claim("with CARDS gone")
def outs_gone(case, cards):
    for card in named(cards):
        assert card in case.pile | case.known
        idle = case.upcard if isinstance(case.chosen.move, Draw) else case.chosen.discard.code
        assert any({card, idle} < trio <= case.hand | {card, idle} for trio in TRIOS)


@claim(r"no draw would meld it with \w+ other loose cards")
def idle(case):
    card = case.chosen.discard.code
    assert any(
        card in loose and not any(card in trio <= loose | {draw} for trio in TRIOS for draw in case.unseen)
        for _, loose in best_layouts(case.hand)
    )


@claim(r"throwing CARD would (break|take it out of) MELD, and leave \w+ COUNT deadwood, not COUNT")
def broken_meld(case, card, harm, meld, more, less):
    assert one(card) == case.other.discard.code
    assert melded_together(case.kept(), one(card), *meld_in(meld))
    assert least(case.kept(case.other)) == int(more) > int(less) == least(case.kept())
    rest = named(meld) - named(card)
    assert any(bool(rest & loose) == (harm == "break") for _, loose in best_layouts(case.kept(case.other)))


@claim("(?:that|it) (?:leaves|left) COUNT deadwood(?:, not COUNT)?")
def deadwood_left(case, less, more):
    assert int(less) == least(case.kept())
    assert not more or int(less) < int(more) == least(case.kept(case.other))


@claim("no discard (?:leaves|left) less deadwood")
def lightest(case):
    assert least(case.kept()) == min(least(case.hand - {card}) for card in case.hand - {str(case.view.locked_card)})


@claim(r"Throwing CARD (?:\w+ also|also \w+) ([a-z ]+)")
def second_factor(case, card, what):
    assert one(card) == case.chosen.discard.code
    measure = {
        "safer": lambda move: -case.evaluation.danger(move.discard),
        "less deadwood": lambda move: -least(case.kept(move)),
        "better draws": lambda move: sum(case.gains(move).values()),
        "more ways to gin": lambda move: len(case.leaving(0, move)),
        "more ways to knock": lambda move: len(case.leaving(10, move)),
    }.get(what)
    if measure:
        assert measure(case.chosen) > measure(case.other)
    else:
        assert what == "more ways to a low knock"
        assert any(len(case.leaving(limit)) > len(case.leaving(limit, case.other)) for limit in range(1, 10))


@claim(r"\w+ took CARDS, so (?:CARD would meld for|\w+ may well want CARD|high cards)")
def pickups(case, cards, sure, likely):
    taken, card = named(cards), case.other.discard.code
    assert taken <= case.known
    assert named(sure or likely) <= {card}
    if sure:
        assert forms_meld(taken | {card})
    elif likely:
        could_hold = case.unseen | case.known | {card}
        assert all(any({each, card} < trio <= could_hold for trio in TRIOS) for each in taken)
    else:
        assert all(POINTS[each] == 10 for each in (*taken, card))
        assert POINTS[case.chosen.discard.code] < 10
    case.assert_safer()


@claim(r"CARD \w+ risky with no (\w+) or nearby (\w+) in the pile")
def wild(case, card, ranks, suit):
    rank, letter = code = one(card)
    names = {"A": "ace", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}
    assert ranks.startswith(names.get(rank) or WORDS[int(rank)])
    assert (suit[0].upper(), code) == (letter, case.other.discard.code)
    assert not any(are_related(code, gone) for gone in case.pile)
    case.assert_safer()


@claim(r"CARD would meld for \w+ CHANCE of the time(?:, against CHANCE for CARD)?")
def odds(case, risky, high, low, safe):
    assert (one(risky), high) == (case.other.discard.code, percent(case.danger(risky)))
    assert not safe or (one(safe), low) == (case.chosen.discard.code, percent(case.danger(safe)))
    case.assert_safer()


@claim("(?:CARD|it) (?:cannot|could not) meld for")
def dead(case, card):
    thrown = case.chosen.discard.code
    assert named(card) <= {thrown}
    assert not any(thrown in trio <= case.unseen | case.known | {thrown} for trio in TRIOS)


@claim(r"(?:CARD \w+ safer|it \w+ fairly safe)(?:, as \w+ (threw|passed) CARDS| with CARDS in the pile)")
def safe(case, card, verb, refused, gone):
    thrown, history = case.chosen.discard.code, case.view.history
    assert named(card) <= {thrown}
    assert all(each in case.pile and are_related(each, thrown) for each in named(gone))
    for each in named(refused):
        assert each[0] == thrown[0]
        places = [place for place, played in enumerate(history) if played.move == Discard(each)]
        own = [place for place in places if history[place].seat is case.view.seat]
        assert own != places if verb == "threw" else any(history[place + 1].move == Draw("stock") for place in own)
    if card:
        case.assert_safer()
    else:
        assert case.evaluation.danger(case.chosen.discard) < 0.1


@claim(r"(?:CARD \w+ safer|it \w+ fairly safe), as \w+ threw it first")
def thrown_by_them(case, card):
    assert (case.view.seat.other, case.chosen.move) in [(played.seat, played.move) for played in case.view.history]
    safe(case, card, None, None, None)


@claim("it ma[kd]es? MELD(?: in place of MELD)?")
def upcard_melds(case, meld, replaced):
    assert melded_together(case.kept(), case.upcard, *meld_in(meld))
    assert case.upcard in named(meld)
    if replaced:
        assert melded_together(case.hand, *meld_in(replaced))
        assert named(replaced) & named(meld)
        assert any(named(replaced) & case.kept() <= loose | named(meld) for _, loose in best_layouts(case.kept()))


@claim("better draws, such as CARD")
def upcard_betters_draws(case, card):
    assert one(card) in case.added(case.chosen, case.other)
    assert sum(case.gains().values()) > sum(case.gains(case.other).values())


@claim(r"cuts? \w+ deadwood from COUNT to COUNT")
def upcard_cuts(case, before, after):
    kept = case.declared(case.chosen) if case.chosen.knock else least(case.kept())
    assert least(case.hand) == int(before) > int(after) == kept


@claim("needing DRAWS for gin")
def upcard_nears_gin(case, draws):
    assert_are(draws, case.leaving(0))
    assert size_of(draws) > len(case.leaving(0, case.other))


@claim(r"it (?:goes|went) with CARDS and lets? \w+ throw CARD")
def upcard_partners(case, cards, thrown):
    assert one(thrown) == case.chosen.discard.code
    for partner in named(cards):
        assert any(melded_together(case.kept() | {draw}, case.upcard, partner) for draw in case.unseen)


@claim("stock: CARD (?:(?:goes|went) with CARDS, but|ma[kd]es? no meld(?: and would save only COUNT deadwood)?)")
def upcard_no_meld(case, card, cards, saved):
    assert one(card) == case.upcard
    assert not any(case.upcard in trio <= case.hand | {case.upcard} for trio in TRIOS)
    assert all(each in case.hand and are_related(each, case.upcard) for each in named(cards))
    assert not saved or int(saved) == saved_by_upcard(case)


def saved_by_upcard(case):
    return least(case.hand) - (case.declared(case.take) if case.take.knock else least(case.kept(case.take)))


def outs_by_draw(case):
    """The number of outs without the upcard, and with it."""
    stock = case.other if case.chosen is case.take else case.chosen
    return len(case.gains(stock)), len(case.gains(case.take))


@claim(r"the draws that meld for \w+ (?:only )?from (\w+) to (\w+)")
def upcard_adds_outs(case, *counts):
    before, after = (int(word) if word.isdigit() else ["none", *WORDS[1:]].index(word) for word in counts)
    assert (before, after) == outs_by_draw(case)
    assert before < after


@claim(r"throwing CARD for it would lose as many draws|would add no draw that melds")
def upcard_adds_no_outs(case, card):
    before, after = outs_by_draw(case)
    assert after <= before
    assert not card or one(card) == case.take.discard.code


@claim(r"It also save[sd] COUNT deadwood|and raise \w+ deadwood")
def upcard_moves_deadwood(case, saved):
    assert saved_by_upcard(case) == int(saved) if saved else saved_by_upcard(case) < 0


@claim("CARD would only lengthen MELD")
def upcard_lengthens(case, card, meld):
    assert one(card) == case.upcard
    assert meld_in(meld) <= case.hand
    assert forms_meld(named(meld) | named(card))


@claim("CARD would make MELD(?: only with cards from MELD|, but at the cost of CARD)?")
def upcard_costly_meld(case, card, made, robbed, cost):
    assert meld_in(made) - case.hand == named(card) == {case.upcard}
    assert not robbed or (melded_together(case.hand, *meld_in(robbed)) and named(robbed) & named(made))
    assert not cost or one(cost) == case.take.discard.code


@claim(r"[Aa]t 0–0, (?:the (stock|upcard)|throwing CARD( and knocking)?|another declaration).*? would .*?(fine|better)")
def at_the_start(case, source, card, knocking, verdict):
    at_start, rival = case.evaluation.at_start, case.rival_at_start
    values = {each.move: each.value for each in at_start.candidates}
    assert (at_start.view.score, at_start.view.other_score, at_start.view.cards) == (0, 0, case.view.cards)
    assert not source or rival.move == Draw(source)
    assert not card or (one(card), bool(knocking)) == (rival.discard.code, rival.knock is not None)
    assert at_start.best.value - values[rival.move] < NOISE
    assert verdict == "fine" or values[rival.move] - values[case.chosen.move] >= NOISE - 0.005


@claim(r"(You|They) need (?:only )?COUNT points?")
def points_needed(case, who, number):
    assert (case.view.score if who == "You" else case.view.other_score) + int(number) == 100


@claim("(Almost any|Any) loss would end the match")
def loss_ends_match(case, how_many):
    assert case.view.other_score >= (99 if how_many == "Any" else 90)


@claim("not losing the hand|a sure win")
def surer(case):
    assert case.chosen.risk < case.rival_at_start.risk


@claim("a low count protects nothing")
def higher_count(case):
    assert case.chosen.deadwood > case.rival_at_start.deadwood


@claim("(With your lead)|This far behind")
def lead(case, is_ahead):
    assert (case.view.score > case.view.other_score) == bool(is_ahead)


@claim("the chance of a big win|a knock would probably fall short")
def bigger_win(case):
    assert wins(case.chosen)[1] > wins(case.rival_at_start)[1]


@claim("No one thing")
def no_one_thing(case):
    assert case.chosen.value >= case.other.value

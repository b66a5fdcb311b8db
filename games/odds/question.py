"""Hands as people ask about them, each either cards or a range, and the best way to answer."""

from collections.abc import Sequence
from math import ceil, comb, sqrt

from games.engine import Card, CardError, Cards, Rules, parse_cards
from games.engine.showdown import check_deal, check_hand
from games.odds.heads_up import cards_left, range_ranking
from games.odds.range_shares import MOST_RANGES, RANGE_SAMPLES, RangeEquity, range_equity
from games.odds.range_text import is_list_of_hands, is_range, parse_range
from games.odds.ranges import ANY_TWO, Range
from games.odds.shares import equity, estimate, require_cards, samples_for

Holding = Cards | Range


def read_holding(text: str, rules: Rules) -> Holding:
    """With two cards to a hand, `AhKh, QsQd` is a range. In Omaha it is one hand."""
    if is_range(text) or (rules.hole_cards == 2 and is_list_of_hands(text)):
        return parse_range(text)
    return tuple(parse_cards(text))


def equity_of(
    holdings: Sequence[Holding],
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    *,
    samples: int = RANGE_SAMPLES,
    rules: Rules,
) -> RangeEquity:
    """A range of every hand is any random hand, so it suits Omaha too, and a crowded table."""
    hands = [each for each in holdings if not isinstance(each, Range)]
    if len(hands) == len(holdings):
        shares = equity(hands, board, dead, rules=rules)
        return RangeEquity(shares, [0.0] * len(hands), 0, [1] * len(hands))
    for number, each in enumerate(holdings, start=1):
        if not isinstance(each, Range):
            check_hand(rules, each, number)
    check_deal(rules, hands, board, dead)
    suits_ranges = rules.hole_cards == 2 and len(holdings) <= MOST_RANGES
    if suits_ranges or any(isinstance(each, Range) and each != ANY_TWO for each in holdings):
        range_ranking(rules)  # refuses Omaha, whose hands would make no range
        ranges = [each if isinstance(each, Range) else Range.of(each) for each in holdings]
        return range_equity(ranges, board, dead, samples=samples, rules=rules)
    return _against_strangers(holdings, hands, board, dead, rules)


def _against_strangers(
    holdings: Sequence[Holding],
    hands: list[Cards],
    board: Sequence[Card],
    dead: Sequence[Card],
    rules: Rules,
) -> RangeEquity:
    strangers, n = len(holdings) - len(hands), samples_for(rules)
    if not 2 <= len(holdings) <= rules.most_hands():
        raise CardError(f"odds take 2 to {rules.most_hands()} hands, not {len(holdings)}")
    deck = cards_left(rules, board, dead)
    require_cards(deck, rules.hole_cards * len(holdings) + rules.board_cards() - len(board))
    found = (
        estimate(hands, board, dead, strangers=strangers, samples=n, rules=rules) if hands else []
    )
    known = dict(zip(hands, found, strict=True))
    rest = max(0.0, 1 - sum(found)) / strangers
    shares = [rest if isinstance(each, Range) else known[each] for each in holdings]
    # A share varies most if it is all or nothing, so this is the widest that the interval can be.
    errors = [1.96 * sqrt(share * (1 - share) / n) + 3 / n if hands else 0.0 for share in shares]
    any_hand = comb(len(deck), rules.hole_cards)
    combos = [any_hand if isinstance(each, Range) else 1 for each in holdings]
    return RangeEquity(shares, errors, n if hands else 0, combos)


def share_text(share: float) -> str:
    """Rounding never makes a hand look certain to win or lose."""
    if 0 < share < 0.0001:
        return "<0.01%"
    if 0.9999 < share < 1:
        return ">99.99%"
    return f"{share:.2%}"


def error_text(error: float) -> str:
    """It is rounded up, so that it never claims too much."""
    return f"± {ceil(error * 10_000) / 10_000:.2%}" if error else ""


def method_text(answer: RangeEquity) -> str:
    if not answer.samples:
        return "Exact, over every deal that can happen."
    return f"Estimated from {answer.samples:,} random deals. Each ± is a 95% confidence interval."

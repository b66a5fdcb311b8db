"""Each hand's equity and outs, from the cards that a viewer sees and no others."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean
from typing import Self

from games.engine import Cards, PlayerRecord, Pot, Rules


@dataclass(frozen=True)
class Matchup:
    rules: Rules
    hands: tuple[tuple[int, Cards], ...]
    """Those in view that can still win, each with its seat."""
    strangers: int
    """How many hidden hands can still win."""
    boards: tuple[Cards, ...]
    dead: Cards
    """In view, and out of play."""

    @classmethod
    def of(
        cls,
        rules: Rules,
        players: Iterable[PlayerRecord],
        boards: tuple[Cards, ...],
        out: Collection[int] = (),
    ) -> Self:
        """`out` are the seats that cannot win although they have not folded."""
        hands, strangers = [], 0
        dead: Cards = ()
        for player in players:
            if player.has_folded or player.seat in out:
                dead += player.hand.cards if player.hand else ()
            elif player.hand:
                hands.append((player.seat, player.hand.cards))
            else:
                strangers += 1
        return cls(rules, tuple(hands), strangers, boards, dead)

    def dead_on(self, board: Cards) -> Cards:
        """The cards that cannot come on this board, the other board's included."""
        return (*self.dead, *(card for each in self.boards for card in each if card not in board))


@dataclass(frozen=True)
class Equities:
    shares: Mapping[int, float]
    """By seat, the share of the pot that the hand wins on average."""
    is_estimate: bool = False
    """True if a hand is hidden, and so counts as random cards, or the boards are too many."""
    outs: Mapping[int, Cards] = field(default_factory=dict)
    """By seat, the next cards that would give it a share of the lead, or a larger one."""
    by_board: tuple["Equities", ...] = ()
    """With two boards, each one's own. `shares` is then their average, and `outs` the first's."""


def percent(share: float) -> str:
    """Only a certainty is 0% or 100%. static/js/shared/format.js rounds alike."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{int(100 * share + 0.5)}%"


@lru_cache(maxsize=1024)
def equities_in(matchup: Matchup) -> Equities:
    """Each of two boards wins half, and cannot get a card that the other has."""
    if matchup.rules.is_house:  # only their code knows who wins, and it may go by more than cards
        return Equities({})
    each = tuple(_on_board(matchup, board) for board in matchup.boards)
    if len(each) == 1:
        return each[0]
    shares = {seat: fmean(board.shares[seat] for board in each) for seat, _ in matchup.hands}
    return Equities(shares, each[0].is_estimate, each[0].outs, each)


def _on_board(matchup: Matchup, board: Cards) -> Equities:
    from games import odds  # NumPy is slow to load, and most commands never come here

    seats, hands = [seat for seat, _ in matchup.hands], [cards for _, cards in matchup.hands]
    rules, strangers = matchup.rules, matchup.strangers
    dead = matchup.dead_on(board)
    if not hands or len(hands) + strangers == 1:
        return Equities(dict.fromkeys(seats, 1.0))
    if strangers or not odds.is_countable(rules, board):
        n = odds.samples_for(rules)
        shares = odds.estimate(hands, board, dead, strangers=strangers, samples=n, rules=rules)
        return Equities(dict(zip(seats, shares, strict=True)), is_estimate=True)
    outs = zip(seats, odds.outs(hands, board, dead, rules=rules), strict=True)
    shares = odds.equity(hands, board, dead, rules=rules)
    by_lowest_out = sorted((cards[0].index, seat, tuple(cards)) for seat, cards in outs if cards)
    return Equities(
        dict(zip(seats, shares, strict=True)),
        outs={seat: cards for _, seat, cards in by_lowest_out},
    )


def shares_of(
    rules: Rules, pot: Pot, players: Collection[PlayerRecord], boards: tuple[Cards, ...]
) -> Mapping[int, float]:
    """By seat, for the hands in view that can win this pot."""
    others = [player.seat for player in players if player.seat not in pot.seats]
    return equities_in(Matchup.of(rules, players, boards, out=others)).shares

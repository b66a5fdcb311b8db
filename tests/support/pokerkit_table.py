"""PokerKit's side of a game, asked and answered in our words: seats and legal actions."""

import warnings
from collections import Counter
from functools import cache, lru_cache
from itertools import islice
from unittest.mock import patch

import pokerkit
from pokerkit import Automation, BettingStructure, Mode

from games.engine import ActionKind

# The referee deals our cards, and looks at the bets and the pots before they are swept away.
AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.CHIPS_PULLING,
)


STANDARD = pokerkit.Deck.STANDARD
VARIANTS = {
    "holdem": (STANDARD, 2, [pokerkit.StandardHighHand]),
    "omaha": (STANDARD, 4, [pokerkit.OmahaHoldemHand]),
    "omaha5": (STANDARD, 5, [pokerkit.OmahaHoldemHand]),
    "omaha_hi_lo": (STANDARD, 4, [pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand]),
    "short_deck": (pokerkit.Deck.SHORT_DECK_HOLDEM, 2, [pokerkit.ShortDeckHoldemHand]),
}


@cache
def _game_type(variant, betting):
    """PokerKit's own parts, put together as its ready-made games are."""
    deck, hole_cards, hand_types = VARIANTS[variant]
    parts = {
        "deck": deck,
        "hole_dealing_count": hole_cards,
        "hand_types": tuple(map(_remembering, hand_types)),
        "betting_structure": BettingStructure[betting.upper()],
        "max_completion_betting_or_raising_count": 4 if betting == "fixed_limit" else None,
    }
    return type("Game", (pokerkit.Holdem,), parts)


def _remembering(hand_type):
    """PokerKit ranks each hand dozens of times in one showdown, which is slow in Omaha."""
    rank = lru_cache(maxsize=64)(hand_type.from_game_or_none)

    def from_game(cards, board):
        if (hand := rank(tuple(cards), tuple(board))) is None:
            raise ValueError("these cards make no such hand")
        return hand

    return type(hand_type.__name__, (hand_type,), {"from_game": staticmethod(from_game)})


def _text(cards):
    return "".join(map(str, cards))


class PokerKitTable:
    def __init__(self, deal, antes, *, trims_antes):
        self.seats = list(deal.money)
        posts = deal.seating.posting
        blinds = [-due if seat in posts else due for seat, due in deal.blinds.items()]
        direction = -1 if len(self.seats) == 2 else 1  # heads-up, it reads both lists backwards
        rules, big_blind = deal.rules, deal.stakes.big_blind
        game = _game_type(rules.name, rules.betting.name)(
            AUTOMATIONS,
            trims_antes,
            list(antes.values())[::direction],
            blinds[::direction],
            big_blind,
            2 * big_blind if rules.betting.name == "fixed_limit" else big_blind,
            mode=Mode.CASH_GAME,  # the mode that lets a player fold who could check
        )
        self.state = game(list(deal.money.values()), len(self.seats))
        self.gather_bets()
        cards = iter(deal.cards)
        hands = {seat: list(islice(cards, game.hole_dealing_count)) for seat in sorted(self.seats)}
        for seat in self.seats:
            self.state.deal_hole(_text(hands[seat]))
        self._board = list(islice(cards, 5))

    @property
    def to_act(self):
        index = self.state.actor_index
        return None if index is None else self.seats[index]

    @property
    def money(self):
        return dict(zip(self.seats, self.state.stacks, strict=True))

    @property
    def bets(self):
        return dict(zip(self.seats, self.state.bets, strict=True))

    @property
    def remaining(self):
        return [seat for seat, is_in in zip(self.seats, self.state.statuses, strict=True) if is_in]

    @property
    def pots(self):
        """Amounts, by the seats that can win them."""
        pots = Counter()
        for pot in self.state.pots:
            pots[tuple(self.seats[index] for index in pot.player_indices)] += pot.amount
        return pots

    def legal_actions(self):
        state = self.state
        with warnings.catch_warnings(action="ignore"):
            legal = {"fold": {}} if state.can_fold() else {}
        price = state.checking_or_calling_amount
        legal |= {"call": {"amount": price}} if price else {"check": {}}
        if state.can_complete_bet_or_raise_to():
            legal["raise" if any(state.bets) else "bet"] = {
                "min": state.min_completion_betting_or_raising_to_amount,
                "max": state.max_completion_betting_or_raising_to_amount,
            }
        return legal

    def act(self, action):
        if action.kind == ActionKind.FOLD:
            with warnings.catch_warnings(action="ignore"):
                self.state.fold()
        elif action.kind in (ActionKind.CHECK, ActionKind.CALL):
            self.state.check_or_call()
        else:
            self.state.complete_bet_or_raise_to(action.amount)

    def force_raise(self, amount):
        """For a raise that our rules allow, and that PokerKit departs from them to refuse."""
        with patch.object(self.state, "verify_completion_betting_or_raising_to", lambda _: amount):
            self.state.complete_bet_or_raise_to(amount)

    def set_bet(self, seat, amount):
        index = self.seats.index(seat)
        self.state.payoffs[index] -= amount - self.state.bets[index]  # its pot is made from these
        self.state.bets[index] = amount

    def pass_turn_to_the_back(self):
        self.state.actor_indices.rotate(-1)

    def gather_bets(self):
        if self.state.bet_collection_status:
            self.state.collect_bets()

    def deal_board(self):
        """Deals the next round's cards, if that is what comes next."""
        if not self.state.can_burn_card("??"):
            return False
        self.state.burn_card("??")
        dealt = len(self.state.board_cards)
        self.state.deal_board(_text(self._board[dealt : max(3, dealt + 1)]))
        return True

    def run_out(self):
        """Shows every hand that is left, and deals the rest of the board."""
        while self.state.showdown_indices:
            self.state.show_or_muck_hole_cards(True)
        while self.deal_board():
            assert self.to_act is None, f"PokerKit gives seat {self.to_act} another turn"

    def hands(self):
        """By seat, the high hands and then, in a hi-lo game, the lows that qualify."""
        return [
            {
                seat: hand
                for seat in self.remaining
                if (hand := self.state.get_hand(self.seats.index(seat), 0, half)) is not None
            }
            for half in self.state.hand_type_indices
        ]

    def pay(self):
        while self.state.can_kill_hand():
            self.state.kill_hand()
        while self.state.can_push_chips():
            self.state.push_chips()
        assert not self.state.status

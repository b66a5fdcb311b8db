"""Plays one game on our engine and on PokerKit, and fails where they differ for no known reason.

A departure of PokerKit's from our rules is accepted only under its exact precondition. PokerKit is
then brought back into line, so that the rest of the game is compared as strictly as before.
"""

from collections import Counter
from enum import StrEnum

from tests.support.pokerkit_table import PokerKitTable


class Departure(StrEnum):
    ANTE_FIRST = "a player short of both pays the ante before the blind"
    CHEAP_CALL = "a short big blind lowers the price of a call"
    REOPENED = "short all-ins reopen a round that has no full bet or raise"
    NOT_REOPENED = "three short all-ins that add up to a raise do not reopen the betting"
    BIG_BLIND_CHECKS = "a big blind must check to one opponent who is all-in for no more"
    OTHER_CHECKS = "any other player whom nobody can outbid must check"
    EQUAL_BLINDS = "heads-up with equal blinds, the big blind acts first"
    ODD_DOLLARS = "one winner gets all the odd dollars of a pot"
    MERGED_POTS = "pots with the same winners are merged before they are split"


class Referee:
    def __init__(self, deal):
        self.deal = deal
        self.big_blind = deal.stakes.big_blind
        self.big_blind_seat = deal.seating.positions.big_blind
        self.departures = set()
        self.ours = deal.game()
        self._seat_pokerkit()
        self._short_blind = None  # what the big blind really paid, while PokerKit is told more

    def play(self, choose):
        """`choose` picks one of the legal actions that it is given."""
        self.ours.advance()
        self._let_the_button_open()
        while True:
            self._play_round(choose)
            self.ours.advance()
            if self.ours.had_showdown or len(self.ours.remaining) == 1:
                break
            assert self.theirs.deal_board(), "PokerKit has no more betting"
        while not self.ours.is_over:
            self.ours.advance()
        self._compare_results()
        return self.departures

    def _seat_pokerkit(self):
        money, blinds, due = self.deal.money, self.deal.blinds, self.deal.antes
        self.antes = {seat: max(0, min(due[seat], money[seat] - blinds[seat])) for seat in money}
        trims_antes = not self.deal.stakes.is_big_blind_ante
        self.theirs = PokerKitTable(self.deal, due, trims_antes=trims_antes)
        self._has_antes_to_trim = False
        if any(blinds[seat] and self.antes[seat] < due[seat] for seat in money):
            assert self.theirs.bets != {seat: min(blinds[seat], money[seat]) for seat in money}
            self.departures.add(Departure.ANTE_FIRST)
            # It is asked only for the ante that the blind leaves. Its own trimming would then
            # count that blind as ante, so the antes stay whole until the pots are compared.
            self.theirs = PokerKitTable(self.deal, self.antes, trims_antes=False)
            self._has_antes_to_trim = trims_antes

    def _let_the_button_open(self):
        is_level_heads_up = list(self.theirs.bets.values()) == [self.big_blind] * 2
        if is_level_heads_up and self.theirs.to_act == self.big_blind_seat:
            self.departures.add(Departure.EQUAL_BLINDS)
            self.theirs.pass_turn_to_the_back()

    def _play_round(self, choose):
        self._have_acted, self._raises = set(), []
        while self.ours.to_act:
            seat = self.ours.to_act.seat
            self._check_idle_turns()
            assert self.theirs.to_act == seat, f"PokerKit's turn is {self.theirs.to_act}"
            action = choose(self._agreed_actions(seat))
            self._have_acted.add(seat)
            if action.amount:
                self._raises.append(action.amount - max(self.theirs.bets.values()))
            self.ours.act(action)
            self.theirs.act(action)

        if self._short_blind is not None:
            self.theirs.set_bet(self.big_blind_seat, self._short_blind)
            self._short_blind = None
        self._check_idle_turns()
        assert self.theirs.to_act is None, f"PokerKit gives seat {self.theirs.to_act} a turn"
        assert self.theirs.money == self._our_money_with_uncalled_ante()
        self.theirs.gather_bets()

    def _check_idle_turns(self):
        while (seat := self.theirs.to_act) is not None:
            bets, money = self.theirs.bets, self.theirs.money
            others = [other for other in self.theirs.remaining if other != seat]
            if any(bets[other] + money[other] > bets[seat] for other in others):
                return
            is_listed = seat == self.big_blind_seat and len(others) == 1 and not self.ours.board
            self.departures.add(Departure.BIG_BLIND_CHECKS if is_listed else Departure.OTHER_CHECKS)
            assert self.theirs.state.check_or_call().amount == 0

    def _agreed_actions(self, seat):
        ours, theirs = self.ours.legal_actions(), self.theirs.legal_actions()
        if not self.ours.board and max(self.theirs.bets.values()) < self.big_blind:
            # Told that the blind is whole, it must agree on the price and on the least raise.
            self._short_blind = self.theirs.bets[self.big_blind_seat]
            self.theirs.set_bet(self.big_blind_seat, self.big_blind)
            unmended, theirs = theirs, self.theirs.legal_actions()
            if theirs != unmended:
                self.departures.add(Departure.CHEAP_CALL)

        if departure := self._reopening(seat, ours, theirs):
            self.departures.add(departure)
            ours, theirs = _without_raise(ours), _without_raise(theirs)
        assert ours == theirs, f"seat {seat} is offered {ours}, but by PokerKit {theirs}"
        return ours

    def _reopening(self, seat, ours, theirs):
        if seat not in self._have_acted or ("raise" in ours) == ("raise" in theirs):
            return None
        full_raise, short_all_ins = self.big_blind, 0
        for size in self._raises:
            short_all_ins = short_all_ins + 1 if size < full_raise else 0
            full_raise = max(full_raise, size)

        bets, money = self.theirs.bets, self.theirs.money
        highest = max(bets.values())
        faced = highest - bets[seat]
        if "raise" in theirs:
            are_all_short = 0 < short_all_ins == len(self._raises)
            return Departure.REOPENED if are_all_short and faced < full_raise else None

        # PokerKit gives no limits to compare with here, so they are worked out from its state.
        all_in = bets[seat] + money[seat]
        can_be_called = any(
            bets[other] + money[other] > highest for other in self.theirs.remaining if other != seat
        )
        is_due = faced >= full_raise and all_in > highest and can_be_called
        are_limits_right = ours["raise"] == {
            "min": min(highest + full_raise, all_in),
            "max": all_in,
        }
        return (
            Departure.NOT_REOPENED if short_all_ins >= 3 and is_due and are_limits_right else None
        )

    def _compare_results(self):
        theirs = self.theirs
        theirs.run_out()
        assert set(theirs.remaining) == {player.seat for player in self.ours.remaining}
        pots, hands = theirs.pots, theirs.hands()
        expected = Counter(theirs.money)
        expected.update(theirs.bets)  # it leaves an uncalled winner's bet in front of them
        if self._has_antes_to_trim:
            _trim_antes(self.antes, theirs.remaining, pots, expected)
        if len(hands) > 1:
            assert {pot.seats: pot.amount for pot in self.ours.pots} == +pots

        # Our rule for splitting, applied to PokerKit's pots and PokerKit's winners.
        odd_dollars = {}
        for seats, amount in pots.items():
            winners = tuple(seat for seat in seats if _is_best(seat, seats, hands))
            for dollar in range(amount):
                expected[winners[dollar % len(winners)]] += 1
            odd_dollars.setdefault(winners, []).append(amount % len(winners))
        assert self._our_money() == dict(expected)

        theirs.pay()
        if theirs.money != self._our_money() and not self._has_antes_to_trim:
            self._explain_odd_dollars(odd_dollars)

    def _explain_odd_dollars(self, odd_dollars):
        """Moved as PokerKit moves them, they must account for the whole difference."""
        money = self._our_money()
        for winners, left_overs in odd_dollars.items():
            each, left_over = divmod(sum(left_overs), len(winners))
            for place, seat in enumerate(winners):
                money[seat] += each - sum(place < odd for odd in left_overs)
            money[winners[0]] += left_over
            if left_over > 1:
                self.departures.add(Departure.ODD_DOLLARS)
            if sum(map(bool, left_overs)) > 1:
                self.departures.add(Departure.MERGED_POTS)
        assert money == self.theirs.money

    def _our_money_with_uncalled_ante(self):
        """Both return an ante that nobody matched: PokerKit at once, and we when the round ends."""
        money = self._our_money()
        if self.theirs.state.ante_trimming_status and not self.ours.board:
            *_, second, top = sorted(self.antes, key=self.antes.get)
            money[top] += self.antes[top] - self.antes[second]
        return money

    def _our_money(self):
        return {player.seat: player.money for player in self.ours.players}


def _without_raise(legal):
    return {kind: limits for kind, limits in legal.items() if kind != "raise"}


def _is_best(seat, seats, hands):
    return all(hands[seat] >= hands[other] for other in seats if other != seat)


def _trim_antes(antes, remaining, pots, money):
    """Takes the antes out of the main pot, and plays each dollar among those who paid it."""
    pots[tuple(remaining)] -= sum(antes.values())
    for dollar in range(max(antes.values())):
        payers = [seat for seat, paid in antes.items() if paid > dollar]
        contenders = tuple(seat for seat in payers if seat in remaining)
        if contenders and len(payers) > 1:
            pots[contenders] += len(payers)
        else:
            money.update(payers)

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
    SMALL_POT = "pot limit counts a short or dead blind only as what was paid"
    CAP = "the cap is always four raises, after a big blind and between two players too"
    SHORT_FIXED_BET = "fixed limit treats every short all-in alike, whether half a bet or not"
    HALVED = "a pot is halved although only players outside it have a low"


class FixedLimitCount:
    """A round's bets as our rules count them, kept apart from the engine's own count."""

    def __init__(self, big_blind, board_size):
        self.size = big_blind if board_size <= 3 else 2 * big_blind
        self.level, self.bets = (0, 0) if board_size else (big_blind, 1)
        self.is_capped = False

    def note(self, total, players_with_money):
        if total - self.level >= self.size / 2:
            self.level, self.bets = total, self.bets + 1
            self.is_capped = self.bets == 4 and players_with_money > 2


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
        self._fixed_limit = FixedLimitCount(self.big_blind, len(self.ours.board))
        while self.ours.to_act:
            seat = self.ours.to_act.seat
            self._check_idle_turns()
            assert self.theirs.to_act == seat, f"PokerKit's turn is {self.theirs.to_act}"
            self._overrules = False
            action = choose(self._agreed_actions(seat))
            self._have_acted.add(seat)
            if action.amount:
                self._raises.append(action.amount - max(self.theirs.bets.values()))
                self._fixed_limit.note(action.amount, sum(map(bool, self._money_still_in())))
            self.ours.act(action)
            if action.amount and self._overrules:
                self.theirs.force_raise(action.amount)
            else:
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
            # Told that the blind is whole, it must agree on the price and on the minimum raise.
            self._short_blind = self.theirs.bets[self.big_blind_seat]
            self.theirs.set_bet(self.big_blind_seat, self.big_blind)
            unmended, theirs = theirs, self.theirs.legal_actions()
            if theirs != unmended:
                self.departures.add(Departure.CHEAP_CALL)

        if self.deal.rules.betting.name == "fixed_limit":
            theirs = self._with_our_fixed_limit(seat, theirs)
        elif departure := self._reopening(seat, ours, theirs):
            self.departures.add(departure)
            ours, theirs = _without_raise(ours), _without_raise(theirs)
        elif (limits := theirs.get("raise")) and self._unpaid_blinds():
            most = max(limits["min"], self._most(seat))
            if most != limits["max"]:
                self._overrule(Departure.SMALL_POT)
                theirs["raise"] = limits | {"max": most}
        assert ours == theirs, f"seat {seat} is offered {ours}, but by PokerKit {theirs}"
        return ours

    def _overrule(self, departure):
        self.departures.add(departure)
        self._overrules = True

    def _money_still_in(self):
        return [self.theirs.money[seat] for seat in self.theirs.remaining]

    def _unpaid_blinds(self):
        """What our pot limit counts before the flop, and PokerKit's pot lacks."""
        if self.ours.board:
            return 0
        due, money = self.deal.blinds, self.deal.money
        unpaid = sum(max(0, due[seat] - money[seat]) for seat in due)
        if self.deal.seating.positions.small_blind not in due:
            unpaid += self.deal.stakes.small_blind
        return unpaid - (0 if self._short_blind is None else self.big_blind - self._short_blind)

    def _most(self, seat):
        """The largest raise in no limit or pot limit, worked out from PokerKit's state."""
        bets = self.theirs.bets
        all_in = bets[seat] + self.theirs.money[seat]
        if self.deal.rules.betting.name == "no_limit":
            return all_in
        pot = self.theirs.state.total_pot_amount + self._unpaid_blinds()
        return min(all_in, 2 * max(bets.values()) - bets[seat] + pot)

    def _could_be_raised(self, seat):
        """Whether they have more than a call, and so has somebody else."""
        bets, money = self.theirs.bets, self.theirs.money
        highest = max(bets.values())
        rich = [each for each in self.theirs.remaining if bets[each] + money[each] > highest]
        return seat in rich and len(rich) > 1

    def _with_our_fixed_limit(self, seat, theirs):
        """PokerKit's offer, with the raise that our rules give. They may differ for two reasons."""
        count, bets = self._fixed_limit, self.theirs.bets
        highest = max(bets.values())
        is_open = seat not in self._have_acted or 2 * (highest - bets[seat]) >= count.size
        expected = {kind: limits for kind, limits in theirs.items() if "min" not in limits}
        if self._could_be_raised(seat) and is_open and not count.is_capped:
            total = min(count.level + count.size, bets[seat] + self.theirs.money[seat])
            expected["raise" if highest else "bet"] = {"min": total, "max": total}
        if expected != theirs and any(size < count.size for size in self._raises):
            self._overrule(Departure.SHORT_FIXED_BET)
        elif expected != theirs and count.is_capped != (len(self._raises) == 4):
            self._overrule(Departure.CAP)
        return expected if self._overrules else theirs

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
        least = min(highest + full_raise, bets[seat] + money[seat])
        is_due = faced >= full_raise and self._could_be_raised(seat)
        are_limits_right = ours["raise"] == {"min": least, "max": max(least, self._most(seat))}
        return (
            Departure.NOT_REOPENED if short_all_ins >= 3 and is_due and are_limits_right else None
        )

    def _compare_results(self):
        theirs = self.theirs
        theirs.run_out()
        assert set(theirs.remaining) == {player.seat for player in self.ours.remaining}
        is_contested = len(theirs.remaining) > 1
        pots, hands = theirs.pots, theirs.hands() if is_contested else [{theirs.remaining[0]: 0}]
        expected = Counter(theirs.money)
        expected.update(theirs.bets)  # it leaves an uncalled winner's bet in front of them
        if self._has_antes_to_trim:
            _trim_antes(self.antes, theirs.remaining, pots, expected)
        if is_contested:
            assert {pot.seats: pot.amount for pot in self.ours.pots} == +pots

        # Our rule for splitting, applied to PokerKit's pots and PokerKit's hands.
        assert self._our_money() == _paid(expected, +pots, hands, set())

        theirs.pay()
        if theirs.money != self._our_money() and not self._has_antes_to_trim:
            # Split as PokerKit splits, the same pots must account for the whole difference.
            its_way = {Departure.ODD_DOLLARS, Departure.MERGED_POTS, Departure.HALVED}
            assert theirs.money == _paid(expected, +pots, hands, its_way)
            for each in its_way:
                without = _paid(expected, +pots, hands, its_way - {each})
                alone = _paid(expected, +pots, hands, {each})
                if without != theirs.money or alone != self._our_money():
                    self.departures.add(each)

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


def _best(seats, hands):
    """Nobody, if none of these seats has such a hand."""
    held = {seat: hands[seat] for seat in seats if seat in hands}
    return [seat for seat, hand in held.items() if hand == max(held.values())]


def _paid(money, pots, hands, departures):
    """Everybody's money once the pots are split by our rules, but for these departures."""
    winners = {seat for seats in pots for half in hands for seat in _best(seats, half)}
    to_split = [([seat for seat in seats if seat in winners], pots[seats]) for seats in pots]
    if Departure.MERGED_POTS in departures:
        merged = Counter()
        for seats, amount in to_split:
            merged[tuple(seats)] += amount
        to_split = merged.items()
    money = dict(money)
    for seats, amount in to_split:
        halves = [_best(seats, half) for half in hands if half]
        halves = [each or seats for each in halves if each or Departure.HALVED in departures]
        for place, half in enumerate(halves):
            part = amount // len(halves) + (0 if place else amount % len(halves))
            whole = part - part % len(half)
            for dollar in range(part):
                is_hoarded = dollar >= whole and Departure.ODD_DOLLARS in departures
                money[half[0 if is_hoarded else dollar % len(half)]] += 1
    return money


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

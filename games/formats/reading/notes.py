"""Builds a written hand from a card room's account of it, which goes line by line."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from reprlib import repr as shortened

from games.engine import (
    ActionKind,
    Card,
    Cards,
    Chip,
    ForcedBet,
    HoldemRules,
    Positions,
    Setup,
    Stakes,
    parse_cards,
)
from games.formats.files import NOT_TEXT
from games.formats.reading.hand import (
    MAX_AMOUNT,
    MAX_HAND_LENGTH,
    HistoryError,
    Labels,
    Step,
    Verb,
    WrittenHand,
    WrittenPlayer,
    distinct_names,
)

_BLINDS = (ActionKind.SMALL_BLIND, ActionKind.BIG_BLIND)
_AMOUNT = re.compile(r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,16})(?:\.(\d\d?))?", re.ASCII)


@lru_cache(maxsize=4096)
def cents_of(text: str) -> int:
    if not (match := _AMOUNT.fullmatch(text)):
        raise HistoryError(f"{shortened(text)} is not an amount in whole cents")
    cents = int(match[1].replace(",", "") + (match[2] or "").ljust(2, "0"))
    if cents > 100 * MAX_AMOUNT:
        raise HistoryError(f"an amount is at most {MAX_AMOUNT:,}")
    return cents


@lru_cache(maxsize=4096)
def cards_in(text: str) -> Cards:
    """Such as "2h, 7s, 9d [3s]"."""
    if len(text) > 100:
        raise HistoryError("these are too many cards")
    return tuple(parse_cards(text.replace("[", " ").replace("]", " ")))


def require_text(hand: str) -> None:
    if len(hand) > MAX_HAND_LENGTH:
        raise HistoryError(f"a hand has at most {MAX_HAND_LENGTH:,} characters")
    if "\0" in hand:
        raise HistoryError(NOT_TEXT)


class Notes:
    """Amounts are in cents. It adds up each player's money itself, apart from the engine."""

    def __init__(self, rules: HoldemRules, currency: str) -> None:
        self.place = ""
        """The line that is being read."""
        self.button = 0
        self.small_blind = self.big_blind = 0
        self.has_cents = self.is_double_board = self.has_cash_out = False
        self.rake: int | None = None
        """What the file says that the room took."""
        self.warnings: list[str] = []
        self.players: dict[int, WrittenPlayer] = {}
        self.bets: dict[int, int] = defaultdict(int)
        self.boards: tuple[list[Card], list[Card]] = ([], [])
        self._rules, self._currency = rules, currency
        self._nets: dict[int, int] = {}
        self._live_stakes: Counter[int] = Counter()
        self._blinds: list[ForcedBet] = []
        self._antes: dict[int, int] = {}
        self._positions: dict[ActionKind, int] = {}
        self._steps: list[Step] = []
        self._hidden: dict[int, Step] = {}
        self._shown: dict[int, Step] = {}
        self._winners: set[int] = set()

    def seat(self, number: int, name: str, source_id: str, stack: int) -> None:
        if not 1 <= number <= self._rules.seats:
            raise HistoryError(f"the seats are 1 to {self._rules.seats}")
        if number in self.players or any(
            each.source_id == source_id for each in self.players.values()
        ):
            raise HistoryError("a seat or a player is listed twice")
        self.players[number] = WrittenPlayer(number, name, name, source_id, stack)
        self.has_cents |= stack % 100 > 0

    def has_posted(self, kind: ActionKind) -> bool:
        return kind in self._positions

    def post(self, seat: int, kind: ActionKind, amount: int) -> None:
        """A live blind takes in any that the player has posted already."""
        if len(self._blinds) > 3 * len(self.players):
            raise HistoryError("these are too many forced bets")
        if self._steps and self._steps[-1].verb != Verb.FOLD:
            raise HistoryError("a forced bet comes after the betting has begun")
        if not amount:
            return
        self._positions.setdefault(kind, seat)
        if kind.is_dead:
            self.pay(seat, -amount)
        elif amount > self.bets[seat]:
            self._blinds = [due for due in self._blinds if due.seat != seat or due.kind.is_dead]
            self._bet(seat, amount)
        else:
            return
        if kind == ActionKind.ANTE:
            self._antes[seat] = self._antes.get(seat, 0) + amount
        else:
            self._blinds.append(ForcedBet(seat, kind, amount))
        if kind == ActionKind.SMALL_BLIND and not (self._is_all_in(seat) and self.small_blind):
            self.small_blind = amount
        if kind == ActionKind.BIG_BLIND and not (self._is_all_in(seat) and self.big_blind):
            self.big_blind = amount

    def act(self, seat: int, verb: Verb, total: int = 0) -> None:
        """`total` is the player's for the round, and is left out for a check or a fold."""
        total = total or self.bets[seat]
        self._bet(seat, total)
        self._steps.append(Step(self.place, verb, seat, total))

    def pay(self, seat: int, amount: int) -> None:
        self._nets[seat] = self._nets.get(seat, 0) + amount
        self.has_cents |= amount % 100 > 0

    def give_back(self, seat: int, uncalled: int) -> None:
        self.pay(seat, uncalled)
        self._live_stakes[seat] -= uncalled

    def give_back_unwritten(self) -> None:
        """Old files have no line for an uncalled bet. It is what their rake leaves unexplained."""
        if len(self._live_stakes) > 1:
            (seat, most), (_, matched) = self._live_stakes.most_common(2)
            if self.rake == -sum(self._nets.values()) - (most - matched):
                self.give_back(seat, most - matched)

    def collect(self, seat: int, amount: int) -> None:
        self.pay(seat, amount)
        self._winners.add(seat)

    def deal_board(self, board: int, cards: Cards) -> None:
        """`cards` is the whole of that board so far."""
        dealt = self.boards[board]
        if list(cards[: len(dealt)]) != dealt or len(cards) <= len(dealt):
            raise HistoryError("these cards do not carry on from the board")
        if not board:
            self._steps.append(Step(self.place, Verb.DEAL_BOARD, cards=cards[len(dealt) :]))
            self.bets.clear()
        dealt[:] = cards

    def peek(self, seat: int, cards: Cards) -> None:
        """Notes a hand that the file knows, although it was not shown to the table."""
        if len(cards) >= self._rules.hole_cards:
            self._hidden.setdefault(seat, Step(self.place, Verb.DEAL_HAND, seat, cards=cards))

    def show(self, seat: int, cards: Cards) -> None:
        """A hand may be shown a card at a time. It counts as shown when all of it has been."""
        earlier = self._shown[seat].cards if seat in self._shown else ()
        shown = (*earlier, *(card for card in cards if card not in earlier))
        self._shown[seat] = Step(self.place, Verb.SHOW, seat, cards=shown)

    def drop_idle_players(self) -> None:
        self.players = {seat: each for seat, each in self.players.items() if seat in self._nets}

    def written(self, labels: Labels, played_at: datetime | None) -> WrittenHand:
        is_pot_empty = self._steps and not any(self._nets.values())  # a walk with no small blind
        if not (self._winners or is_pot_empty):
            raise HistoryError("nobody collects the pot, so a line is missing")
        is_whole = not (self.has_cents or self.small_blind % 100 or self.big_blind % 100)
        chip = Chip(100 if is_whole else 1, self._currency)
        missing = -sum(self._nets.values())
        if self.rake not in (None, missing) and missing >= 0 and not self.has_cash_out:
            lost = Chip(1).digits(missing)
            self.warnings.append(f"{lost} of the pot is paid to nobody, and counts as rake")
        setup = self._setup(chip.cents)
        ante = 0 if setup.is_bomb_pot else max(self._antes.values(), default=0)
        big_blind = self.big_blind or max(self._antes.values(), default=0) or chip.cents
        amounts = (each // chip.cents for each in (self.small_blind, big_blind, ante))
        small_blind, big_blind, ante = amounts
        stakes = Stakes(small_blind, big_blind, ante, len(setup.antes) == 1)
        steps = self._steps
        if is_whole:
            steps = [Step(*step[:3], step.amount // 100, step.cards) for step in steps]
        return WrittenHand(
            rules=replace(self._rules, stakes=stakes, chip=chip, open_cards=True),
            setup=setup,
            players=self._players_in(chip.cents),
            steps=[*self._deals(), *steps, *self._showdown()],
            labels=labels,
            played_at=played_at,
            warnings=self.warnings,
            is_from_room=True,
            second_board=self.boards[1],
            has_cash_out=self.has_cash_out,
        )

    def _bet(self, seat: int, total: int) -> None:
        self.pay(seat, self.bets[seat] - total)
        self._live_stakes[seat] += total - self.bets[seat]
        self.bets[seat] = total

    def _is_all_in(self, seat: int) -> bool:
        """From forced bets alone."""
        blinds = sum(due.amount for due in self._blinds if due.seat == seat)
        return blinds + self._antes.get(seat, 0) >= self.players[seat].stack

    def _players_in(self, unit: int) -> list[WrittenPlayer]:
        seated = dict(sorted(self.players.items()))
        names = distinct_names({seat: each.name for seat, each in seated.items()})
        players = []
        for (seat, each), name in zip(seated.items(), names, strict=True):
            if (after := each.stack + self._nets.get(seat, 0)) < 0:
                raise HistoryError(f"{name} puts in more than their stack")
            stacks = each.stack // unit, after // unit
            players.append(WrittenPlayer(seat, name, name, each.source_id, *stacks))
        return players

    def _setup(self, unit: int) -> Setup:
        small, big = (self._positions.get(each, 0) for each in _BLINDS)
        # A dead button lies just before the blinds.
        button = self.button or (small or big or 1) - 1 or max(self.players)
        is_unopened = bool(self._steps) and self._steps[0].verb == Verb.DEAL_BOARD
        is_bomb_pot = is_unopened and self._antes and all(due.kind.is_dead for due in self._blinds)
        full_ante, trims_antes = max(self._antes.values(), default=0), len(self._antes) > 1
        antes = (
            (seat, full_ante if trims_antes and self._is_all_in(seat) else self._antes.get(seat, 0))
            for seat in sorted(self.players if full_ante else ())
        )
        return Setup(
            first_seat=button + 1,
            positions=Positions(button, small, big),
            blinds=tuple(
                ForcedBet(due.seat, due.kind, self._due(due) // unit) for due in self._blinds
            ),
            antes=tuple(
                ForcedBet(seat, ActionKind.ANTE, due // unit) for seat, due in antes if due
            ),
            trims_antes=trims_antes,
            paused_blinds=Positions() if is_bomb_pot else None,
            boards=2 if self.is_double_board else 1,
            runs_twice=bool(self.boards[1]) and not self.is_double_board,
        )

    def _due(self, blind: ForcedBet) -> int:
        """What a short stack owed. The engine takes blinds first, so not after a room's ante."""
        if (
            blind.kind not in _BLINDS
            or blind.seat in self._antes
            or not self._is_all_in(blind.seat)
        ):
            return blind.amount
        is_small = blind.kind == ActionKind.SMALL_BLIND
        return max(blind.amount, self.small_blind if is_small else self.big_blind)

    def _deals(self) -> list[Step]:
        return [step for seat, step in self._hidden.items() if seat in self.players]

    def _showdown(self) -> list[Step]:
        """A hand that is neither shown nor paid was mucked."""
        size = self._rules.hole_cards
        shown = {seat: step for seat, step in self._shown.items() if len(step.cards) >= size}
        folded = {step.seat for step in self._steps if step.verb == Verb.FOLD}
        mucked = sorted(self.players.keys() - shown.keys() - folded - self._winners)
        return [
            *(step for seat, step in shown.items() if seat in self.players),
            *(Step("the showdown", Verb.MUCK, seat) for seat in mucked),
        ]

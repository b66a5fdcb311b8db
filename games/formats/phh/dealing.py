"""What a written hand says was posted, dealt and shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from games.engine import (
    ActionKind,
    Card,
    Chip,
    Deck,
    ForcedBet,
    HoldemRules,
    PokerError,
    Positions,
    Setup,
    Stakes,
    require_distinct,
)
from games.engine.showdown import check_deal
from games.formats.phh.hand import Step, Verb, WrittenHand, error_at
from games.formats.phh.sections import PhhError

_NUMBERS = ("no", "one", "two", "three", "four", "five")


@dataclass
class KnownCards:
    """Read ahead, since a hand that is dealt as `????` may be shown at the end."""

    rules: HoldemRules
    hands: dict[int, list[Card]]
    board: list[Card | None] = field(default_factory=list)
    showdown: dict[int, Verb] = field(default_factory=dict)
    """Whether each seat showed or mucked, in the order in which it happened."""
    shown_blank: list[int] = field(default_factory=list)
    """The seats that show `??` for a card that is known from the deal, as some rooms write it."""

    @property
    def shown(self) -> list[int]:
        return [seat for seat, verb in self.showdown.items() if verb == Verb.SHOW]

    @property
    def mucked(self) -> list[int]:
        return [seat for seat, verb in self.showdown.items() if verb == Verb.MUCK]

    @property
    def hand_size(self) -> str:
        return f"{_NUMBERS[self.rules.hole_cards]} cards"

    @property
    def knows_board(self) -> bool:
        return len(self.board) == self.rules.board_cards() and None not in self.board

    def knows_hand(self, seat: int) -> bool:
        return len(self.hands[seat]) == self.rules.hole_cards

    def deck(self) -> Deck:
        """Spare cards stand in for the unknown ones. They decide nothing, and are not recorded."""
        size = self.rules.hole_cards
        places = [card for hand in self.hands.values() for card in [*hand, *[None] * size][:size]]
        places += self.board[: self.rules.board_cards()]
        used = {card.index for card in places if card}
        spares = (card for card in self.rules.deck if card.index not in used)
        return Deck([card or next(spares) for card in places])

    def add(self, step: Step) -> None:
        known = [card for card in step.cards if card]
        if step.verb == Verb.DEAL_BOARD:
            self.board += step.cards
        elif step.verb == Verb.DEAL_HAND:
            self.hands[step.seat] += known
        elif step.verb == Verb.SHOW:
            self._add_show(step, known)
        elif step.verb == Verb.MUCK:
            self.showdown.setdefault(step.seat, Verb.MUCK)
        if known:
            dealt = [card for hand in self.hands.values() for card in hand]
            check_deal(self.rules, (), (), dead=[*dealt, *filter(None, self.board)])

    def _add_show(self, step: Step, known: list[Card]) -> None:
        size = self.rules.hole_cards
        if len(step.cards) > size:
            raise PhhError(f"a hand has {self.hand_size}, not {len(step.cards)}")
        require_distinct(known)
        hand = self.hands[step.seat]
        dealt = "".join(map(str, hand))
        hand += [card for card in known if card not in hand]
        if len(hand) > size:
            raise PhhError(f"p{step.seat} was dealt {dealt}")
        if len(hand) == size:
            self.showdown.setdefault(step.seat, Verb.SHOW)
            if step.cards and len(known) < size:
                self.shown_blank.append(step.seat)


def known_cards(hand: WrittenHand) -> KnownCards:
    known = KnownCards(hand.rules, {seat: [] for seat in range(1, len(hand.stacks) + 1)})
    for step in hand.steps:
        try:
            known.add(step)
        except PokerError as error:
            raise error_at(step.position, step.text, error) from None
    return known


def rules_and_setup(hand: WrittenHand) -> tuple[HoldemRules, Setup]:
    """The last player has the button. Heads-up, the arrays start with that player."""
    button = len(hand.stacks)
    seats = [2, 1] if button == 2 else list(range(1, button + 1))
    antes = [
        ForcedBet(seat, ActionKind.ANTE, ante)
        for seat, ante in zip(seats, hand.antes, strict=True)
        if ante
    ]
    blinds = _blinds(seats, hand.blinds, is_small_dead=hand.small_blind is not None)
    of_kind = {blind.kind: blind for blind in blinds}
    small, big = of_kind.get(ActionKind.SMALL_BLIND), of_kind.get(ActionKind.BIG_BLIND)
    if _does_big_blind_open(hand):
        blinds.reverse()  # of equal blinds, action opens after the last
    blinds += [
        ForcedBet(seat, ActionKind.DEAD_BLIND, amount)
        for seat, amount in zip(seats, hand.dead_blinds, strict=True)
        if amount
    ]
    small_blind = small.amount if small else _dead_small_blind(hand)
    ante = 0 if hand.is_bomb_pot else max(hand.antes)
    stakes = Stakes(small_blind, hand.min_bet, ante, len(antes) == 1)
    chip = Chip(100 // hand.scale, hand.currency)
    rules = replace(hand.rules, stakes=stakes, chip=chip, open_cards=True)
    return rules, Setup(
        first_seat=1,
        positions=Positions(button, small.seat if small else 0, big.seat if big else 0),
        blinds=tuple(blinds),
        antes=tuple(antes),
        trims_antes=hand.trims_antes,
        paused_blinds=Positions() if hand.is_bomb_pot else None,
    )


def _does_big_blind_open(hand: WrittenHand) -> bool:
    """Heads-up with equal blinds, PokerKit starts with the big blind and not the button."""
    turns = (Verb.FOLD, Verb.CHECK_OR_CALL, Verb.BET_OR_RAISE)
    first = next((step.seat for step in hand.steps if step.verb in turns), None)
    return len(hand.blinds) == 2 and hand.blinds[0] == hand.blinds[1] > 0 and first == 1


def _dead_small_blind(hand: WrittenHand) -> int:
    """The table's small blind, when nobody posts it. Unless the file says, we guess."""
    if hand.small_blind is not None:
        return hand.small_blind
    big_blind = max(0, *hand.blinds[:2])
    return 10 if big_blind == 25 else big_blind // 2


def _blinds(
    seats: Sequence[int], amounts: Sequence[int], *, is_small_dead: bool
) -> list[ForcedBet]:
    """A lone blind is the big one, a third is a straddle, and a negative one is a post."""
    written = list(zip(seats, amounts, strict=True))
    regular = [(seat, amount) for seat, amount in written if amount > 0]
    has_straddle = len(regular) > 2 - is_small_dead
    if has_straddle and amounts[0] > amounts[-1] > 0:  # left of a big blind on the button
        regular.append(regular.pop(0))
    kinds = [ActionKind.SMALL_BLIND] * (len(regular) > 1 and not is_small_dead) + [
        ActionKind.BIG_BLIND
    ]
    kinds += [ActionKind.STRADDLE] * len(regular)
    return [
        *(
            ForcedBet(seat, kind, amount)
            for (seat, amount), kind in zip(regular, kinds, strict=False)
        ),
        *(ForcedBet(seat, ActionKind.POST, -amount) for seat, amount in written if amount < 0),
    ]

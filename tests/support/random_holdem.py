"""Random games with blinds, and actions, crowded towards the edges where engines go wrong."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from games.engine import (
    STRUCTURES,
    VARIANTS,
    Action,
    ActionKind,
    Deck,
    HoldemGame,
    HoldemRules,
    OmahaHiLoRules,
    Positions,
    Setup,
    Stakes,
    Value,
)
from games.engine.betting.button import Seating
from tests.support.holdem import HOLDEM, seated

EVERY_GAME = {
    f"{name} {betting.name}": variant(betting=betting)
    for name, variant in VARIANTS.items()
    if variant.has_blinds
    for betting in STRUCTURES.values()
}
"""Each variant with blinds, under each betting structure."""


@dataclass(frozen=True)
class Deal:
    """How a game starts. Each mapping is by seat, from the left of the button."""

    money: dict
    blinds: dict
    """What is due, latecomers' posts included."""
    antes: dict
    rules: HoldemRules
    seating: Seating
    cards: list

    @property
    def stakes(self):
        return self.rules.stakes

    def game(self):
        setup = Setup.with_blinds(self.seating, self.stakes)
        return HoldemGame(seated(self.money), Deck(self.cards), self.rules, setup)


def random_deal(random, rules=HOLDEM):
    stakes, (seats, seating) = _stakes(random), _seating(random, rules.max_players())
    at = seating.positions
    due = {at.small_blind: stakes.small_blind}
    due |= dict.fromkeys([at.big_blind, *seating.posting], stakes.big_blind)
    payers = [at.big_blind] if stakes.is_big_blind_ante else seats
    return Deal(
        money=dict(zip(seats, _stacks(random, len(seats), stakes), strict=True)),
        blinds={seat: due.get(seat, 0) for seat in seats},
        antes={seat: stakes.ante * (seat in payers) for seat in seats},
        rules=replace(rules, stakes=stakes),
        seating=seating,
        cards=_cards(random, rules, len(seats)),
    )


def random_style(random):
    """A way to choose among legal actions, for all the players of one game."""
    return partial(_stubborn_action if random.random() < 0.25 else _any_action, random)


def _any_action(random, legal):
    luck, kind = random.random(), "bet" if "bet" in legal else "raise"
    if kind in legal and luck < 0.35:
        least, most = legal[kind]["min"], legal[kind]["max"]
        near_all_in = most - random.randint(1, 3)
        sizes = [least, least, least + 1, near_all_in, most, most, random.randint(least, most)]
        return Action(ActionKind(kind), max(least, min(random.choice(sizes), most)))
    if luck > (0.75 if "call" in legal else 0.95):
        return Action(ActionKind.FOLD)
    return Action(ActionKind.CALL if "call" in legal else ActionKind.CHECK)


def _stubborn_action(random, legal):
    """Never folds, raises the least, and takes every short all-in: this tests reopening."""
    kind = "bet" if "bet" in legal else "raise"
    if kind in legal and (legal[kind]["min"] == legal[kind]["max"] or random.random() < 0.35):
        return Action(ActionKind(kind), legal[kind]["min"])
    return Action(ActionKind.CALL if "call" in legal else ActionKind.CHECK)


def _stakes(random):
    blinds = random.choice([(1, 2), (1, 2), (1, 3), (2, 5), (5, 10), (5, 10), (10, 25), (4, 4)])
    ante = random.randint(1, blinds[1])
    return random.choice(
        [Stakes(*blinds), Stakes(*blinds), Stakes(*blinds, ante), Stakes(*blinds, ante, True)]
    )


def _seating(random, most):
    """Only even seats are taken, which leaves the odd ones for a dead small blind."""
    seats = sorted(random.sample(range(2, 26, 2), random.choice([2, 3, *range(2, most + 1)])))
    first = random.randrange(len(seats))
    seats = seats[first:] + seats[:first]
    if len(seats) == 2:
        return seats, Seating(Positions(seats[1], seats[1], seats[0]), sorted(seats), [])
    small, big = (seats[0] - 1, seats[0]) if random.random() < 0.1 else seats[:2]
    posting = [seat for seat in seats[2:] if random.random() < 0.04]
    return seats, Seating(Positions(seats[-1], small, big), sorted(seats), posting)


def _stacks(random, count, stakes):
    big = stakes.big_blind
    if count >= 6 and random.random() < 0.3:
        # Behind the opener, each has a little more than the last: short all-ins in a row.
        steps = (random.randint(big // 2, big - 1) for _ in range(count - 3))
        _, *ladder = accumulate(steps, initial=2 * big + stakes.ante)
        return [30 * big] * 3 + ladder
    tiny, short, deep = (1, big + stakes.ante + 1), (big, 4 * big), (4 * big, 60 * big)
    mix = random.choice([[tiny, short], [tiny, short, deep], [short, short, deep], [deep]])
    return [random.randint(*random.choice(mix)) for _ in range(count)]


def _cards(random, rules, n_players):
    cards = random.sample(rules.deck, len(rules.deck))
    if random.random() < 0.5:
        # Few values make many ties, and so odd dollars. Low ones make many low hands.
        is_hi_lo = isinstance(rules, OmahaHiLoRules)
        cards.sort(key=lambda card: card.value % Value.ACE if is_hi_lo else -card.value)
        cards = cards[: max(28, rules.hole_cards * n_players + 5)]
        random.shuffle(cards)
    return cards

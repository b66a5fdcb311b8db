"""Variants that the project does not ship, each written as a newcomer would write it."""

from games.engine import (
    Hand,
    HoldemRules,
    OmahaHiLoRules,
    OmahaRules,
    ShortDeckRules,
    Street,
    best_low,
)


class SixCardOmaha(OmahaRules):
    hole_cards = 6


class BigO(OmahaHiLoRules):
    hole_cards = 5


class ShortOmaha(OmahaRules, ShortDeckRules):
    pass


class Lowball(HoldemRules):
    def winners(self, players):
        worst = min(player.hand for player in players)
        return [player for player in players if player.hand == worst]


class HoldemHiLo(HoldemRules):
    def low(self, cards, board):
        return best_low(cards + board)


class FirstTwoPlay(OmahaRules):
    def hand(self, cards, board):
        return super().hand(cards[:2], board)


class NoRiver(HoldemRules):
    streets = (Street("pre-flop", 0), Street("flop", 3), Street("turn", 1))


class NoWheel(HoldemRules):
    class hand_type(Hand):  # noqa: N801
        low_ace = 0


class UpsideDown(HoldemRules):
    class hand_type(Hand):  # noqa: N801
        worst_to_best = Hand.worst_to_best[::-1]


MODELLED = [SixCardOmaha, BigO, ShortOmaha]
UNMODELLED = [Lowball, HoldemHiLo, FirstTwoPlay, NoRiver, NoWheel, UpsideDown]

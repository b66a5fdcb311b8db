"""Variants that the product lacks. An arena's workers import them, and have no Django set up."""

from games.engine import ClassicRules, OmahaRules


class TenCardOmaha(OmahaRules):
    name, label = "omaha10", "Ten-Card Omaha"
    hole_cards = 10


class RichClassic(ClassicRules):
    name, label = "rich", "Rich Classic"
    usual_stack = 50

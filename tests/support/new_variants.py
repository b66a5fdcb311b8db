"""Variants that the product lacks. An arena's workers import them, and have no Django set up."""

from games.engine import ClassicRules, OmahaRules


class SevenCardOmaha(OmahaRules):
    name, label = "omaha7", "Seven-Card Omaha"
    hole_cards = 7  # the most that a stored hand can have


class RichClassic(ClassicRules):
    name, label = "rich", "Rich Classic"
    usual_stack = 50

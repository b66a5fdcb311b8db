"""Five-card Omaha. The deck serves nine players."""

from games.engine.variants.omaha import OmahaRules


class FiveCardOmahaRules(OmahaRules):
    name, label = "omaha5", "Five-Card Omaha"
    hole_cards = 5

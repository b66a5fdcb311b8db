from games.engine import HoldemRules


class FourCards(HoldemRules):
    """Hold'em with four cards each. Unlike in Omaha, any five of your nine cards make your hand."""

    hole_cards = 4

from games.engine import HoldemRules, parse_cards


class DeucesWild(HoldemRules):
    """Hold'em in which a two stands for any card that your hand lacks."""

    wild_cards = parse_cards("2c 2d 2h 2s")

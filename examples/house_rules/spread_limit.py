from games.engine import HoldemRules, Street


class SpreadLimit(HoldemRules):
    """The turn and the river come together. Bet or raise by one to five big blinds."""

    streets = (Street("pre-flop", 0), Street("flop", 3), Street("river", 2))

    def bet_limits(self, player, round_):
        return self.stakes.big_blind, 5 * self.stakes.big_blind

from games.engine import ClassicRules


class Lowball(ClassicRules):
    """The worst hand wins. Aces are high, and straights and flushes count against you."""

    def winners(self, players):
        worst = min(player.hand for player in players)
        return [player for player in players if player.hand == worst]

"""House rules in a file, as a student writes them."""

from textwrap import dedent, indent

from games.engine import VARIANTS
from games.house_rules import load_rules, offer_rules
from tests.support.site import ROOT

EXAMPLES = ROOT / "examples" / "house_rules"
LOWBALL = """
    '''The worst hand wins.'''
    def winners(self, players):
        worst = min(player.hand for player in players)
        return [player for player in players if player.hand == worst]
"""
FIRST_TWO_PLAY = """
    hole_cards = 3
    def hand(self, cards, board):
        return super().hand(cards[:2], board)
"""


class RulesFile:
    """The class is `Mine`, on line 2, so its body starts on line 3."""

    def __init__(self, path):
        self.path, self.typed = path, f"{path}:Mine"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unload()

    def write(self, body, base="HoldemRules", after=""):
        body = indent(dedent(body).strip("\n"), "    ")
        source = f"from games.engine import *\nclass Mine({base}):\n{body}\n{dedent(after)}"
        self.path.write_text(source, "utf-8")
        return self.typed

    def load(self, *args, **options):
        return load_rules(self.write(*args, **options))

    def offer(self, *args, **options):
        """As a server does that has just been started with them."""
        self.unload()
        return offer_rules(self.write(*args, **options))

    def unload(self):
        for name in [name for name, each in VARIANTS.items() if each.is_house]:
            del VARIANTS[name]

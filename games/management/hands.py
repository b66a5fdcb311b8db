"""What `rank` and `odds` share: their arguments, and how they name hands."""

from collections.abc import Sequence
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import VARIANTS, Cards, Rules, parse_cards, rules_named
from games.house_rules import is_file


def add_hand_arguments(parser: CommandParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help='such as AhKd or "S4 S9"')
    parser.add_argument("--board", default="", metavar="CARDS", help="the community cards")
    parser.add_argument("--rules", help=f"the kind of poker: {', '.join(VARIANTS)}")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def read_deal(options: dict[str, Any]) -> tuple[Rules, list[Cards], Cards]:
    """The rules, which are Hold'em's by default, the hands and the board."""
    if is_file(options["rules"] or ""):
        raise CommandError("only their own code knows house rules, so this cannot work them out")
    rules = rules_named("holdem" if options["rules"] is None else options["rules"])
    hands = [tuple(parse_cards(text)) for text in options["hands"]]
    return rules, hands, tuple(parse_cards(options["board"]))


def hint_for(hands: Sequence[Cards]) -> str:
    """Suggests the `--rules` that these hands would fit, or is empty."""
    sizes = {len(cards) for cards in hands}
    if 1 in sizes:
        return 'Put quotes around each hand: "Ah Kd"'
    for variant in VARIANTS.values():
        if {variant.hole_cards} == sizes != {Rules.hole_cards}:
            return f"For {variant.label}, add --rules {variant.name}"
    return ""


def low_text(rules: Rules, cards: Cards, board: Cards) -> str:
    """The text to print after the high hand. It is empty in a game without lows."""
    return f"; {low_of(rules, cards, board) or 'no low'}" if rules.has_low else ""


def low_of(rules: Rules, cards: Cards, board: Cards) -> str | None:
    low = rules.low(cards, board)
    return low.description if low else None

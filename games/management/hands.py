"""The arguments that `rank` and `odds` share: some hands and a board."""

from typing import Any

from django.core.management import CommandParser

from games.engine import Card, parse_cards

QUOTES_HINT = 'Put quotes around each hand: "Ah Kd"'


def add_hand_arguments(parser: CommandParser) -> None:
    parser.add_argument("hands", nargs="+", metavar="HAND", help='such as AhKd or "S4 S9"')
    parser.add_argument("--board", default="", metavar="CARDS", help="the community cards")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def hands_and_board(options: dict[str, Any]) -> tuple[list[list[Card]], list[Card]]:
    return [parse_cards(text) for text in options["hands"]], parse_cards(options["board"])

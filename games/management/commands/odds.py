import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import Card, evaluate, format_cards
from games.management import base
from games.management.hands import QUOTES_HINT, add_hand_arguments, hands_and_board
from games.odds import equity, lead_changers, leaders


class Command(base.Command):
    help = "Gives each hand's exact share of the pot, over every board that can come."

    def add_arguments(self, parser: CommandParser) -> None:
        add_hand_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        hands, board = hands_and_board(options)
        for number, cards in enumerate(hands, start=1):
            if len(cards) == 1:
                raise CommandError(f"hand {number} ({cards[0]}) has only one card. {QUOTES_HINT}")
        shares = equity(hands, board)

        if options["json"]:
            self.stdout.write(json.dumps({"equity": shares}))
            return
        for line in [*_share_lines(hands, board, shares), *_lead_lines(hands, board)]:
            self.stdout.write(line)


def _share_lines(hands: list[list[Card]], board: list[Card], shares: list[float]) -> Iterator[str]:
    width = len(str(len(hands)))
    for number, (cards, share) in enumerate(zip(hands, shares, strict=True), start=1):
        made = f"  {evaluate(cards + board).description}" if len(board) >= 3 else ""
        yield f"Hand {number:{width}} ({format_cards(cards)}): {_percent(share):>7}{made}"


def _percent(share: float) -> str:
    """Rounding never makes a hand look certain to win or lose."""
    if 0 < share < 0.0001:
        return "<0.01%"
    if 0.9999 < share < 1:
        return ">99.99%"
    return f"{share:.2%}"


def _lead_lines(hands: list[list[Card]], board: list[Card]) -> Iterator[str]:
    if len(board) not in (3, 4):
        return
    cards_by_leaders = defaultdict(list)
    for card, new_leaders in lead_changers(hands, board).items():
        cards_by_leaders[_names(new_leaders)].append(card)

    street = "turn" if len(board) == 3 else "river"
    yield f"Ahead now: {_names(leaders(hands, board))}"
    for names, cards in cards_by_leaders.items():
        count = f"1 {street} card puts" if len(cards) == 1 else f"{len(cards)} {street} cards put"
        yield f"{count} {names} ahead: {format_cards(cards)}"
    if not cards_by_leaders:
        yield f"No {street} card changes the lead"


def _names(indices: list[int]) -> str:
    *others, last = (str(index + 1) for index in indices)
    return f"hands {', '.join(others)} and {last} (tied)" if others else f"hand {last}"

import json
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import Card, Hand, evaluate, format_cards, require_distinct
from games.formats.record import cards_json
from games.management import base
from games.management.hands import QUOTES_HINT, add_hand_arguments, hands_and_board


class Command(base.Command):
    help = "Names each hand, and says which wins."

    def add_arguments(self, parser: CommandParser) -> None:
        add_hand_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        own_cards, board = hands_and_board(options)
        hands = _evaluate_all(own_cards, board)
        winners = [index for index, hand in enumerate(hands) if hand == max(hands)]

        if options["json"]:
            self.stdout.write(json.dumps({"hands": list(map(_json, hands)), "winners": winners}))
            return
        for number, (cards, hand) in enumerate(zip(own_cards, hands, strict=True), start=1):
            self.stdout.write(
                f"Hand {number} ({format_cards(cards)}): rank {hand.rank}, {hand.description} "
                f"({format_cards(hand.best_five)})"
            )
        names = ", ".join(f"hand {index + 1}" for index in winners)
        if len(hands) > 1:
            self.stdout.write(
                f"Winner: {names}" if len(winners) == 1 else f"Winners, tied: {names}"
            )


def _evaluate_all(own_cards: list[list[Card]], board: list[Card]) -> list[Hand]:
    require_distinct([*board, *(card for cards in own_cards for card in cards)])
    if len(board) > 5:
        raise CommandError(f"a board has at most five cards, not {len(board)}")
    for number, cards in enumerate(own_cards, start=1):
        if not cards:
            raise CommandError(f"hand {number} has no cards")
        if not 5 <= len(cards) + len(board) <= 7:
            hint = f". {QUOTES_HINT}" if len(cards) == 1 else ""
            raise CommandError(
                f"hand {number} ({format_cards(cards)}) and the board must make five to seven "
                f"cards, not {len(cards) + len(board)}{hint}"
            )
    return [evaluate(cards + board) for cards in own_cards]


def _json(hand: Hand) -> dict[str, object]:
    return {
        "rank": hand.rank,
        "name": hand.name,
        "description": hand.description,
        "best_five": cards_json(hand.best_five),
    }

import json
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import Cards, Hand, evaluate, format_cards, require_distinct
from games.engine.showdown import check_deal, showdown
from games.formats.record import Json, cards_json
from games.management import base
from games.management.hands import add_hand_arguments, hint_for, low_of, low_text, read_deal


class Command(base.Command):
    help = "Names each hand, and says which wins."

    def add_arguments(self, parser: CommandParser) -> None:
        add_hand_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules, own_cards, board = read_deal(options)
        if options["rules"] is None:
            hands = _best_five_of_all(own_cards, board)
            high, low = [at for at, hand in enumerate(hands) if hand == max(hands)], list[int]()
            if len(board) == 3 and len(own_cards[0]) == 4 and (hint := hint_for(own_cards)):
                self.notify(f"Each hand is the best five of its seven cards. {hint}")
        else:
            check_deal(rules, own_cards, board)
            if len(board) < 3:
                raise CommandError(
                    f"with --rules, a board has three to five cards, not {len(board)}"
                )
            hands = [rules.hand(cards, board) for cards in own_cards]
            high, low = showdown(rules, own_cards, board)

        if options["json"]:
            answer: Json = {"hands": list(map(_json, hands)), "winners": high}
            if rules.has_low:
                answer["low_winners"] = low
                for each, cards in zip(answer["hands"], own_cards, strict=True):
                    each["low"] = low_of(rules, cards, board)
            self.stdout.write(json.dumps(answer))
            return
        for number, (cards, hand) in enumerate(zip(own_cards, hands, strict=True), start=1):
            self.stdout.write(
                f"Hand {number} ({format_cards(cards)}): rank {hand.rank}, {hand.description} "
                f"({format_cards(hand.best_five)}){low_text(rules, cards, board)}"
            )
        if len(hands) > 1:
            self.stdout.write(_winners_line(high, " for high" if rules.has_low else ""))
            if rules.has_low:
                self.stdout.write(_winners_line(low, " for low"))


def _best_five_of_all(own_cards: list[Cards], board: Cards) -> list[Hand]:
    """Without `--rules`, a hand may have any number of hole cards."""
    require_distinct([*board, *(card for cards in own_cards for card in cards)])
    if len(board) > 5:
        raise CommandError(f"a board has at most five cards, not {len(board)}")
    for number, cards in enumerate(own_cards, start=1):
        if not cards:
            raise CommandError(f"hand {number} has no cards")
        if not 5 <= len(cards) + len(board) <= 7:
            hint = hint_for([cards])
            raise CommandError(
                f"hand {number} ({format_cards(cards)}) and the board must make five to seven "
                f"cards, not {len(cards) + len(board)}{hint and '. '}{hint}"
            )
    return [evaluate(cards + board) for cards in own_cards]


def _winners_line(winners: list[int], half: str) -> str:
    names = ", ".join(f"hand {index + 1}" for index in winners) or "nobody"
    return f"Winners{half}, tied: {names}" if len(winners) > 1 else f"Winner{half}: {names}"


def _json(hand: Hand) -> Json:
    return {
        "rank": hand.rank,
        "name": hand.name,
        "description": hand.description,
        "best_five": cards_json(hand.best_five),
    }

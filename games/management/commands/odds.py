import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import Cards, Half, Rules, format_cards
from games.engine.showdown import showdown
from games.formats.record import Json
from games.management import base
from games.management.hands import add_hand_arguments, hint_for, low_of, low_text, read_deal
from games.odds import equity


class Command(base.Command):
    help = "Gives each hand's exact equity, over every board that can come."

    def add_arguments(self, parser: CommandParser) -> None:
        add_hand_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules, hands, board = read_deal(options)
        if options["rules"] is None and (hint := hint_for(hands)):
            number, cards = next(each for each in enumerate(hands, start=1) if len(each[1]) != 2)
            problem = "has only one card" if len(cards) == 1 else f"has {len(cards)} cards"
            raise CommandError(f"hand {number} ({format_cards(cards)}) {problem}. {hint}")
        shares = equity(hands, board, rules=rules)

        if options["json"]:
            self.stdout.write(json.dumps({"equity": shares, **_hi_lo_json(rules, hands, board)}))
            return
        width = len(str(len(hands)))
        for number, (cards, share) in enumerate(zip(hands, shares, strict=True), start=1):
            line = f"Hand {number:{width}} ({format_cards(cards)}): {_percent(share):>7}"
            if len(board) >= 3:
                line += f"  {rules.hand(cards, board).description}{low_text(rules, cards, board)}"
            self.stdout.write(line)
        if 3 <= len(board) < rules.board_cards():
            self.stdout.write("\n".join(_lead_lines(rules, hands, board)))


def _hi_lo_json(rules: Rules, hands: list[Cards], board: Cards) -> Json:
    if not rules.has_low or len(board) < 3:
        return {}
    return {
        "lows": [low_of(rules, cards, board) for cards in hands],
        "leaders": dict(zip(Half, showdown(rules, hands, board), strict=True)),
    }


def _percent(share: float) -> str:
    """Rounding never makes a hand look certain to win or lose."""
    if 0 < share < 0.0001:
        return "<0.01%"
    if 0.9999 < share < 1:
        return ">99.99%"
    return f"{share:.2%}"


def _lead_lines(rules: Rules, hands: list[Cards], board: Cards) -> Iterator[str]:
    street, seen = "turn" if len(board) == 3 else "river", set(board).union(*hands)
    now = showdown(rules, hands, board)
    after = {
        card: showdown(rules, hands, (*board, card)) for card in rules.deck if card not in seen
    }
    for half, label in enumerate([" for high", " for low"] if rules.has_low else [""]):
        yield f"Ahead now{label}: {_names(now[half])}"
        outs = defaultdict(list)
        for card, leaders in after.items():
            if leaders[half] != now[half]:
                outs[_names(leaders[half])].append(card)
        for names, cards in outs.items():
            count = f"{len(cards)} {street} {'card puts' if len(cards) == 1 else 'cards put'}"
            yield f"{count} {names} ahead{label}: {format_cards(cards)}"
        if not outs:
            yield f"No {street} card changes the lead{label}"


def _names(indices: list[int]) -> str:
    if not indices:
        return "nobody"
    *others, last = (str(index + 1) for index in indices)
    return f"hands {', '.join(others)} and {last} (tied)" if others else f"hand {last}"

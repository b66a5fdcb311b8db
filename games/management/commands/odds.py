import json
from collections import defaultdict
from collections.abc import Iterator
from textwrap import shorten
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import Cards, Half, Rules, format_cards
from games.engine.showdown import showdown
from games.formats.record import Json
from games.management import base
from games.management.hands import add_hand_arguments, hint_for, low_of, low_text, read_deal
from games.odds import Range, RangeError, equity, format_range
from games.odds.question import (
    Holding,
    equity_of,
    error_text,
    method_text,
    read_holding,
    share_text,
)
from games.plurals import counted

LONGEST_LABEL = 40


class Command(base.Command):
    help = "Gives the equity of each hand, or range such as 'QQ+, AKs', against the others."

    def add_arguments(self, parser: CommandParser) -> None:
        add_hand_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules, _, board = read_deal(options | {"hands": []})
        holdings = list(_read_holdings(options["hands"], rules))
        hands = [each for each in holdings if not isinstance(each, Range)]
        if len(hands) < len(holdings):
            self._print_ranges(rules, holdings, board, as_json=options["json"])
            return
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
            line = f"Hand {number:{width}} ({format_cards(cards)}): {share_text(share):>7}"
            if len(board) >= 3:
                line += f"  {rules.hand(cards, board).description}{low_text(rules, cards, board)}"
            self.stdout.write(line)
        if 3 <= len(board) < rules.board_cards():
            self.stdout.write("\n".join(_lead_lines(rules, hands, board)))

    def _print_ranges(
        self, rules: Rules, holdings: list[Holding], board: Cards, *, as_json: bool
    ) -> None:
        found = equity_of(holdings, board, rules=rules)
        if as_json:
            answer = {"equity": found.shares, "exact": not found.samples, "error": found.errors}
            self.stdout.write(
                json.dumps(answer | {"samples": found.samples, "combos": found.combos})
            )
            return
        labels = [f"Hand {number} ({_label(each)}):" for number, each in enumerate(holdings, 1)]
        width = max(map(len, labels))
        lines = zip(labels, found.shares, found.errors, found.combos, strict=True)
        for label, share, error, combos in lines:
            figure = f"{share_text(share):>7} {error_text(error)}".rstrip()
            self.stdout.write(f"{label:{width}} {figure}  {counted(combos, 'combo')}")
        self.stdout.write(method_text(found))


def _read_holdings(texts: list[str], rules: Rules) -> Iterator[Holding]:
    for number, text in enumerate(texts, start=1):
        try:
            holding = read_holding(text, rules)
        except RangeError as error:
            raise CommandError(f"hand {number}, at character {error.start + 1}: {error}") from None
        # Without quotes, the shell would make two hands of `AJs+, KQ`.
        is_cut_off = text.endswith(",") and " " not in text and number < len(texts)
        if is_cut_off and isinstance(holding, Range):
            raise CommandError(
                f'hand {number} ends with a comma. Put quotes around each range: "AJs+, KQ"'
            )
        yield holding


def _label(holding: Holding) -> str:
    if isinstance(holding, Range):
        return shorten(format_range(holding), LONGEST_LABEL, placeholder=" ...")
    return format_cards(holding)


def _hi_lo_json(rules: Rules, hands: list[Cards], board: Cards) -> Json:
    if not rules.has_low or len(board) < 3:
        return {}
    return {
        "lows": [low_of(rules, cards, board) for cards in hands],
        "leaders": dict(zip(Half, showdown(rules, hands, board), strict=True)),
    }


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

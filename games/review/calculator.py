"""What the equity page shows for a question. It runs in a worker process."""

from collections.abc import Sequence
from typing import Any

from games.engine import CardError, Cards, Rules, format_cards, parse_cards, rules_named
from games.odds import Range, RangeError, format_range
from games.odds.question import (
    Holding,
    equity_of,
    error_text,
    method_text,
    read_holding,
    share_text,
)
from games.odds.range_text import cells_of
from games.plurals import counted

Json = dict[str, Any]

SAMPLES = 200_000
_CONTEXT = 12  # characters on each side of a range's bad part


def answer(variant: str, hands: Sequence[str], board: str, dead: str) -> Json:
    """Each field gets what it holds or its `problem`, and each hand its equity if all is well.

    static/js/equity/types.js has the shape.
    """
    rules = rules_named(variant)
    read = [_read_hand(text, rules) for text in hands]
    (board_cards, board_json), (dead_cards, dead_json) = _read_cards(board), _read_cards(dead)
    fields = [field for _, field in read]
    found: Json = {"hands": fields, "board": board_json, "dead": dead_json}
    if any("problem" in field for field in (*fields, board_json, dead_json)):
        return found
    holdings = [holding for holding, _ in read]
    if () in holdings:
        return found | {
            "note": f"Hand {holdings.index(()) + 1} is empty. Give it cards or a range."
        }
    try:
        result = equity_of(holdings, board_cards, dead_cards, samples=SAMPLES, rules=rules)
    except CardError as error:
        return found | {"problem": _sentence(error)}
    each_hand = zip(read, result.shares, result.errors, result.combos, strict=True)
    for (holding, field), share, error_, combos in each_hand:
        field |= {"share": share, "equity": share_text(share), "error": error_text(error_)}
        if isinstance(holding, Range):
            field["about"] = counted(combos, "combo")
        elif len(board_cards) >= 3:
            field["about"] = rules.hand(holding, board_cards).description
    return found | {"note": method_text(result)}


def _read_hand(text: str, rules: Rules) -> tuple[Holding, Json]:
    try:
        holding = read_holding(text, rules)
    except RangeError as error:
        start, end = error.start, min(error.end, error.start + 2 * _CONTEXT)
        excerpt = [text[max(0, start - _CONTEXT) : start], text[start:end], text[end:][:_CONTEXT]]
        return (), {"problem": _sentence(error), "excerpt": excerpt}
    except CardError as error:
        return (), {"problem": _sentence(error)}
    if isinstance(holding, Range):
        return holding, {"text": format_range(holding), "cells": cells_of(holding)}
    cells = cells_of(Range.of(holding)) if len(holding) == 2 else {}
    return holding, {"text": format_cards(holding), "cells": cells}


def _read_cards(text: str) -> tuple[Cards, Json]:
    try:
        cards = tuple(parse_cards(text))
    except CardError as error:
        return (), {"problem": _sentence(error)}
    return cards, {"cards": list(map(str, cards))}


def _sentence(error: CardError) -> str:
    text = str(error)
    return f"{text[0].upper()}{text[1:]}."

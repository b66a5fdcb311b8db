"""Ranges as text, such as `QQ+, A2s-A5s, KQ:0.5`.

Parts are read from left to right, and a later part replaces the weight that an earlier one gave.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from reprlib import repr as shortened
from typing import NamedTuple

import numpy as np

from games.engine import ALL_CARDS, CardError, Value, parse_cards
from games.odds.ranges import ANY_TWO, CLASSES, COMBOS, Floats, Range, class_name, combo_index

MAX_RANGE_LENGTH = 30_000
"""Room for every combination with a weight of its own, as solvers write them."""

_VALUES = {value.letter.lower(): value for value in Value}
_EVERY_HAND = ("random", "any", "all", "100%")
# One character becomes one, so that places in the text stay true. Word processors and phones swap
# in other dashes and quotes, and add invisible marks.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\"'\u2018\u2019\u201c\u201d{};\uff0c", " ")
    | dict(zip("♣♦♥♠♧♢♡♤", "cdhscdhs", strict=True))
    | {chr(code): chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
)
_NUMBER = r"(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})(?:e-\d{1,2})?"
_PART = re.compile(
    rf"\[(?P<opens>{_NUMBER})\]|(?P<closes>\[/(?:{_NUMBER})?\])"
    r"|(?P<hands>[^\s,:\[](?:[^\s,:\[]|(?<!\s) ?[-+]|(?<=-) )*+|[^\s,])"
    r"(?: ?: ?(?P<weight>[^\s,\[]*))?"
)
_WEIGHT = re.compile(rf"({_NUMBER})(%?)")
_CLASS = re.compile(r"([2-9tjqka])([2-9tjqka])([so]?)")
_ANY_KICKER = re.compile(r"([2-9tjqka])x([so]?)")
_COMBO = re.compile(r"(?:[2-9tjqka][cdhs]){2}")
_SIGN_OF_A_RANGE = re.compile(r"[-+:%\[]|\b(?:[2-9tjqka]{2}|[2-9tjqka]x[so]?\b|rand|any\b|all\b)")


class RangeError(CardError):
    """`text[start:end]` is the part that cannot be read."""

    def __init__(self, problem: str, text: str, start: int, end: int) -> None:
        super().__init__(problem)
        self.text, self.start, self.end = text, start, end


class _Class(NamedTuple):
    """A starting hand. `suits` is "s" for suited, "o" for offsuit, or empty for both."""

    high: int
    low: int
    suits: str

    def names(self) -> set[str]:
        suited = {"s": [True], "o": [False], "": [True, False]}[self.suits]
        return {class_name(Value(self.high), Value(self.low), each) for each in suited}


def is_range(text: str) -> bool:
    """Whether the text is meant as a range and not as cards, even if it has a mistake."""
    return bool(_SIGN_OF_A_RANGE.search(_tidy(text.translate(_PLAIN))))


def is_list_of_hands(text: str) -> bool:
    """Whether it begins with two cards and a comma, and has more after that."""
    first, _, rest = _tidy(text.translate(_PLAIN)).partition(",")
    return bool(_COMBO.fullmatch(first.strip()) and rest.strip())


def _tidy(text: str) -> str:
    """Phones add an invisible variation selector after a suit's symbol."""
    return re.sub("[\ufe0e\ufe0f]", "", text).replace("10", "t")


def parse_range(text: str) -> Range:
    """Raises `RangeError` for the first part that it cannot read."""
    if len(text) > MAX_RANGE_LENGTH:
        problem = f"a range has at most {MAX_RANGE_LENGTH:,} characters, not {len(text):,}"
        raise RangeError(problem, text, MAX_RANGE_LENGTH, len(text))
    parts = list(_PART.finditer(text.translate(_PLAIN)))
    if not any(part["hands"] for part in parts):
        raise RangeError("the range is empty: write one like QQ+, AKs", text, 0, len(text))
    weights, usual = np.zeros(len(COMBOS)), 1.0
    for part in parts:
        try:
            if part["hands"]:
                weight = usual if part["weight"] is None else _weight(part["weight"])
                weights[_combos(part["hands"])] = weight
            else:  # `[50]AK, AQ[/50]` gives both hands a weight of 50%
                usual = _weight(f"{part['opens']}%") if part["opens"] else 1.0
        except CardError as error:
            start, end = part.span()
            raise RangeError(f"{shortened(text[start:end])} {error}", text, start, end) from None
    return Range(weights)


def _weight(text: str) -> float:
    match = _WEIGHT.fullmatch(text)
    if not match or (weight := float(match[1]) / (100 if match[2] else 1)) > 1:
        raise CardError("needs a weight from 0 to 1, or from 0% to 100%")
    return round(weight, 9)  # or a product of several could be too small for a float


def _combos(part: str) -> list[int] | slice:
    if part in _EVERY_HAND:
        return slice(None)
    if part.endswith("%"):
        raise CardError("is a share of hands, which programs rank differently: name the hands")
    part = _tidy(part).replace(" ", "").removesuffix(".")
    if _COMBO.fullmatch(part):
        if part[:2] == part[2:]:
            raise CardError("has the same card twice")
        return [combo_index(parse_cards(part))]
    names = [name for each in _classes(part) for name in each.names()]
    return [combo for name in names for combo in CLASSES[name].tolist()]


def _classes(part: str) -> list[_Class]:
    if match := _ANY_KICKER.fullmatch(part):
        value, suits = _VALUES[match[1]], match[2]
        return [_Class(value, other, suits) for other in Value if other != value or not suits]
    if part.endswith("+"):
        high, low, suits = first = _class(part[:-1])
        top = _Class(Value.ACE, Value.ACE, "") if high == low else _Class(high, high - 1, suits)
        return _run(first, top)
    start, dash, finish = part.partition("-")
    if dash and not finish:
        raise CardError("needs a hand at both ends, as in 77-99 or A2s-A4s")
    return _run(_class(start), _class(finish or start))


def _class(text: str) -> _Class:
    if not (match := _CLASS.fullmatch(text)):
        raise CardError("is not a hand: write hands like AKs, KQ, QQ+, 77-99, A2s-A4s or AhKh")
    low, high = sorted([_VALUES[match[1]], _VALUES[match[2]]])
    if high == low and match[3] == "s":
        raise CardError("cannot be dealt: a pair is never suited")
    return _Class(high, low, "" if high == low else match[3])


def _run(first: _Class, last: _Class) -> list[_Class]:
    """From one hand to another: the kicker moves, or both cards move together."""
    gap = first.high - first.low
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    if (gap == 0) != (last.high == last.low):
        raise CardError("runs between a pair and a hand that is not one")
    if first.suits != last.suits:
        raise CardError("needs the same suits at both ends, as in A2s-A4s")
    if gap == last.high - last.low:
        return [_Class(low + gap, low, first.suits) for low in lows]
    if first.high == last.high:
        return [_Class(first.high, low, first.suits) for low in lows]
    raise CardError("needs the same top card at both ends, as in A2s-A4s, or gap, as in T9s-65s")


def format_range(hands: Range) -> str:
    """Short text that `parse_range` reads back, with weights to six figures."""
    if hands == ANY_TWO:
        return "random"
    weights = hands.weights / max(1, hands.weights.max())
    ladders = [[class_name(value, value, False) for value in reversed(Value)]] + [
        [class_name(high, low, suited) for low in reversed(Value) if low < high]
        for suited in (True, False)
        for high in reversed(Value)
    ]
    parts = dict(part for name in CLASSES for part in _parts_of(name, weights))
    runs = [run for ladder in ladders for run in _runs(ladder, parts)]
    return _joined([*runs, *(part for part in parts.items() if part[0] not in CLASSES)])


def cells_of(hands: Range) -> dict[str, tuple[float, str]]:
    """For each starting hand in the range: its mean weight, and the text for its part."""
    return {
        name: (float(hands.weights[combos].mean()), _joined(_parts_of(name, hands.weights)))
        for name, combos in CLASSES.items()
        if hands.weights[combos].any()
    }


def _parts_of(name: str, weights: Floats) -> list[tuple[str, float]]:
    """A starting hand whose combinations differ in weight is written one of them at a time."""
    own = weights[CLASSES[name]].tolist()
    if len(set(own)) == 1:
        return [(name, own[0])]
    names = (f"{ALL_CARDS[high]}{ALL_CARDS[low]}" for low, high in COMBOS[CLASSES[name]])
    return list(zip(names, own, strict=True))


def _joined(parts: list[tuple[str, float]]) -> str:
    return ", ".join(
        name if weight == 1 else f"{name}:{weight:.6g}" for name, weight in parts if weight
    )


def _runs(ladder: list[str], weights: dict[str, float]) -> Iterator[tuple[str, float]]:
    for weight, names in groupby(ladder, lambda name: weights.get(name, 0)):
        top, *rest = names
        if not rest:
            yield top, weight
        else:
            yield f"{rest[-1]}+" if top == ladder[0] else f"{top}-{rest[-1]}", weight

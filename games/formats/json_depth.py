"""Measures how deep JSON nests, before a parser recurses into it."""

import re
from itertools import accumulate

from games import limits

# A string that never ends matches too, or each of its quotes would start a new search.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}

TOO_DEEP = f"it nests more than {limits.JSON_DEPTH} deep"


def is_too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= limits.JSON_DEPTH:
        return False
    steps = (_STEPS.get(found[0], 0) for found in _STRING_OR_BRACKET.finditer(text))
    return any(depth > limits.JSON_DEPTH for depth in accumulate(steps))

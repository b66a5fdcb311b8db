"""Turns what pydantic found wrong with some JSON into one short sentence."""

import json
from collections.abc import Mapping, Sequence
from reprlib import repr as shortened
from typing import Any

_EXPECTED = {
    "bool_type": "true or false",
    "finite_number": "a finite number",
    "float_type": "a number",
    "int_from_float": "a whole number",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_attributes_type": "a JSON object",
    "model_type": "a JSON object",
    "dict_type": "a JSON object",
    "string_type": "text",
}


def describe_problem(problem: Mapping[str, Any], *, subject: str, skip: int = 0) -> str:
    """`subject` names the whole document. `skip` drops that many leading parts of the path."""
    place = _path(problem["loc"][skip:]) or subject
    kind, context = problem["type"], problem.get("ctx", {})
    if kind == "json_invalid":
        # The caller knows which line of its file this is; the parser saw that line alone.
        return f"{subject} is not valid JSON: {context['error']}".replace("line 1 col", "col")
    if kind == "missing":
        return f"{place} is missing"
    if kind == "extra_forbidden":
        return f"{shortened(place)} is not a known field"
    if kind == "value_error":
        return f"{place}: {context['error']}"
    if expected := context.get("expected") or _EXPECTED.get(kind):
        found = f", not {as_json(problem['input'])}" if "input" in problem else ""
        return f"{place} must be {expected}{found}"
    return f"{place}: {problem['msg'].lower()}"


def as_json(value: object) -> str:
    """A value as its sender wrote it (null, not None), cut short if it is long."""
    return json.dumps(value) if value is None or isinstance(value, bool) else shortened(value)


def _path(parts: Sequence[int | str]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts)[1:]

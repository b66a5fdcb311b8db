"""Says where today's answer fails to say what the release's did. It may say more."""

import csv
import io
import json
import re
import tomllib
from difflib import SequenceMatcher
from itertools import zip_longest

CARD = re.compile(r"\[\w+ of \w+\]")
_NUMBER = r"[-+\N{MINUS SIGN}]?\$?\d(?:[\d,.:]*\d)?%?"
_NAME = r"\b(?:Ann|Ben|Cy|Di|Ed|Flo|Zoë|Ida|Jo|Kit|Lou|Careful|shark|maniac|caller|random)\b"
FIGURE = re.compile(f"{CARD.pattern}|{_NUMBER}|{_NAME}")


def parsed(question, answer):
    """An answer in a format that has fields is compared field by field, and other text by line."""
    if "text" not in answer:
        return answer
    text, rest = answer["text"], {key: answer[key] for key in answer if key != "text"}
    if re.search("format.json|--json", question):
        return rest | {"records": [json.loads(line) for line in text.splitlines()]}
    if re.search("format.phh", question):
        return rest | {"hands": list(tomllib.loads(text).values())}
    if re.search("format.csv", question):
        rows = csv.DictReader(io.StringIO(text, newline=""))
        return rest | {"rows": list(rows), "columns": dict(enumerate(rows.fieldnames))}
    return rest | {"lines": text.splitlines(keepends=True)}


def differences(released, found, at=""):
    """In `released`, a function stands for any value of which it is true."""
    if callable(released):
        if not released(found):
            yield f"{at}: {found!r} is not as {getattr(released, '__self__', released)} asks"
    elif isinstance(released, dict) and isinstance(found, dict):
        for key, value in released.items():
            compare = _lost_figures if key == "page" and key in found else differences
            yield from compare(value, found.get(key, "(no such field)"), f"{at} {key}")
    elif isinstance(released, list) and isinstance(found, list):
        for index, pair in enumerate(zip_longest(released, found, fillvalue="(no such item)")):
            if here := list(differences(*pair, f"{at}[{index}]")):
                yield from here
                if len(released) != len(found):  # so all that follow are out of step too
                    break
    elif (type(released), released) != (type(found), found):
        yield f"{at}: {released!r:.200} has become {found!r:.200}"


def _lost_figures(released, found, at):
    """A page may be worded afresh, but keeps its figures in their order, and shows no new card."""
    if new_cards := set(CARD.findall(found)) - set(CARD.findall(released)):
        yield f"{at}: it shows {sorted(new_cards)}"
    old, new = list(FIGURE.finditer(released)), FIGURE.findall(found)
    remaining = iter(new)
    if not all(each[0] in remaining for each in old):
        changes = SequenceMatcher(None, [each[0] for each in old], new, False).get_opcodes()
        _, start, end, *_ = next(each for each in changes if each[0] in ("delete", "replace"))
        lost = released[max(old[start].start() - 40, 0) : old[end - 1].end() + 40]
        yield f"{at}: {old[start][0]!r} is gone from {lost!r:.300}"

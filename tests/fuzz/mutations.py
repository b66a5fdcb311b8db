"""Valid input, spoiled a little, and values that programs and databases tend to choke on."""

import json
import re

EDGES = [2**15, 2**31, 2**53, 2**63, 2**64, 10**9, 10**12, 10**30]
WHOLE_NUMBERS = [
    *range(-1, 12),
    23,
    24,
    100,
    *(n + d for n in EDGES for d in (-1, 0)),
    -(2**63) - 1,
]
NUMERALS = [
    *map(str, WHOLE_NUMBERS),
    *("0.5", "0.01", "0.001", "-0", "-0.0", "1e3", "1e-400", "1e400", "1e9999999", "1_0", "0x10"),
    *("nan", "NaN", "inf", "-inf", "Infinity", "\u00b2", "\u0663", "9" * 400, "9" * 5000),
    "0x" + "f" * 5000,
]
FRACTIONS = [-0.0, 0.001, 0.01, 0.1 + 0.2, 0.29, 0.5, -0.25, 6.005, 1e-7, 5e-324, 1e9 + 0.01, 1e22]
FRACTIONS += [1e308, -1e308, float("nan"), float("inf")]
TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "x\udcff", "\n", "a\r\nb", "\x1b[2J", "\x85", "\u2028"),
    *("\u202e", "\ufe0f", "\ufeff", "\uffff", "\U0001f0a1", "\u0130", "\u00df", "\ufdfa" * 64),
    *("'", '"', '"""', "\\", "\\u0000", "\\ud800", "%", "%s", "{0}", "<b>", "[", "]", "#", ".."),
    *("null", "true", "0001-01-01", "9999-12-31", "2030-02-30"),
    *("x" * length for length in (32, 33, 64, 65, 120, 121, 280, 281, 3000)),
]
_TOKEN = re.compile(r"\w+|\W", re.DOTALL)


def odd_text(random):
    return random.choice(random.choice([TEXTS, NUMERALS]))


def odd_value(random):
    """Anything that Python's `json` can write."""
    others = [None, True, False, 0.5, 1e308, float("nan"), float("inf"), [], {}, [[None]], {"": 1}]
    return random.choice(random.choice([WHOLE_NUMBERS, TEXTS, others]))


def spoiled_text(random, text):
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(random.choice([1, 1, 1, 2, 5])):
        at, other = random.randrange(len(tokens)), random.choice(tokens)
        numbers = [place for place, token in enumerate(tokens) if token.isdigit()]
        if numbers and random.random() < 0.4:
            tokens[random.choice(numbers)] = random.choice(NUMERALS)
        else:
            token, odd = tokens[at], odd_text(random)
            tokens[at] = random.choice(["", other, odd, token + odd, token * 2, token[:9] * 300])
    return "".join(tokens)


def spoiled_lines(random, text):
    lines = text.splitlines(keepends=True)
    at, other = random.randrange(len(lines)), random.choice(lines)
    lines[at] = random.choice(["", other, other + lines[at], lines[at][: random.randrange(40)]])
    return "".join(lines)


def spoiled_value(random, value):
    """A copy with one part changed, dropped or doubled, however deep that part lies."""
    if not (value and isinstance(value, dict | list)) or random.random() < 0.05:
        if isinstance(value, str) and random.random() < 0.6:
            return random.choice([spoiled_text(random, value), random.choice(TEXTS)])
        if isinstance(value, int | float) and random.random() < 0.7:
            return random.choice(random.choice([WHOLE_NUMBERS, WHOLE_NUMBERS, FRACTIONS]))
        return odd_value(random)
    copy, dice = value.copy(), random.random()
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice < 0.08:
        del copy[key]
    elif dice > 0.16:
        copy[key] = spoiled_value(random, value[key])
    elif isinstance(value, dict):
        copy[odd_text(random)] = value[key]
    else:
        copy.insert(key, random.choice(value))
    return copy


def spoiled_json(random, value):
    if random.random() < 0.25:
        return spoiled_text(random, json.dumps(value))
    return json.dumps(spoiled_value(random, value), ensure_ascii=random.random() < 0.7)


def as_bytes(text):
    return text.encode(errors="surrogatepass")


def as_file(random, text):
    """Mostly UTF-8. Now and then in another encoding, cut short, or with a wrong byte."""
    encoding = random.choice([*["utf-8"] * 12, "utf-8-sig", "utf-16", "utf-32"])
    content = text.encode(encoding, "surrogatepass")
    at = random.randint(0, len(content))
    damaged = [content[:at], content[:at] + random.randbytes(1) + content[at + 1 :]]
    return random.choice(damaged) if random.random() < 0.1 else content

"""Keeps out what our oldest browsers lack: Safari 15.4, Chrome 108 and Firefox 121.

The browser tests run in new browsers, so they would not notice. This knows the usual offenders,
and is no proof that nothing else is too new.
"""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "static"


def unprefixed(name):
    """A property that does not directly follow its -webkit- twin."""
    return rf"(?:\{{|(?:[{{;]\s*(?!-webkit-{name}:)[\w-]+:[^;{{}}]*;))\s*{name}:"


# Each has a pattern, and an example that the pattern must find.
TOO_NEW = {
    ".css": {
        "a range in a media query": (r"@media[^{]*[<>]", "@media (width < 40rem) {}"),
        "a container query": (r"@container|\dcq(?:[whib]|min|max)\b", "a { top: 2cqw }"),
        "nesting": (r"&|;\s*[^\s;{}][^;{}]*\{", "a { top: 0; b { top: 0 } }"),
        "a newer at-rule": (r"@(?:property|scope|starting-style)\b", "@scope (a) {}"),
        "a newer colour": (r"(?:color-mix|light-dark|oklch|oklab)\(|\(from ", "light-dark(a, b)"),
        "a newer function": (r"(?<![\w-])(?:sin|cos|tan|round|mod|pow|sqrt|abs|sign)\(", "cos(1)"),
        "a newer value": (r"subgrid|\dr?lh\b|overflow[\w-]*: clip", "a { top: 1lh }"),
        "a newer selector": (r":(?:user-invalid|popover-open|dir\()", "a:user-invalid {}"),
        **{
            f"{name} without -webkit-{name}": (unprefixed(name), f"a {{ top: 0; {name}: none }}")
            for name in ("mask", "mask-image", "backdrop-filter", "user-select")
        },
    },
    ".js": {
        "a newer method": (
            r"\.(?:toSorted|toReversed|toSpliced|with|groupBy|withResolvers|fromAsync|union"
            r"|intersection|difference|checkVisibility|showPopover|requestSubmit|canParse)\(",
            "seats.toSorted()",
        ),
        "a newer signal": (r"AbortSignal\.(?:any|timeout)", "AbortSignal.timeout(5)"),
        "a lookbehind": (r"\(\?<[=!]", "/(?<=a)b/"),
        "a static block": (r"\bstatic \{", "class A { static {} }"),
    },
}
# Comments do nothing, and a rule inside @supports has a fallback outside.
HARMLESS = re.compile(r"/\*.*?\*/|^\s*//[^\n]*|^@supports.*?^\}", re.DOTALL | re.MULTILINE)


def too_new_in(text, suffix):
    code = HARMLESS.sub("", text)
    return [what for what, (pattern, _) in TOO_NEW[suffix].items() if re.search(pattern, code)]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_no_file_needs_a_newer_browser(suffix):
    files = sorted(STATIC.rglob(f"*{suffix}"))
    found = {str(each.relative_to(STATIC)): too_new_in(each.read_text(), suffix) for each in files}
    assert len(files) > 10
    assert {name: features for name, features in found.items() if features} == {}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_each_pattern_finds_its_example(suffix):
    for what, (_, example) in TOO_NEW[suffix].items():
        assert too_new_in(example, suffix) == [what]

"""Names of players and tables: any text, in any script, kept as it was typed."""

import unicodedata

MAX_NAME_LENGTH = 64

# Control characters, line and paragraph separators, and halves of surrogate pairs.
_NOT_TEXT = {"Cc", "Zl", "Zp", "Cs"}
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(typed: str) -> str:
    """The name without space around it. Raises ValueError with the reason if it is no name."""
    name = typed.strip()
    if all(unicodedata.category(char)[0] in "CZ" for char in name):  # nothing that shows
        raise ValueError("a name cannot be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    if any(char == "\0" or unicodedata.category(char) == "Cs" for char in name):
        raise ValueError("a name cannot hold a null or a broken character")
    return name


def printable(text: str) -> str:
    """Spells out what a terminal would obey instead of showing: line breaks, escape codes."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_command(char) else char for char in text)


def _is_command(char: str) -> bool:
    return unicodedata.category(char) in _NOT_TEXT or char in _DIRECTION_OVERRIDES

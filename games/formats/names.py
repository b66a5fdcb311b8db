"""Names and chat: any text, in any script, kept as it was typed."""

import unicodedata

MAX_NAME_LENGTH = 64

# Control characters, line and paragraph separators, and halves of surrogate pairs.
_NOT_TEXT = {"Cc", "Zl", "Zp", "Cs"}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0\ufe0f")
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_RESERVED = {"theadmin", "admin", "thehost"}
# Greek and Cyrillic letters that look like the Latin letters of the reserved names.
_LOOK_ALIKES = str.maketrans("αаԁεеηһнιіμмνοоѕτт", "aadeehhhiimmnoostt")


def clean_name(typed: str) -> str:
    """Without direction overrides, which can make one name read as another.

    They are dropped, not refused, because names pasted from a phone's contacts often contain them.
    """
    kept = "".join(char for char in typed if char not in _DIRECTION_OVERRIDES)
    return clean_text(kept, noun="a name", longest=MAX_NAME_LENGTH)


def is_reserved(name: str) -> bool:
    """Whether the name could pass for the admin or the host."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", name_key(name)))
    return "".join(letters).translate(_LOOK_ALIKES) in _RESERVED


def clean_text(typed: str, *, noun: str, longest: int) -> str:
    """The text without space around it. Raises ValueError if it is empty, too long or broken."""
    text = typed.strip()
    if not any(map(_shows, text)):
        raise ValueError(f"{noun} cannot be empty")
    if len(text) > longest:
        raise ValueError(f"{noun} has at most {longest} characters, not {len(text)}")
    if any(char == "\0" or unicodedata.category(char) == "Cs" for char in text):
        raise ValueError(f"{noun} cannot hold a null or a broken character")
    return text


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or characters that do not show."""
    return "".join(filter(_shows, unicodedata.normalize("NFKC", name).casefold()))


def printable(text: str) -> str:
    """Spells out what a terminal would obey instead of showing: line breaks, escape codes."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_command(char) else char for char in text)


def _is_command(char: str) -> bool:
    return unicodedata.category(char) in _NOT_TEXT or char in _DIRECTION_OVERRIDES


def _shows(char: str) -> bool:
    # An unassigned character counts: it may be an emoji that is newer than this Python.
    category = unicodedata.category(char)
    return char not in _BLANK_LETTERS and (category == "Cn" or category[0] not in "CZ")

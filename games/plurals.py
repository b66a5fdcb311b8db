"""Counts in words, for every layer that writes them."""


def counted(number: int, noun: str) -> str:
    """Such as "1 hand" or "1,200 hands"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

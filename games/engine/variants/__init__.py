"""The kinds of poker, one to a file. `VARIANTS` lists them for commands and for storage."""

from dataclasses import fields
from reprlib import repr as shortened
from typing import Any

from games.engine.errors import PokerError
from games.engine.rules import Rules
from games.engine.variants.classic import ClassicRules
from games.engine.variants.holdem import HoldemRules
from games.engine.variants.omaha import OmahaRules
from games.engine.variants.omaha5 import FiveCardOmahaRules
from games.engine.variants.omaha_hi_lo import OmahaHiLoRules
from games.engine.variants.short_deck import ShortDeckRules

_ALL = (ClassicRules, HoldemRules, OmahaRules, FiveCardOmahaRules, OmahaHiLoRules, ShortDeckRules)
VARIANTS: dict[str, type[Rules]] = {variant.name: variant for variant in _ALL}
"""A command adds the house rules that it loads."""


def rules_named(name: str, **choices: Any) -> Rules:
    if name not in VARIANTS:
        raise PokerError(f"rules must be one of {', '.join(VARIANTS)}, not {shortened(name)}")
    return rules_from(VARIANTS[name], **choices)


def rules_from(variant: type[Rules], **choices: Any) -> Rules:
    """A variant takes the choices that apply to it. Where one is None, its default stands."""
    taken = [each.name for each in fields(variant) if each.init]
    return variant(**{key: choices[key] for key in taken if choices.get(key) is not None})

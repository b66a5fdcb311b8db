"""PHH's table of names: the `variant` code of each game, and the fields that size its bets.

The specification has NT, FT, NS, PO and FO/8. The other codes follow their pattern, so a reader
that does not know them refuses the hand, and cannot take it for another game.
"""

from reprlib import repr as shortened
from typing import cast

from games.engine import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    FixedLimit,
    HoldemRules,
    PokerError,
    Rules,
    rules_named,
)

GAMES = {"holdem": "T", "omaha": "O", "omaha5": "O5", "omaha_hi_lo": "O/8", "short_deck": "S"}
_BETTING = {"N": NO_LIMIT, "P": POT_LIMIT, "F": FixedLimit(cap=5)}
_CODES = {
    letter + suffix: (name, betting)
    for name, suffix in GAMES.items()
    for letter, betting in _BETTING.items()
}
_NOT_PLAYED = {
    "F7S": "fixed-limit seven-card stud",
    "F7S/8": "fixed-limit seven-card stud high-low",
    "FR": "fixed-limit razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "fixed-limit deuce-to-seven triple draw",
    "FB": "fixed-limit badugi",
}


def code_of(rules: Rules) -> str:
    return next(code for code, game in _CODES.items() if game == (rules.name, rules.betting))


def rules_for(variant: object) -> HoldemRules:
    """The rules that a `variant` field names, at the default stakes."""
    code = str(variant).strip().upper()
    if code not in _CODES:
        name = f" ({_NOT_PLAYED[code]})" if code in _NOT_PLAYED else ""
        raise PokerError(
            f"the variant is {shortened(variant)}{name}, "
            f"and only these can be imported: {', '.join(_CODES)}"
        )
    name, betting = _CODES[code]
    return cast(HoldemRules, rules_named(name, betting=betting))


def bet_fields(rules: Rules) -> dict[str, int]:
    """Each field's value, in minimum bets."""
    return {"small_bet": 1, "big_bet": 2} if rules.betting == FIXED_LIMIT else {"min_bet": 1}

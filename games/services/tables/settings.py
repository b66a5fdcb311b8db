"""Turns what somebody chose into a table: fills in the defaults, and refuses what cannot work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from reprlib import repr as shortened
from typing import Any

from games.engine import VARIANTS, Rules, Stakes
from games.models import Seat, Table
from games.models.settings import (
    CASH,
    GAMES_PER_LEVEL,
    KINDS,
    MAX_LIVE_GAMES,
    MAX_MONEY,
    MAX_TERMINAL_GAMES,
    MIN_BUY_IN_BIG_BLINDS,
    SETTINGS,
    SIT_AND_GO,
)
from games.services.errors import InvalidError
from games.services.play.built_in_bots import STANDARD, playable_as, require_built_in
from games.services.validation import require_between, require_name, require_one_of

_DEFAULTS = {name: each.default for name, each in SETTINGS.items()}


@dataclass(frozen=True)
class Draft:
    """A table that has been checked but not stored."""

    table: Table
    bots: dict[int, str]
    """Their strategies, by seat. Bots take the highest seats."""

    @property
    def has_free_seats(self) -> bool:
        return len(self.bots) < self.table.n_player

    @property
    def warnings(self) -> list[str]:
        """Stakes that a newcomer cannot cover. Such a table plays, but is nearly always a slip."""
        values = vars(self.table)
        clashes = [
            f"The {_quote(self.table, stake)}, is more than the {_quote(self.table, stack)}."
            for stack in ("money", "min_buy_in")
            for stake in ("small_blind", "big_blind", "ante", "fixed_bet")
            if values[stake] and values[stack] and values[stake] > values[stack]
        ]
        return clashes[:1]  # the others mostly follow from the first


def draft_table(
    *,
    origin: str = Table.Origin.SITE,
    bots: int | None = None,
    strategies: Sequence[str] | None = None,
    **chosen: Any,
) -> Draft:
    """`chosen` has any of `SETTINGS`. By default, `standard` bots take every seat."""
    _require_allowed(chosen, origin)  # first, so that no error names a derived value
    variant = variant_named(chosen.get("rules", _DEFAULTS["rules"]))
    n_player = chosen.setdefault("n_player", min(_DEFAULTS["n_player"], variant.max_players()))
    n_bots = _count_bots(n_player, bots, strategies)
    derived = _derived_defaults(variant, chosen, has_people=n_bots < n_player)
    table = Table(origin=origin, **_DEFAULTS | derived | chosen)
    _require_consistent(table)
    if origin == Table.Origin.SITE:
        _refuse_games_not_yet_live(table.engine_rules().title)
    for strategy in strategies or ():
        require_built_in(strategy, table.rules)
    table.name = table.name.strip() and require_name(table.name)
    line_up = enumerate(strategies or [STANDARD] * n_bots, start=n_player - n_bots + 1)
    return Draft(table, dict(line_up))


def draft_like(table: Table, seats: Iterable[Seat], **changes: Any) -> Draft:
    """A live table with the same settings and the same bots."""
    bots = [playable_as(seat.strategy) for seat in seats if seat.is_built_in and seat.is_present]
    chosen = {name: getattr(table, name) for name in SETTINGS}
    chosen["n_games"] = table.n_games and min(table.n_games, MAX_LIVE_GAMES)
    if table.origin != Table.Origin.SITE:  # nobody chose these two, so they take their defaults
        del chosen["name"], chosen["is_public"]
    return draft_table(**chosen | changes, strategies=bots)


def variant_named(name: str) -> type[Rules]:
    require_one_of("rules", name, VARIANTS)
    return VARIANTS[name]


def _refuse_games_not_yet_live(title: str) -> None:
    """The only gate: the table page cannot play the other variants and structures yet."""
    if title not in ("Classic", "Hold'em"):
        raise InvalidError(f"{title} is not played at live tables yet, only by play and arena")


def _require_allowed(chosen: Mapping[str, Any], origin: str) -> None:
    """Checks each value by itself."""
    for name, value in chosen.items():
        setting = SETTINGS[name]
        if (name, origin) == ("n_games", Table.Origin.TERMINAL):  # the disk is the user's own
            setting = replace(setting, limits=(1, MAX_TERMINAL_GAMES))
        if setting.limits and value is not None:
            require_between(setting.key, value, *setting.limits)
        if setting.choices and value:
            require_one_of(setting.key, value, setting.choices)


def _count_bots(n_player: int, bots: int | None, strategies: Sequence[str] | None) -> int:
    if strategies is None:
        bots = n_player if bots is None else bots
        require_between("bots", bots, 0, n_player)
        return bots
    named = len(strategies)
    if bots not in (None, named):
        raise InvalidError(f"bots is {shortened(bots)}, but strategies names {named}")
    if named > n_player:
        raise InvalidError(f"n_player is {n_player}, but strategies names {named}")
    return named


def _derived_defaults(
    variant: type[Rules], chosen: Mapping[str, Any], *, has_people: bool
) -> dict[str, Any]:
    """What is left out follows what is chosen, so that one changed number is never refused."""
    derived: dict[str, Any] = {"is_public": not has_people, "open_cards": not has_people}
    if not variant.has_blinds:
        # Where bets are free, any bet above $1 is a mistake, so people get a fixed one.
        fixed_bet = 1 if has_people else None
        return derived | {"format": "", "money": variant.usual_stack, "fixed_bet": fixed_bet}
    small = chosen.get("small_blind", max(1, chosen.get("big_blind", Stakes.big_blind) // 2))
    big = chosen.get("big_blind", min(2 * small, MAX_MONEY))
    most = chosen.get("max_buy_in") or MAX_MONEY
    usual = min(variant.usual_stack * big // Stakes.big_blind, most)
    money = chosen.get("money", max(usual, chosen.get("min_buy_in") or 1))
    derived |= {"small_blind": small, "big_blind": big, "money": money}
    if chosen.get("format") == SIT_AND_GO:
        return derived | {"games_per_level": GAMES_PER_LEVEL, "n_games": None}
    least = min(money, most, MIN_BUY_IN_BIG_BLINDS * big)
    return derived | {"format": CASH, "min_buy_in": least, "max_buy_in": money}


def _require_consistent(table: Table) -> None:
    """Checks the values against the game and against one another."""
    if table.has_blinds:
        require_one_of("format", table.format, Table.Format.values)
    for name, setting in SETTINGS.items():
        if table.kind not in setting.kinds and getattr(table, name) not in (setting.default, ""):
            raise InvalidError(f"{KINDS[table.kind]} has no {setting.key}")
    variant = table.variant
    require_between(f"n_player in {variant.label}", table.n_player, 2, variant.max_players())
    if (table.small_blind or 0) > (table.big_blind or 0):
        raise InvalidError("the small blind cannot be more than the big blind")
    if table.is_big_blind_ante and not table.ante:
        raise InvalidError("a big-blind ante needs an ante of $1 or more")
    least, most = table.buy_in_range
    # A maximum that equals the stack may have been left out, and is then no cause to name.
    if least > most != table.money:
        raise InvalidError("the least buy-in cannot be more than the most")
    if not least <= table.money <= most:
        side, limit = ("below", "min_buy_in") if table.money < least else ("above", "max_buy_in")
        raise InvalidError(f"the {_quote(table, 'money')}, is {side} the {_quote(table, limit)}")


def _quote(table: Table, name: str) -> str:
    """Such as "big blind, $20"."""
    return f"{SETTINGS[name].label.lower()}, ${getattr(table, name):,}"

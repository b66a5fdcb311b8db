"""Turns what somebody chose into a table: fills in the defaults, and refuses what cannot work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from reprlib import repr as shortened
from typing import Any

from games.engine import VARIANTS, ClassicRules, Rules, Stakes
from games.house_rules import outline_of
from games.house_rules.declaration import LONGEST_NAME, MOST_BOARD_CARDS, MOST_HOLE_CARDS
from games.models import Seat, Table
from games.models.declaration import CASH, KINDS, SIT_AND_GO
from games.models.settings import (
    CHIPS,
    GAMES_PER_LEVEL,
    MAX_LIVE_GAMES,
    MAX_MONEY,
    MAX_TERMINAL_GAMES,
    MIN_BUY_IN_BIG_BLINDS,
    SETTINGS,
)
from games.services.errors import InvalidError, SettingError
from games.services.play.built_in_bots import STANDARD, playable_as, require_built_in
from games.services.validation import (
    require_between,
    require_chips,
    require_name,
    require_one_of,
    require_payouts,
)

MAX_ROTATION = 20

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
        return list(self.warnings_by_setting.values())

    @property
    def warnings_by_setting(self) -> dict[str, str]:
        """Stakes that a newcomer cannot cover. Such a table plays, but is nearly always a slip."""
        values, quote = vars(self.table), partial(_quote, self.table)
        clashes = [
            (stack, f"The {quote(stake)}, is more than the {quote(stack)}.")
            for stack in ("money", "min_buy_in")
            for stake in ("small_blind", "big_blind", "ante", "fixed_bet")
            if values[stake] and values[stack] and values[stake] > values[stack]
        ]
        return dict(clashes[:1])  # the others mostly follow from the first


def draft_table(
    *,
    origin: str = Table.Origin.SITE,
    bots: int | None = None,
    strategies: Sequence[str] | None = None,
    **chosen: Any,
) -> Draft:
    """`chosen` has any of `SETTINGS`, in dollars. By default, `standard` bots take every seat."""
    _require_allowed(chosen, origin)  # first, so that no error names a derived value
    chosen = _in_chips(chosen)
    if rotation := chosen.get("rotation"):
        _require_rotation([chosen.get("rules", rotation[0]), *rotation])
        chosen["rules"] = rotation[0]
    variant = variant_named(chosen.get("rules", _DEFAULTS["rules"]))
    n_player = chosen.setdefault("n_player", min(_DEFAULTS["n_player"], variant.max_players()))
    n_bots = _count_bots(n_player, bots, strategies)
    derived = _derived_defaults(variant, chosen, has_people=n_bots < n_player)
    table = Table(origin=origin, **_DEFAULTS | derived | chosen)
    table.house_rules = house_rules_for(table)
    _require_consistent(table)
    for strategy in strategies or ():
        require_built_in(strategy, table)
    table.name = table.name.strip() and require_name(table.name)
    line_up = enumerate(strategies or [STANDARD] * n_bots, start=n_player - n_bots + 1)
    return Draft(table, dict(line_up))


def draft_like(table: Table, seats: Iterable[Seat], **changes: Any) -> Draft:
    """A live table with the same settings, bots and club."""
    bots = [playable_as(seat.strategy) for seat in seats if seat.is_built_in and seat.is_present]
    chosen = {name: table.chosen(name) for name in SETTINGS}
    chosen["n_games"] = table.n_games and min(table.n_games, MAX_LIVE_GAMES)
    if table.origin != Table.Origin.SITE:  # nobody chose these two, so they take their defaults
        del chosen["name"], chosen["is_public"]
    draft = draft_table(**chosen | changes, strategies=bots)
    draft.table.club_id = table.club_id
    return draft


def house_rules_for(table: Table) -> dict[str, Any] | None:
    """The outlines of its house rules, as they are loaded now."""
    outlines = (outline_of(variant_named(name)) for name in (table.rules, *table.rotation))
    return {each.name: each.as_json() for each in outlines if each} or None


def variant_named(name: str) -> type[Rules]:
    require_one_of("rules", name, VARIANTS)
    return VARIANTS[name]


def _require_allowed(chosen: Mapping[str, Any], origin: str) -> None:
    """Checks each value by itself."""
    for name, value in chosen.items():
        setting = SETTINGS[name]
        if (name, origin) == ("n_games", Table.Origin.TERMINAL):  # the disk is the user's own
            setting = replace(setting, limits=(1, MAX_TERMINAL_GAMES))
        if setting.limits and value is not None:
            require_between(setting.key, value, *setting.limits)
        if setting.choices and value:
            for each in value if isinstance(value, list) else [value]:
                require_one_of(setting.key, each, setting.choices)


def _in_chips(chosen: dict[str, Any]) -> dict[str, Any]:
    """The table plays in cents if it is asked to, or if any amount has them."""
    amounts = {
        name: each for name, each in chosen.items() if each is not None and SETTINGS[name].is_amount
    }
    size = chosen.get("chip_size", 0.01 if any(each % 1 for each in amounts.values()) else 1)
    if size not in CHIPS:
        raise InvalidError(f"chip must be 1 or 0.01, not {size:g}")
    chips = {
        name: require_chips(SETTINGS[name].key, each, CHIPS[size]) for name, each in amounts.items()
    }
    return chosen | chips | {"chip_size": size}


def _require_rotation(names: Sequence[str]) -> None:
    if len(names) > MAX_ROTATION + 1:
        raise InvalidError(f"a rotation has at most {MAX_ROTATION} games")
    for variant in map(variant_named, names):
        if not variant.has_blinds:
            raise InvalidError(f"a rotation is of games with blinds, and {variant.label} has none")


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
    dollar = CHIPS[chosen["chip_size"]].chips(1)
    if not variant.has_blinds:
        # Where bets are free, any bet above $1 is a mistake, so people get a fixed one.
        money = chosen.get("money", variant.usual_stack * dollar)
        has_own_bets = variant.bet_limits is not ClassicRules.bet_limits
        fixed_bet = min(dollar, money) if has_people and not has_own_bets else None
        return derived | {"format": "", "money": money, "fixed_bet": fixed_bet}
    small = chosen.get(
        "small_blind", _half_of(chosen.get("big_blind", Stakes.big_blind * dollar), dollar)
    )
    big = chosen.get("big_blind", min(2 * small, MAX_MONEY * dollar))
    most = chosen.get("max_buy_in") or MAX_MONEY * dollar
    usual = min(variant.usual_stack * big // Stakes.big_blind, most)
    money = chosen.get("money", max(usual, chosen.get("min_buy_in") or 1))
    derived |= {"small_blind": small, "big_blind": big, "money": money}
    if chosen.get("format") == SIT_AND_GO:
        return derived | {"games_per_level": GAMES_PER_LEVEL, "n_games": None}
    least = min(money, most, MIN_BUY_IN_BIG_BLINDS * big)
    return derived | {"format": CASH, "min_buy_in": least, "max_buy_in": money}


def _half_of(big_blind: int, dollar: int) -> int:
    """In cents it is a round amount, so a big blind of 25c has a small blind of 10c."""
    half = max(1, big_blind // 2)
    return half - half % 5 if dollar > 1 and half > 5 else half


def _require_storable(variant: type[Rules]) -> None:
    """House rules are checked as they load, but a variant that is added to `VARIANTS` is not."""
    for what, size, most in (
        ("hole cards", variant.hole_cards, MOST_HOLE_CARDS),
        ("board cards", variant.board_cards(), MOST_BOARD_CARDS),
        ("characters in its name", len(variant.name), LONGEST_NAME),
    ):
        if size > most:
            raise InvalidError(f"{variant.label} has {size} {what}, and a table stores only {most}")


def _require_consistent(table: Table) -> None:
    """Checks the values against the game and against one another."""
    if table.has_blinds:
        require_one_of("format", table.format, Table.Format.values)
    for name, setting in SETTINGS.items():
        if table.kind not in setting.kinds and getattr(table, name) not in (setting.default, ""):
            advice = "" if table.has_blinds else " setting. Choose other rules, such as holdem"
            raise InvalidError(f"{KINDS[table.kind]} has no {setting.key}{advice}")
    for variant in map(variant_named, table.rotation or [table.rules]):
        _require_storable(variant)
        require_between(f"n_player in {variant.label}", table.n_player, 2, variant.max_players())
    if (table.small_blind or 0) > (table.big_blind or 0):
        raise SettingError("small_blind", "the small blind cannot be more than the big blind")
    if table.payouts:
        require_payouts(table.payouts, most_places=table.n_player)
    if table.is_big_blind_ante and not table.ante:
        raise SettingError("ante", "a big-blind ante needs an ante")
    least, most = table.buy_in_range
    # A maximum that equals the stack may have been left out, and is then no cause to name.
    if least > most != table.money:
        raise SettingError("min_buy_in", "the min buy-in cannot be more than the max")
    if not least <= table.money <= most:
        side, limit = ("below", "min_buy_in") if table.money < least else ("above", "max_buy_in")
        clash = f"the {_quote(table, 'money')}, is {side} the {_quote(table, limit)}"
        raise SettingError(limit, clash)


def _quote(table: Table, name: str) -> str:
    """Such as "big blind, $20"."""
    return f"{SETTINGS[name].label.lower()}, {table.chip.text(getattr(table, name))}"

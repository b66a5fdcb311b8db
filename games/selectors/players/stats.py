"""Players' stats, each with its definition and its sample size."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import sqrt

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce

from games.engine import CENT, TOURNAMENT_CHIPS, VARIANTS, Amount, HoldemRules, Rank, Rules
from games.house_rules import variant_from
from games.models import Game, Seat, Table, Tally
from games.plurals import counted
from games.review.equity import percent
from games.review.position_stats import ByPosition, add_up, merged
from games.review.positions import Position
from games.selectors.players.visibility import reviewable_by

NO_VALUE = "\N{EN DASH}"
_HANDS_FOR_A_MARGIN = 100  # with fewer, the pots that matter most have yet to happen
_MIXED = "Mixed games"
_TOURNAMENTS = "Tournaments, in chips"


@dataclass(frozen=True)
class Stat:
    name: str
    value: str | Amount
    """Text, or an amount of money won or lost."""
    sample: str
    definition: str
    currency: str = ""

    @property
    def is_money(self) -> bool:
        return not isinstance(self.value, str)


@dataclass(frozen=True)
class RankMade:
    rank: Rank
    times: int


class Totals:
    """One tally, or the sum of several, for one kind of game."""

    def __init__(
        self,
        sums: Mapping[str, float],
        by_position: ByPosition,
        variant: type[Rules],
        currency: str,
    ) -> None:
        self._by_position = by_position
        self._sums = {name: round(sums[name]) for name in Tally.STATS}
        self.has_blinds, self.currency = variant.has_blinds, currency
        self.noun, self._has_odds = variant.deal_noun(), not variant.is_house

    @property
    def stats(self) -> list[Stat]:
        games, wins, net, showdowns = self._results()
        if not self.has_blinds:  # the other stats need calls, raises and all-ins
            return [games, wins, net, showdowns]
        anywhere = _position_stats(add_up(self._by_position.values()))
        return [games, wins, net, self._adjusted(), showdowns, *self._style(), *anywhere]

    @property
    def positions(self) -> list[tuple[Position, int, list[Stat]]]:
        """Each position that the player has had, with how many hands, and their stats there."""
        return [
            (position, round(totals["hands"]), _position_stats(totals))
            for position in Position
            if (totals := self._by_position.get(position))
        ]

    @property
    def ranks_made(self) -> list[RankMade]:
        return [RankMade(rank, self._sums[f"rank_{rank.value}"]) for rank in Rank]

    @property
    def hands_ranked(self) -> int:
        return sum(made.times for made in self.ranks_made)

    def _results(self) -> list[Stat]:
        sums = self._sums
        games, showdowns = sums["games"], sums["showdowns"]
        noun, plural = self.noun, f"{self.noun.capitalize()}s"
        return [
            Stat(plural, f"{games:,}", "dealt in", f"Finished {noun}s in which they held cards."),
            Stat(
                "Wins",
                f"{sums['wins']:,}",
                f"{_share(sums['wins'], games)} of {counted(games, noun)}",
                f"{plural} in which they took a pot, or a share of one.",
            ),
            Stat(
                "Net",
                CENT.dollars(sums["net_cents"]),
                f"in {counted(games, noun)}",
                "Their winnings: all that they collected, less all that they put in.",
                self.currency,
            ),
            Stat(
                "Showdowns",
                f"{showdowns:,}",
                f"won {sums['showdowns_won']:,} of {showdowns:,}",
                f"{plural} in which they stayed in until cards were compared.",
            ),
        ]

    def _adjusted(self) -> Stat:
        net, luck = self._sums["net_cents"], self._sums["luck_cents"]
        has_cents = net % 100 != 0
        definition = "Net, had every all-in with cards to come been paid by equity."
        if not self._has_odds:
            return Stat("All-in adjusted", NO_VALUE, "house rules have no odds", definition)
        return Stat(
            "All-in adjusted",
            CENT.dollars(net - round(luck, 0 if has_cents else -2)),
            f"after {counted(self._sums['all_ins'], 'all-in')}",
            definition,
            self.currency,
        )

    def _style(self) -> list[Stat]:
        sums = self._sums
        turns, bets, calls = sums["preflop_hands"], sums["postflop_bets"], sums["postflop_calls"]
        return [
            Stat(
                "VPIP",
                _share(sums["vpip_hands"], turns),
                f"{sums['vpip_hands']:,} of {counted(turns, 'hand')}",
                "Hands in which they called or raised before the flop, of those with a turn there.",
            ),
            Stat(
                "PFR",
                _share(sums["pfr_hands"], turns),
                f"{sums['pfr_hands']:,} of {counted(turns, 'hand')}",
                "Hands in which they raised before the flop, of those with a turn there.",
            ),
            Stat(
                "Aggression",
                f"{bets / calls:.1f}" if calls else "\N{INFINITY}" if bets else NO_VALUE,
                f"{counted(bets, 'bet')} to {counted(calls, 'call')}",
                "Bets and raises for each call, from the flop on.",
            ),
        ]


def _position_stats(totals: Mapping[str, float]) -> list[Stat]:
    counts = Counter({name: round(total) for name, total in totals.items()})

    def rate(name: str, part: str, whole: str, noun: str, definition: str) -> Stat:
        sample = f"{counts[part]:,} of {counted(counts[whole], noun)}"
        return Stat(name, _share(counts[part], counts[whole]), sample, definition)

    return [
        _win_rate(
            counts["known_results"],
            totals.get("big_blinds", 0),
            totals.get("big_blinds_squared", 0),
        ),
        rate(
            *("Three-bet", "three_bets", "three_bet_chances", "chance"),
            "Re-raises of the first raise before the flop, of their chances to make one.",
        ),
        rate(
            *("Continuation bet", "continuation_bets", "continuation_bet_chances", "flop"),
            "Bets on the flop after making the last raise before it, when nobody bet first.",
        ),
        rate(
            *("Went to showdown", "showdowns", "flops", "flop"),
            "Showdowns that they reached, of the hands in which they saw the flop.",
        ),
        rate(
            *("Won at showdown", "showdowns_won", "known_showdowns", "showdown"),
            "Showdowns at which they took a pot, or a share of one.",
        ),
    ]


def _win_rate(hands: int, total: float, squares: float) -> Stat:
    value, sample = NO_VALUE, f"in {counted(hands, 'hand')}"
    definition = "Net in big blinds, for each 100 hands."
    if hands:
        rate = round(100 * total / hands, 1)
        value = f"{rate:+,.1f}".replace("-", "\N{MINUS SIGN}") if rate else "0.0"
    if hands >= _HANDS_FOR_A_MARGIN:
        variance = max(0, squares - total**2 / hands) / (hands - 1)
        sample = f"± {100 * 1.96 * sqrt(variance / hands):,.0f} {sample}"
        definition += " Luck moves it by less than the ± about 19 times in 20."
    return Stat("Big blinds per 100", value, sample, definition)


def currencies_of(tallies: Collection[Tally], table: Table) -> dict[int, str]:
    """The currency of each of a table's tallies, by id. Play money has none."""
    if not table.is_imported:
        return {tally.pk: table.chip.currency for tally in tallies}
    # All of an imported player's games are in one currency, so any of them will do.
    currency = Game.objects.filter(hands__seat=OuterRef("seat")).values("currency")[:1]
    rows = Tally.objects.filter(pk__in=[tally.pk for tally in tallies])
    found = dict(rows.values_list("pk", Subquery(currency)))
    return {tally.pk: found.get(tally.pk) or "" for tally in tallies}


def currency_of(tally: Tally) -> str:
    return currencies_of([tally], tally.table)[tally.pk]


def stats_by_seat(tallies: Collection[Tally], table: Table) -> list[tuple[Seat, list[Stat]]]:
    currencies = currencies_of(tallies, table)
    return [
        (
            each.seat,
            Totals(vars(each), each.by_position or {}, table.variant, currencies[each.pk]).stats,
        )
        for each in tallies
    ]


def totals_by_rules(tallies: QuerySet[Tally]) -> dict[str, Totals]:
    """Sums one player's tallies for each kind of game, keyed by the game's name.

    A tally covers a whole table, so the tables that dealt several variants count together.
    So do tournaments, whose chips must not be added to dollars.
    """
    imported = tallies.filter(table__origin=Table.Origin.IMPORTED).first()
    label, currency = (imported.table.game_name, currency_of(imported)) if imported else ("", "")
    games = Game.objects.filter(table=OuterRef("table"))
    first_rules = Coalesce(Subquery(games.order_by("number").values("rules")[:1]), "table__rules")
    is_mixed = When(
        Q(table__origin=Table.Origin.SITE) & Exists(games.exclude(rules=OuterRef("first_rules"))),
        then=Value(_MIXED),
    )
    in_tournament = When(table__tournament__isnull=False, then=Value(_TOURNAMENTS))
    kinds = tallies.alias(first_rules=first_rules).annotate(
        kind=Case(in_tournament, is_mixed, default="first_rules")
    )
    by_position: dict[str, ByPosition] = defaultdict(dict)
    for kind, totals in kinds.values_list("kind", "by_position"):
        by_position[kind] = merged(by_position[kind], totals or {})
    by_kind = kinds.values_list("kind").order_by("kind")
    variants = VARIANTS | _house_rules_at(tallies)
    return {
        label or _label_of(kind, variants): Totals(
            dict(zip(Tally.STATS, sums, strict=True)),
            by_position[kind],
            variants.get(kind, HoldemRules),
            TOURNAMENT_CHIPS if kind == _TOURNAMENTS else currency,
        )
        for kind, *sums in by_kind.annotate(*(Sum(name) for name in Tally.STATS))
    }


def _house_rules_at(tallies: QuerySet[Tally]) -> dict[str, type[Rules]]:
    stored = tallies.filter(table__house_rules__isnull=False)
    outlines = stored.values_list("table__house_rules", flat=True)
    return {name: variant_from(each) for table in outlines if table for name, each in table.items()}


def _label_of(kind: str, variants: Mapping[str, type[Rules]]) -> str:
    if kind not in variants:
        return kind
    return variants[kind].full_label() if variants[kind].is_house else variants[kind].label


def tallies_seen(player_id: int, *, by: int | None) -> QuerySet[Tally]:
    """A player's tallies, without those at link-only tables that the viewer does not know of."""
    is_known = Q(table__is_public=True) | Q(table__club__isnull=False)
    if by is not None:
        seats = Seat.objects.filter(table=OuterRef("table"), player_id=by, is_barred=False)
        is_known |= Q(table__host_id=by) | Q(table__absent_host_id=by) | Q(Exists(seats))
    tallies = Tally.objects.filter(seat__player_id=player_id)
    return tallies.filter(is_known, reviewable_by(by, through="table__"))


def _share(part: int, whole: int) -> str:
    return percent(part / whole) if whole else NO_VALUE

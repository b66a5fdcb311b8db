"""Each list's filters. A URL can filter by nothing else."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from reprlib import repr as shortened
from typing import Any

from django import forms
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet, Subquery

from games.admin.search.fields import Choice, Day, Dollars, Name, Number, Row
from games.admin.search.queries import (
    clean_term,
    games_of,
    hands_of,
    has_id,
    has_one_of,
    narrow,
    seats_named,
    that_acted,
)
from games.engine import VARIANTS
from games.models import (
    ArenaBot,
    ArenaRun,
    Entry,
    Game,
    Hand,
    Member,
    Player,
    Round,
    Seat,
    Table,
)
from games.models.play.game import RANK_CHOICES
from games.selectors.players.visibility import ADMIN_SEES_WINNING_HAND
from games.services.tables.permissions import UNFINISHED

LARGEST_POT = 10**15


class Filters(forms.Form):
    """A field filters on the column of its name, unless the form has a method `by_NAME`."""

    p = Number("Page", 1, 10**6, widget=forms.HiddenInput)

    ordering: tuple[str, ...]
    ranges: tuple[tuple[str, str], ...] = ()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "rules" in self.fields:  # house rules are loaded after this module is
            games = [(name, variant.label) for name, variant in VARIANTS.items()]
            self.fields["rules"] = Choice("Game", games)

    @property
    def chosen(self) -> dict[str, Any]:
        values = self.cleaned_data.items()
        return {name: value for name, value in values if name != "p" and value not in (None, "")}

    @property
    def kept(self) -> list[forms.BoundField]:
        """The filters that are set. The export form carries them as hidden fields."""
        return [self[name] for name in self.chosen]

    @property
    def is_unfolded(self) -> bool:
        """A phone shows the search box alone, unless another field has something in it."""
        return any(field.value() for field in self.visible_fields() if field.name != "q")

    def clean_q(self) -> str:
        return clean_term(self.cleaned_data["q"])

    def clean(self) -> None:
        for name in sorted(self.data.keys() - self.fields.keys()):
            self.add_error(None, f"There is no filter called {shortened(name)}.")
        chosen = self.chosen
        for low, high in self.ranges:
            if low in chosen and high in chosen and chosen[low] > chosen[high]:
                first, second = (f"{self[each].label} ({chosen[each]})" for each in (low, high))
                self.add_error(high, f"{first} is beyond {second}, so nothing can match.")

    def apply(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = rows.order_by(*self.ordering)
        for name, value in self.chosen.items():
            method = getattr(self, f"by_{name}", None)
            rows = method(rows, value) if method else rows.filter(**{name: value})
        return rows


class DatedFilters(Filters):
    since = Day("From")
    until = Day("To")

    dated_by: str
    ranges: tuple[tuple[str, str], ...] = (("since", "until"),)

    def by_since(self, rows: QuerySet[Any], day: date) -> QuerySet[Any]:
        return rows.filter(**{f"{self.dated_by}__gte": datetime.combine(day, time.min, UTC)})

    def by_until(self, rows: QuerySet[Any], day: date) -> QuerySet[Any]:
        return rows.filter(**{f"{self.dated_by}__lte": datetime.combine(day, time.max, UTC)})


class GameFilters(DatedFilters):
    q = Name("Player or table")
    table = Row("Table", Table.objects.all())
    player = Row("Player", Player.objects.all())
    rules = Choice("Game", ())
    winning_hand = Choice("Winning hand", [*RANK_CHOICES, ("none", "No winner")])
    least_pot = Dollars("Min pot", LARGEST_POT)
    most_pot = Dollars("Max pot", LARGEST_POT)
    order = Choice("Order", [("oldest", "Oldest first"), ("pot", "Largest pot")], "Latest first")

    field_order = ["q", "rules", "winning_hand", "since", "until", "least_pot", "most_pot", "order"]
    dated_by = "finished_at"
    ranges = (*DatedFilters.ranges, ("least_pot", "most_pot"))

    def apply(self, rows: QuerySet[Game]) -> QuerySet[Game]:
        self.ordering = ("-number",) if "table" in self.chosen else ("-finished_at", "-id")
        return super().apply(rows)

    def by_q(self, games: QuerySet[Game], term: str) -> QuerySet[Game]:
        seats, named = seats_named(term), Q(table__name__caseless_contains=term)
        tables = Table.objects.filter(name__caseless_contains=term)
        at_tables = Game.objects.filter(table__in=tables).values_list("pk", flat=True)
        test = named | has_one_of(seats, Hand.objects.filter(game=OuterRef("pk")))
        return narrow(games, ids=[games_of(seats), at_tables], test=test)

    def by_player(self, games: QuerySet[Game], player: Player) -> QuerySet[Game]:
        seats = Seat.objects.filter(player=player)
        # The bound lets the index alone skip every game after the player's last one.
        hands = Hand.objects.filter(seat=OuterRef("pk")).order_by("-id")
        last = seats.aggregate(game=Max(Subquery(hands.values("game")[:1]), default=0))["game"]
        test = Q(pk__lte=last) & has_one_of(seats, Hand.objects.filter(game=OuterRef("pk")))
        return narrow(games, ids=[games_of(seats)], test=test)

    def by_winning_hand(self, games: QuerySet[Game], rank: str) -> QuerySet[Game]:
        if rank == "none":
            # An imported game can have a winner whose hand is unknown.
            return games.filter(winning_rank=None).exclude(hands__has_won=True)
        test = Q(winning_rank=int(rank))
        ids = Game.objects.filter(test).values_list("pk", flat=True)
        return narrow(games, ids=[ids], test=test).filter(ADMIN_SEES_WINNING_HAND)

    def by_least_pot(self, games: QuerySet[Game], least: Decimal) -> QuerySet[Game]:
        return self._by_pot(games, least, self.chosen.get("most_pot", LARGEST_POT))

    def by_most_pot(self, games: QuerySet[Game], most: Decimal) -> QuerySet[Game]:
        return games if "least_pot" in self.chosen else self._by_pot(games, Decimal(), most)

    def by_order(self, games: QuerySet[Game], order: str) -> QuerySet[Game]:
        if order == "oldest":
            return games.reverse()
        return games.order_by("-pot_cents", "number" if "table" in self.chosen else "-id")

    def _by_pot(self, games: QuerySet[Game], least: Decimal, most: Decimal) -> QuerySet[Game]:
        cents = int(100 * least), int(100 * most)
        ids = Game.objects.filter(pot_cents__range=cents).values_list("pk", flat=True)
        # Adding 0 stops SQLite from using the index on pots, which would sort every match.
        games = games.alias(size=F("pot_cents") + 0)
        return narrow(games, ids=[ids], test=Q(size__range=cents))


class TableFilters(DatedFilters):
    q = Name("Player, table or id")
    status = Choice("Status", [("open", "Not finished"), *Table.Status.choices, ("failed",) * 2])
    rules = Choice("Game", ())
    origin = Choice("Origin", Table.Origin.choices)

    field_order = ["q", "status", "rules", "since", "until", "origin"]
    ordering = ("-created_at",)
    dated_by = "created_at"

    def by_q(self, tables: QuerySet[Table], term: str) -> QuerySet[Table]:
        seats, named = seats_named(term), Q(name__caseless_contains=term) | has_id(term)
        ids = [
            seats.values_list("table", flat=True),
            Table.objects.filter(named).values_list("pk", flat=True),
        ]
        test = named | has_one_of(seats, Seat.objects.filter(table=OuterRef("pk")), "pk")
        return narrow(tables, ids=ids, test=test)

    def by_status(self, tables: QuerySet[Table], status: str) -> QuerySet[Table]:
        if status == "failed":
            return tables.filter(status=Table.Status.PAUSED).exclude(failure="")
        return tables.filter(status__in=UNFINISHED if status == "open" else [status])

    def by_rules(self, tables: QuerySet[Table], rules: str) -> QuerySet[Table]:
        """An import or a live table may mix variants, so it is found by its games too."""
        is_imported = Q(origin=Table.Origin.IMPORTED)
        has_game = Exists(Game.objects.filter(table=OuterRef("pk"), rules=rules))
        return tables.filter(~is_imported & Q(rules=rules) | has_game)


class TournamentFilters(DatedFilters):
    q = Name("Player, tournament or id")
    status = Choice("Status", Table.Status.choices)

    field_order = ["q", "status", "since", "until"]
    ordering = ("-created_at",)
    dated_by = "created_at"

    def by_q(self, tournaments: QuerySet[Any], term: str) -> QuerySet[Any]:
        entered = Entry.objects.filter(name__caseless_contains=term).values("tournament")
        return tournaments.filter(
            Q(name__caseless_contains=term) | has_id(term) | Q(pk__in=entered)
        )


class RoundFilters(Filters):
    q = Name("Player")

    ordering = ("-game_id", "number")

    def by_q(self, rounds: QuerySet[Round], term: str) -> QuerySet[Round]:
        seats = seats_named(term)
        theirs = that_acted(hands_of(seats), F("game__rounds__number"))
        in_round = that_acted(Hand.objects.filter(game=OuterRef("game")), OuterRef("number"))
        ids = theirs.values_list("game__rounds", flat=True)
        return narrow(rounds, ids=[ids], test=has_one_of(seats, in_round))


class PlayerFilters(Filters):
    q = Name("Name")
    kind = Choice(
        "Kind", [(kind.value, kind.label) for kind in (Player.Kind.GUEST, Player.Kind.BOT)]
    )

    ordering = ("-id",)

    def by_q(self, players: QuerySet[Player], term: str) -> QuerySet[Player]:
        return players.filter(name__caseless_contains=term)


class ClubFilters(Filters):
    q = Name("Club, member or id")

    ordering = ("-created_at",)

    def by_q(self, clubs: QuerySet[Any], term: str) -> QuerySet[Any]:
        joined = Member.objects.filter(name__caseless_contains=term).values("club")
        return clubs.filter(Q(name__caseless_contains=term) | has_id(term) | Q(pk__in=joined))


class RunFilters(Filters):
    q = Name("Bot")

    ordering = ("-id",)

    def by_q(self, runs: QuerySet[ArenaRun], term: str) -> QuerySet[ArenaRun]:
        return runs.filter(
            pk__in=ArenaBot.objects.filter(name__caseless_contains=term).values("run")
        )

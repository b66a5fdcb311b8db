"""A guest's tournaments, as the lobby lists them among their tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import F, QuerySet, Value
from django.template.defaultfilters import pluralize

from games.engine import CENT
from games.models import Entry, Player, Table, Tournament
from games.selectors.tables import lobby
from games.selectors.tournaments.results import tournaments_of
from games.services.tournaments.settings import table_like


@dataclass(frozen=True)
class Listing:
    """It has what the lobby's template reads from a table's listing."""

    table: Tournament

    @property
    def game(self) -> str:
        return buy_in_and_game(self.table)

    @property
    def progress(self) -> str:
        row = self.table
        players = f"{intcomma(row.n_players)} player{pluralize(row.n_players)}"
        if row.is_finished or not row.started_at:
            return players
        return f"{row.players_left:,} of {players} left · Level {row.level_number}"

    @property
    def leaders(self) -> list[Entry]:
        """The winners, if there was a prize to win."""
        return list(self.table.entries.filter(place=1, prize__gt=0))

    @property
    def lead(self) -> str:
        return CENT.text(self.leaders[0].prize or 0)


def buy_in_and_game(row: Tournament) -> str:
    """Such as "$20 No-Limit Hold'em tournament"."""
    table = table_like(row)
    table.tournament_id = row.pk
    return f"{CENT.text(row.buy_in)} {table.game_name}" if row.buy_in else table.game_name


def own_games(guest: Player) -> QuerySet[Any]:
    """The guest's tables and tournaments in one list, in the order of `lobby.tables_of`."""
    columns = ("id", "finished_at", "created_at", "is_practice")
    tables = lobby.tables_of(guest).prefetch_related(None).order_by().values(*columns)
    tournaments = tournaments_of(guest).annotate(is_practice=Value(False)).order_by()
    both: QuerySet[Any] = tables.union(tournaments.values(*columns), all=True)
    return both.order_by(F("finished_at").desc(nulls_first=True), "is_practice", "-created_at")


def own_listings(games: Iterable[dict[str, Any]]) -> list[Listing | lobby.Listing]:
    """For a page of `own_games`."""
    ids = [each["id"] for each in games]
    tables = Table.objects.prefetch_related("seats").filter(pk__in=ids)
    found: dict[str, Listing | lobby.Listing] = {each.pk: lobby.listing(each) for each in tables}
    found |= {each.pk: Listing(each) for each in Tournament.objects.filter(pk__in=ids)}
    return [found[each] for each in ids if each in found]

"""Play again. Everybody who played in a tournament is sent to the same next one, its successor."""

from django.db import transaction

from games.models import Entry, Tournament
from games.models.table import new_table_id
from games.services.errors import RefusedError
from games.services.tournaments.creation import create_tournament
from games.services.tournaments.settings import Draft

_CHOSEN = (
    *("name", "club_id", "seats", "money", "table_settings", "structure"),
    *("buy_in", "chosen_payouts", "late_levels", "re_entries", "approves_buy_ins"),
)


def latest_tournament(tournament: Tournament, player_id: int | None) -> Tournament:
    """Follows the successors to the group's newest. Refuses a player outside the group."""
    played = tournament.entries.filter(player=player_id, buy_ins__gt=0, is_removed=False)
    if player_id != tournament.host_id and not played.exists():
        raise RefusedError("not_entered", "Play again is for those who played in this tournament.")
    while tournament.successor:
        tournament = tournament.successor
    return tournament


def draft_like(last: Tournament) -> Draft:
    """The same settings and as many bots, but no start time."""
    chosen = {name: getattr(last, name) for name in _CHOSEN}
    bots = last.entries.exclude(strategy="").filter(is_removed=False).count()
    return Draft(Tournament(id=new_table_id(), **chosen), bots)


@transaction.atomic
def open_successor(*, tournament_id: str, draft: Draft) -> Tournament:
    """It has the same host, whoever opens it, and those who were removed stay out."""
    last = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
    if last.successor:  # a friend was quicker
        return last.successor
    last.successor = successor = create_tournament(draft=draft, host=last.host)
    last.save(update_fields=["successor"])
    Entry.objects.bulk_create(
        Entry(tournament=successor, player_id=each.player_id, name=each.name, is_removed=True)
        for each in last.entries.filter(is_removed=True, strategy="")
    )
    return successor

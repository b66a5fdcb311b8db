"""Making and deleting tournaments."""

from itertools import islice

from django.db import transaction

from games.models import Entry, Player, Tournament
from games.services.errors import RefusedError
from games.services.play.built_in_bots import STANDARD, names_for_a_field
from games.services.tables.creation import delete_table, make_up_name
from games.services.tournaments.clock import begin_level, next_due
from games.services.tournaments.settings import Draft


@transaction.atomic
def create_tournament(*, draft: Draft, host: Player) -> Tournament:
    """Stores a tournament, with its bots entered. It gets its tables when it starts."""
    tournament = draft.tournament
    tournament.name, tournament.host = tournament.name or f"{make_up_name()} Open", host
    tournament.n_players = tournament.n_entries = draft.bots
    tournament.chips_in_play = draft.bots * tournament.money
    begin_level(tournament, 1)
    tournament.due_at = next_due(tournament)
    tournament.save(force_insert=True)
    bots = Player.objects.bulk_create(
        Player(name=name, kind=Player.Kind.BOT) for name in islice(names_for_a_field(), draft.bots)
    )
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player=bot, name=bot.name, strategy=STANDARD, buy_ins=1)
        for bot in bots
    )
    return tournament


def delete_tournament(*, tournament: Tournament) -> None:
    """Deletes its tables, games and bots too. If that is interrupted, it can be deleted again."""
    if not tournament.is_finished:
        message = "Only a finished tournament can be deleted. Close it first."
        raise RefusedError("wrong_status", message)
    Tournament.objects.filter(pk=tournament.pk).update(is_being_deleted=True)
    for table in tournament.tables.all():
        delete_table(table=table)
    with transaction.atomic():
        bots = list(tournament.entries.exclude(strategy="").values_list("player", flat=True))
        Tournament.objects.filter(pk=tournament.pk).delete()
        Player.objects.filter(pk__in=bots).delete()

"""Which of an import's names is the player's own."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Claim, Hand, Player, Seat, Table
from games.services.errors import InvalidError


def names_at(table: Table) -> QuerySet[Player]:
    """Those whose cards the file has in some hand, since no other hand can be studied."""
    with_cards = Hand.objects.filter(game__table=table).exclude(cards="")
    return Player.objects.filter(pk__in=with_cards.values("seat__player"))


@transaction.atomic
def claim_name(*, player_id: int, table: Table, name_id: int | None) -> None:
    """Somebody who played in two currencies is two `Player`s, and both are claimed."""
    if not table.is_imported:
        raise InvalidError("Only imported hands have names to choose from.")
    same: list[Player | None] = [None]
    if name_id is not None:
        at_table = Player.objects.filter(pk__in=table.seats.values("player"))
        if not (name := at_table.filter(pk=name_id).first()):
            raise InvalidError("Nobody of that name is in these hands.")
        same = [*at_table.filter(source_id=name.source_id)] if name.source_id else [name]
    Claim.objects.filter(player=player_id, table=table).delete()
    Claim.objects.bulk_create(Claim(player_id=player_id, table=table, name=each) for each in same)


def claim_own_uploads(player_id: int | None, tables: QuerySet[Table]) -> None:
    """Makes the uploader whoever their file was written for, until they say otherwise."""
    if player_id is not None:
        uploads = tables.filter(pk__in=Seat.objects.filter(imported_by=player_id).values("table"))
        claimed = Claim.objects.filter(player=player_id).values("table")
        for table in list(uploads.exclude(pk__in=claimed)):
            hands = Hand.objects.filter(seat__table=table, seat__imported_by=player_id)
            claim_name(player_id=player_id, table=table, name_id=writer_of(hands))


def writer_of(hands: QuerySet[Hand]) -> int | None:
    """A card room's file has the cards of one player alone in hands that nobody turned over."""
    never_compared = Q(has_folded=True) | Q(game__had_showdown=False)
    private = hands.filter(never_compared, has_shown=False).exclude(cards="")
    holders = dict(private.values_list("seat__player", "seat__player__source_id").distinct()[:9])
    is_one_person = len({source or pk for pk, source in holders.items()}) == 1
    return min(holders) if is_one_person and hands.filter(cards="").exists() else None

"""Tables for people become link-only: a stored row does not say if its maker chose to list it."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, F, OuterRef, Q


def unlist_tables_for_people(apps: Any, schema_editor: Any) -> None:
    table, seat, line = (apps.get_model("games", name) for name in ("Table", "Seat", "ChatLine"))
    listed = table.objects.filter(origin="site", is_public=True)
    taken = Count("seats", filter=~Q(seats__status__in=["left", "returned"]))
    with_empty_seat = listed.annotate(taken=taken).filter(taken__lt=F("n_player"))
    guests = seat.objects.filter(table=OuterRef("pk"), strategy="")
    # The bots that a table is made with sit down unannounced, so any other found a seat free.
    arrivals = line.objects.filter(table=OuterRef("pk"), author=None, text="sat down")
    listed.filter(
        Q(pk__in=with_empty_seat.values("pk")) | Q(Exists(guests)) | Q(Exists(arrivals))
    ).update(is_public=False, version=F("version") + 1)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_budgets_and_submissions")]

    operations = [migrations.RunPython(unlist_tables_for_people, migrations.RunPython.noop)]

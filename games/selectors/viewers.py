"""How much of a table each kind of visitor may see. `engine.seen_by` applies it."""

from django.db.models import Q

from games.engine import Viewer
from games.models import Table


def watcher_of(table: Table) -> Viewer:
    return Viewer(open_cards=table.open_cards)


def admin_of(table: Table) -> Viewer:
    """The server's owner often plays too, so sees no more than a watcher until the end."""
    return Viewer(open_cards=table.open_cards or table.is_finished)


# The games in which `admin_of` sees the winning hand. A filter must not tell of the others.
ADMIN_SEES_WINNING_HAND = (
    Q(had_showdown=True) | Q(table__open_cards=True) | Q(table__status=Table.Status.FINISHED)
)

"""Reads a table for somebody who has just arrived."""

import logging

from games.live.dealer import dealer
from games.live.trouble import DATABASE_TROUBLE
from games.models import Table
from games.selectors.reading import read_table
from games.services.errors import RefusedError, UnshownTableError
from games.services.state import TableState

logger = logging.getLogger(__name__)


def read_or_report(table_id: str) -> TableState:
    """One that is damaged goes to the dealer, who puts it aside for the admin to see."""
    try:
        return read_table(table_id)
    except (RefusedError, *DATABASE_TROUBLE):
        raise
    except Exception:
        row = Table.objects.get(pk=table_id)
        if not row.failure:  # or else the log has it already
            logger.exception("It cannot be shown", extra={"table": row.pk, "game": row.game_number})
            dealer.look_at_soon(table_id)
        raise UnshownTableError from None

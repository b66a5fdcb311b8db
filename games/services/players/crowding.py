"""Keeps coming and going from growing a table without end: each step copies all who were there."""

from django.conf import settings

from games import limits
from games.services.errors import RefusedError
from games.services.tables.state import TableState


def require_room_for(state: TableState, player_id: int | None) -> None:
    """None stands for a new bot."""
    if player_id is None or all(stay.player_id != player_id for stay in state.everybody):
        if len(state.everybody) >= limits.PLAYERS_A_TABLE:
            message = f"This table has had {limits.PLAYERS_A_TABLE} players, and takes no new ones."
            raise RefusedError("table_full", message)
    elif settings.RATE_LIMITS:
        stays = state.row.seats.filter(player_id=player_id).count()
        if stays >= limits.STAYS_A_TABLE:
            raise RefusedError("table_full", f"You have sat down here {stays} times, the most.")

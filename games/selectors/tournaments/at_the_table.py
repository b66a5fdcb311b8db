"""The parts of a table's view that are about its tournament. They come from its summary."""

from games.formats.record import Json
from games.models import Table
from games.services.tables.state import TableState


def tournament_view(table: Table) -> Json | None:
    if not table.tournament_summary:
        return None
    shown: Json = table.tournament_summary["tournament"]
    dealt = table.game_number - table.tournament_summary["level_began_after"]
    return shown | {"hands_left": shown["level_hands"] and shown["level_hands"] - dealt}


def own_entry_view(state: TableState, player_id: int | None) -> Json | None:
    """For somebody who sits or sat at this table: where they are now, and how they stand."""
    if not state.row.tournament_summary:
        return None
    entries: dict[str, Json] = state.row.tournament_summary["entries"]
    own = (seat for seat in state.everybody if seat.player_id == player_id)
    return next((entries.get(str(seat.entry_id)) for seat in own), None)

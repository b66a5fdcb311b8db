"""The parts of a view about what waits: requests, the waiting list and the host's changes."""

from games.engine import Amount
from games.formats.record import Json
from games.models import Request, Table
from games.models.settings import SETTINGS
from games.services.players import requests
from games.services.players.buy_ins import stack_on_sitting
from games.services.tables.changes import in_words, upcoming_settings
from games.services.tables.state import TableState


def pending_view(table: Table) -> Json | None:
    """The host's changes that wait for the end of the hand."""
    if table.is_finished or not (table.pending_settings or table.pending_corrections):
        return None
    return {
        "settings": {SETTINGS[name].key: each for name, each in table.pending_settings.items()},
        "words": in_words(table, table.pending_settings, upcoming_settings(table)),
        "corrections": table.pending_corrections,
    }


def waiting_list_view(state: TableState) -> list[Json]:
    return [{"id": each.id, "name": each.name} for each in requests.waiting_list(state)]


def requests_view(state: TableState, player_id: int | None) -> list[Json]:
    """The requests that wait for an answer, if the viewer is the host."""
    asked = requests.open_requests(state) if state.is_host(player_id) else []
    return [_request_view(state, each) for each in asked if requests.awaits_host(state, each)]


def own_request_view(state: TableState, player_id: int | None) -> Json | None:
    request = requests.request_of(state, player_id)
    if request is None:
        return None
    queue = requests.waiting_list(state)
    place = queue.index(request) + 1 if request in queue else None
    waits = "asked" if requests.awaits_host(state, request) else "listed" if place else "approved"
    answer = {"status": request.outcome or waits, "place": place, "reason": request.reason or None}
    return _request_view(state, request) | answer


def _request_view(state: TableState, request: Request) -> Json:
    return {
        "id": request.id,
        "kind": request.kind,
        "name": request.name,
        "amount": _amount_of(state, request),
        "bot": request.is_program,
    }


def _amount_of(state: TableState, request: Request) -> Amount | None:
    if request.kind != "sit":
        return request.amount
    return state.row.chip.dollars(stack_on_sitting(state, request.player_id, request.amount))

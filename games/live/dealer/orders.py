"""Lets a page, the API or the admin give a tournament or a table an order, and wait for it."""

from asgiref.sync import async_to_sync

from games.live.dealer import batch
from games.live.dealer.loop import dealer
from games.live.dealer.tournaments import Order, TournamentRunner, TournamentsResult
from games.live.site_time import site_time
from games.live.updates.hub import hub
from games.services.tournaments.director import Step


def give(tournament_id: str, step: Step) -> None:
    """Returns once the order is committed, or raises its refusal. Call it outside a transaction."""
    order = Order(tournament_id, step)
    if dealer.is_running:
        return async_to_sync(dealer.submit_order)(order)
    # Any socket starts the dealer, so without a dealer nobody needs an update.
    TournamentRunner(dealer.cache).run([order], site_time.now(), result := TournamentsResult())
    if refusal := result.refusals[0]:
        raise refusal
    return None


def command(table_id: str, step: batch.Step) -> None:
    """The same for a table."""
    order = batch.Command(table_id, step)
    if dealer.is_running:
        async_to_sync(dealer.submit)(order)
    elif refusal := batch.BatchRunner(hub).run([order], site_time.now()).refusals[0]:
        raise refusal

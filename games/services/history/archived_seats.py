"""Seats the players of a table from the terminal. In a script, they may come and go."""

from django.utils import timezone

from games import engine
from games.models import LedgerEntry, Seat, Table
from games.services.tables.creation import seat_bots


def seats_for(
    table: Table, game: engine.GameRecord, before: dict[int, Seat], strategy: str
) -> dict[int, Seat]:
    """The taken seats once this game's players have theirs, with all money in the ledger."""
    seats, newcomers = dict(before), []
    for player in game.players:
        seat = seats.get(player.seat)
        if not seat or seat.name != player.name or seat.money not in (0, player.money_before):
            newcomers.append(engine.Player(player.seat, player.name, player.money_before))
        elif not seat.money:
            _rebuy(seat, player.money_before, game.number - 1)
    if not newcomers:
        return seats
    for seat in before.values():
        if any(seat.number == each.seat or seat.name == each.name for each in newcomers):
            _leave(seats.pop(seat.number), game.number - 1)
    seated = seat_bots(table=table, bots=newcomers, strategy=strategy)
    if before:
        LedgerEntry.objects.filter(seat__in=seated).update(game_number=game.number - 1)
    return seats | {seat.number: seat for seat in seated}


def _rebuy(seat: Seat, amount: int, last_game: int) -> None:
    seat.money, seat.out_in_game, seat.out_with = amount, None, 0
    seat.brought += amount
    seat.rebought += amount
    seat.save()
    seat.ledger.create(kind=LedgerEntry.Kind.REBUY, amount=amount, game_number=last_game)


def _leave(seat: Seat, last_game: int) -> None:
    seat.status, seat.left_at, seat.has_played = Seat.Status.LEFT, timezone.now(), True
    seat.save()
    if seat.money:
        seat.ledger.create(kind=LedgerEntry.Kind.CASH_OUT, amount=seat.money, game_number=last_game)

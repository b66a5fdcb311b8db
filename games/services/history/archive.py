"""Stores a table that was played away from the site, in the terminal."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from games import engine
from games.models import Game, LedgerEntry, Seat, Table
from games.services.fast_sql import insert
from games.services.history import game_rows
from games.services.history.tallies import GameStats, add_to_tallies
from games.services.tables.creation import seat_bots

# Small enough to keep memory flat, and to let a running server write in between.
GAMES_PER_TRANSACTION = 200


class Archive:
    """Stores games in batches. After each batch, the stored table is a valid, finished table.

    The lobby lists the table only after `close`, so as not to name a winner in mid-run.
    """

    def __init__(self, *, table: Table, strategy: str) -> None:
        self.table = table
        table.name, table.is_public = table.name or "Terminal table", False
        self._strategy = strategy
        self._seats: dict[int, Seat] = {}
        self._unsaved: list[tuple[engine.GameRecord, engine.Cards]] = []

    def add(self, record: engine.GameRecord, deck: engine.Deck) -> None:
        rules = replace(record.rules, open_cards=self.table.open_cards)
        self._unsaved.append((record._replace(rules=rules), deck.order))
        if len(self._unsaved) >= GAMES_PER_TRANSACTION:
            self._save()

    def close(self) -> Table | None:
        """Returns the stored table. After a failed save, `self.table` counts unstored games."""
        self._save()
        stored = Table.objects.filter(pk=self.table.pk)
        stored.update(is_public=True)
        return stored.first()

    def _save(self) -> None:
        games, self._unsaved = self._unsaved, []
        if not games:
            return
        stats = [GameStats.of(record) for record, _ in games]
        with transaction.atomic():
            highest_seat = max(record.players[-1].seat for record, _ in games)
            self.table.n_player = max(self.table.n_player, highest_seat)
            self._save_table(games[-1][0])
            now, counted = timezone.now(), []
            for (record, deck), each in zip(games, stats, strict=True):
                self._seat_players(record)
                row = game_rows.game_row(self.table, record, deck, now)
                counted.append((row, each, dict(self._seats)))
                game_rows.carry_money_over(record, self._seats)
            store_finished_games(counted)
            Seat.objects.bulk_update(self._seats.values(), game_rows.SEAT_RESULTS)

    def _seat_players(self, game: engine.GameRecord) -> None:
        """In a script, players may come, go and rebuy between games. The ledger records it all."""
        newcomers, last_game = [], game.number - 1
        for player in game.players:
            seat = self._seats.get(player.seat)
            if not seat or seat.name != player.name or seat.money not in (0, player.money_before):
                newcomers.append(engine.Player(player.seat, player.name, player.money_before))
            elif not seat.money:
                _rebuy(seat, player.money_before, last_game)
        if not newcomers:
            return
        bought_in_after = last_game if self._seats else 0
        for seat in list(self._seats.values()):
            if any(seat.number == each.seat or seat.name == each.name for each in newcomers):
                _leave(self._seats.pop(seat.number), last_game)
        seated = seat_bots(self.table, newcomers, self._strategy, after_game=bought_in_after)
        self._seats |= {seat.number: seat for seat in seated}

    def _save_table(self, last_game: engine.GameRecord) -> None:
        table = self.table
        players = [engine.Player(each.seat, each.name, each.money) for each in last_game.players]
        so_far = engine.Table(
            table.engine_rules(), players, table.n_games, games_played=last_game.number
        )
        table.ending = so_far.ending or Table.Ending.STOPPED
        table.status = Table.Status.FINISHED
        table.finished_at = timezone.now()
        table.game_number = last_game.number
        table.version += 1
        table.save()


def store_finished_games(counted: Sequence[tuple[Game, GameStats, game_rows.Seats]]) -> None:
    """Stores games and adds them to the tallies. Each is an unsaved row, stats and seats."""
    add_to_tallies(counted)
    store_whole_games([(game, stats.record, seats) for game, stats, seats in counted])


def store_whole_games(games: Sequence[tuple[Game, engine.GameRecord, game_rows.Seats]]) -> None:
    """Stores games without adding them to any tally, and marks them as counted."""
    for game, record, _ in games:
        game.is_counted = True
        game_rows.fill_in_results(game, record, game.finished_at or game.started_at)
    insert([game for game, _, _ in games])
    insert([hand for each in games for hand in game_rows.hand_rows(*each)])
    insert([game_rows.round_row(game, each) for game, record, _ in games for each in record.rounds])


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

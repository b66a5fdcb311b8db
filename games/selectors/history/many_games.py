"""The tuned way to read thousands of finished games. It gives what a prefetch would."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.models import Game, Hand, Round, Seat, Table
from games.selectors.reading import read_snapshot
from games.services.fast_sql import execute, fetch_related, placeholders, select

_HANDS = f"SELECT game_id, seat_id, {', '.join(Hand.RECORD_COLUMNS)} FROM games_hand"


def read_games(ids: Sequence[int]) -> Iterator[Game]:
    """Some hundreds of games in this order, each with its `table`, `record` and `dealt_in`.

    Hands stay plain tuples, and only one record exists at a time, which spares the collector.
    """
    by_id, of_games = (f"WHERE {key} IN ({placeholders(ids)})" for key in ("id", "game_id"))
    hands, rounds = defaultdict(list), defaultdict(list)
    with read_snapshot():
        games = {row.pk: row for row in select(Game, by_id, *ids, defer=("source", "deck"))}
        fetch_related(list(games.values()), "table", Table)
        seats = select(Seat, f"WHERE id IN (SELECT seat_id FROM games_hand {of_games})", *ids)
        for hand in execute(f"{_HANDS} {of_games}", ids):
            hands[hand[0]].append(hand)
        for round_ in select(Round, f"{of_games} ORDER BY game_id, number", *ids):
            rounds[round_.game_id].append(round_)
    seat_by_id = {seat.pk: seat for seat in seats}
    for pk in ids:
        if dealt := hands.get(pk):  # its table may have been deleted meanwhile
            game = games.pop(pk)
            game.take_rows([(seat_by_id[hand[1]], hand[2:]) for hand in dealt], rounds[pk])
            yield game

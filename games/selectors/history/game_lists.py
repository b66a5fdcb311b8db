"""Finished games in a line each."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine import Cards, GameRecord, seen_by
from games.formats.money import Amount, in_dollars, net_of
from games.formats.wins import Win, wins_of
from games.models import Game, Table
from games.selectors.history.games import finished_games, viewer_in

GAMES_PER_PAGE = 25
BIGGEST_POTS = 5


@dataclass(frozen=True)
class GameLine:
    number: int
    board: Cards
    pot: Amount
    rake: Amount
    currency: str
    wins: list[Win]
    how: str
    own_cards: Cards
    own_net: Amount | None


def games_up_to(table: Table, newest: int, player_id: int | None) -> list[GameLine]:
    games = finished_games().filter(table=table, number__lte=newest).order_by("-number")
    return _lines(table, games[:GAMES_PER_PAGE], player_id)


def biggest_pots(table: Table, player_id: int | None) -> list[GameLine]:
    games = finished_games().filter(table=table, pot__gt=0).order_by("-pot", "number")
    return _lines(table, games[:BIGGEST_POTS], player_id)


def _lines(table: Table, games: Iterable[Game], player_id: int | None) -> list[GameLine]:
    lines = []
    for game in games:
        viewer = viewer_in(player_id, table, game)
        record = seen_by(viewer, game.record())
        own = record.players_by_seat.get(viewer.seat or 0)
        lines.append(
            GameLine(
                game.number,
                record.board,
                in_dollars(record.staked, record.is_in_cents),
                in_dollars(record.rake, record.is_in_cents),
                record.currency,
                wins_of(record),
                _how(record),
                own.hand.cards if own and own.hand else (),
                net_of(record, own) if own else None,
            )
        )
    return lines


def _how(game: GameRecord) -> str:
    if not game.knows_every_result:
        return "the result is not known"
    if game.had_showdown:
        return game.winning_hand.description if game.winning_hand else "at a showdown"
    if len(game.still_in) > 1:
        return "the end of the hand is not in the file"
    return "everybody else folded" if game.winners else "everybody folded"

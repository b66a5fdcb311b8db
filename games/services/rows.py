"""Makes unsaved rows from the engine's records, for live steps and whole games alike."""

from collections.abc import Mapping
from datetime import datetime

from games.engine import Cards, GameRecord, RoundRecord, format_cards
from games.models import Action, Game, Hand, Round, Seat, Table

Seats = Mapping[int, Seat]

GAME_RESULTS = ["finished_at", "pot", "had_showdown", "winning_rank"]
HAND_RESULTS = [
    *("money_after", "staked", "rank", "description", "best_five"),
    *("has_folded", "has_shown", "has_won"),
]


def game_row(table: Table, record: GameRecord, deck: Cards, now: datetime) -> Game:
    return Game(
        table_id=table.pk,
        number=record.number,
        first_seat=record.first_seat,
        deck=format_cards(deck),
        started_at=now,
    )


def fill_in_results(game: Game, record: GameRecord, now: datetime) -> None:
    game.finished_at = now
    game.pot = record.staked
    game.had_showdown = record.had_showdown
    game.winning_rank = next((each.hand.rank for each in record.winners if each.hand), None)


def hand_rows(game: Game, record: GameRecord, seats: Seats) -> list[Hand]:
    rows = []
    for player in record.players:
        assert player.hand, "only whole records are stored, never a viewer's copy"
        rows.append(
            Hand(
                game_id=game.pk,
                seat_id=seats[player.seat].pk,
                cards=format_cards(player.hand.cards),
                money_before=player.money_before,
                money_after=player.money,
                staked=player.staked,
                rank=player.hand.rank,
                description=player.hand.description,
                best_five=format_cards(player.hand.best_five),
                has_folded=player.has_folded,
                has_shown=player.has_shown,
                has_won=player.has_won,
            )
        )
    return rows


def round_row(game: Game, record: RoundRecord) -> Round:
    return Round(game_id=game.pk, number=record.number, board=format_cards(record.board))


def action_row(round_: Round, record: RoundRecord, number: int, seats: Seats) -> Action:
    action = record.actions[number - 1]
    return Action(
        round_id=round_.pk,
        number=number,
        seat_id=seats[action.seat].pk,
        kind=action.kind,
        amount=action.amount,
        rank=action.rank,
    )


def carry_money_over(record: GameRecord, seats: Seats) -> list[Seat]:
    """Updates the seats from a finished game, and returns those that changed."""
    changed = []
    for player in record.players:
        if player.net:
            seat = seats[player.seat]
            seat.money = player.money
            seat.out_in_game = None if player.money else record.number
            changed.append(seat)
    return changed

"""Makes unsaved rows from the engine's records, for live steps and whole games alike."""

from collections.abc import Mapping
from datetime import datetime

from games.engine import Cards, GameRecord, RoundRecord, format_cards
from games.house_rules import outline_of
from games.models import Action, Game, Hand, Round, Seat, Table
from games.models.game_json import dump_blinds, dump_pots
from games.services.fast_sql import new_row

Seats = Mapping[int, Seat]

GAME_RESULTS = ["finished_at", "pot_cents", "pots", "had_showdown", "winning_rank"]
HAND_RESULTS = [
    *("money_after", "staked", "rank", "description", "best_five", "best_low"),
    *("has_folded", "has_shown", "has_won"),
]
SEAT_RESULTS = ["money", "out_in_game", "out_with"]


def game_row(table: Table, record: GameRecord, deck: Cards, now: datetime) -> Game:
    rules = record.rules
    return new_row(
        Game,
        table_id=table.pk,
        number=record.number,
        rules=rules.name,
        house_rules=outline.as_json() if (outline := outline_of(rules)) else None,
        betting=rules.betting.name if rules.betting else "",
        fixed_bet=rules.fixed_bet,
        open_cards=rules.open_cards,
        first_seat=record.first_seat,
        blinds=dump_blinds(record),
        is_in_cents=rules.chip.cents == 1,
        currency=rules.chip.currency,
        deck=format_cards(deck),
        started_at=now,
    )


def fill_in_results(game: Game, record: GameRecord, now: datetime) -> None:
    game.finished_at = now
    game.pot_cents = record.staked * record.chip.cents
    game.pots = dump_pots(record.pots)
    game.had_showdown = record.had_showdown
    game.winning_rank = best.rank if (best := record.winning_hand) else None


def hand_rows(game: Game, record: GameRecord, seats: Seats) -> list[Hand]:
    rows = []
    for player in record.players:
        row = new_row(
            Hand,
            game_id=game.id,
            seat_id=seats[player.seat].id,
            money_before=player.money_before,
            money_after=player.money,
            staked=player.staked,
            has_folded=player.has_folded,
            has_shown=player.has_shown,
            has_won=player.has_won,
        )
        assert player.hand or game.source, "only whole records are stored, never a viewer's copy"
        if hand := player.hand:
            row.cards, row.best_five = format_cards(hand.cards), format_cards(hand.best_five)
            row.rank, row.description = hand.rank, hand.description
            row.best_low = format_cards(hand.low.best_five) if hand.low else ""
        rows.append(row)
    return rows


def round_row(game: Game, record: RoundRecord) -> Round:
    first, *second = map(format_cards, record.boards)
    return new_row(
        Round, game_id=game.pk, number=record.number, board=first, second_board="".join(second)
    )


def action_row(game: Game, round_: Round, record: RoundRecord, number: int, seats: Seats) -> Action:
    action = record.actions[number - 1]
    row = new_row(
        Action,
        round_id=round_.id,
        number=number,
        seat_id=seats[action.seat].id,
        kind=str(action.kind),
        amount=action.amount,
        rank=action.rank,
        reason=action.reason,
    )
    row.checksum = row.checksum_with(game.deck)
    return row


def carry_money_over(record: GameRecord, seats: Seats) -> list[Seat]:
    """Updates the seats from a finished game, and returns those that changed."""
    changed = []
    for player in record.players:
        if player.net:
            seat = seats[player.seat]
            seat.money = player.money
            seat.out_in_game = None if player.money else record.number
            seat.out_with = 0 if player.money else player.money_before
            changed.append(seat)
    return changed

"""Makes unsaved rows from the engine's records, for live steps and whole games alike."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from games.engine import Cards, GameRecord, RoundRecord, format_cards
from games.house_rules import outline_of
from games.models import Game, Hand, Round, Seat, Table
from games.models.play.game_json import (
    Actions,
    dump_actions,
    dump_blinds,
    dump_hands,
    dump_letters,
    dump_pots,
)
from games.models.play.packing import Details
from games.services.fast_sql import new_row

Seats = Mapping[int, Seat]

GAME_RESULTS = ["finished_at", "pot_cents", "had_showdown", "winning_rank"]
HAND_RESULTS = ["money_after", "staked", "rank", "acted_in", "has_folded", "has_shown", "has_won"]
SEAT_RESULTS = ["money", "out_in_game", "out_with"]


def game_row(table: Table, record: GameRecord, deck: Cards, now: datetime) -> Game:
    """It can be saved once it has packed its details."""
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
        is_bomb_pot=record.setup.is_bomb_pot,
        is_in_cents=rules.chip.cents == 1,
        currency=rules.chip.currency,
        deck=dump_letters(deck),
        started_at=_to_the_second(now),
    )


def details_of(record: GameRecord, stored: Sequence[Actions] = ()) -> Details:
    pots = dump_pots(record.pots) if record.is_over else []
    return Details(dump_blinds(record), pots, dump_hands(record), dump_actions(record, stored))


def fill_in_results(game: Game, record: GameRecord, now: datetime) -> None:
    # The clock may have been set back. An import ends when it is stored, whatever its file says.
    game.finished_at = now if game.source else max(_to_the_second(now), game.started_at)
    game.pot_cents = record.staked * record.chip.cents
    game.pack(details_of(record, game.details.actions if game.packed else ()))
    game.had_showdown = record.had_showdown
    game.winning_rank = best.rank if (best := record.winning_hand) else None


def hand_rows(game: Game, record: GameRecord, seats: Seats) -> list[Hand]:
    rows, acted_in = [], dict.fromkeys(record.players_by_seat, 0)
    for round_ in record.rounds if record.is_over else ():
        for action in round_.actions:
            acted_in[action.seat] |= 1 << round_.number
    for player in record.players:
        row = new_row(
            Hand,
            game_id=game.id,
            seat_id=seats[player.seat].id,
            money_before=player.money_before,
            money_after=player.money,
            staked=player.staked,
            acted_in=acted_in[player.seat],
            has_folded=player.has_folded,
            has_shown=player.has_shown,
            has_won=player.has_won,
        )
        assert player.hand or game.source, "only whole records are stored, never a viewer's copy"
        if hand := player.hand:
            row.cards, row.rank = format_cards(hand.cards), hand.rank
        rows.append(row)
    return rows


def round_row(game: Game, record: RoundRecord) -> Round:
    first, *second = map(format_cards, record.boards)
    return new_row(
        Round, game_id=game.pk, number=record.number, board=first, second_board="".join(second)
    )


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


def _to_the_second(time: datetime) -> datetime:
    """Saves space: SQLite keeps a time as text, and a game's end in three indexes too."""
    return time.replace(microsecond=0)

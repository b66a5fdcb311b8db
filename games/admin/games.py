"""Finished games and their rounds, with only the cards that the admin may see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.text import capfirst

from games.admin.base import HistoryAdmin
from games.admin.search.filters import GameFilters, RoundFilters
from games.engine import (
    Amount,
    Card,
    GameRecord,
    Half,
    PlayerRecord,
    Rank,
    account_of,
)
from games.formats.exports import FORMATS
from games.formats.money import blinds_in, money_after, money_before, money_left, net_of
from games.formats.record import blinds_json
from games.formats.wording import Win, hands_in_words, move_words, round_name, wins_of
from games.models import Game, Round
from games.selectors.history.games import finished_games, record_for_admin


@dataclass(frozen=True)
class Summary:
    """A finished game, as a line of a list shows it."""

    row: Game
    record: GameRecord

    @cached_property
    def wins(self) -> list[tuple[Win, Amount | None]]:
        """Each win, with the winner's net."""
        return [(win, net_of(self.record, win.player)) for win in wins_of(self.record)]

    @property
    def winning_hand(self) -> str:
        """The hand that won the main pot and, if a low took half of that pot, the low."""
        record = self.record
        if not record.main_winners:
            return ""
        if len(record.boards) > 1 and record.had_showdown:
            return "Run twice" if record.was_run_twice else "Double board"
        hand = record.winning_hand
        name = capfirst(hand.description) if hand else "Not shown"
        awards = account_of(record).awards
        lows = (each.player.hand for each in awards if (each.pot, each.half) == (0, Half.LOW))
        if low := next((each.low for each in lows if each), None):
            name += f"; {low.description}"
        is_ambiguous = len(record.pots) > 1 and any(win.pots for win, _ in self.wins)
        return f"{name} (main pot)" if is_ambiguous else name

    @property
    def winning_cards(self) -> set[Card]:
        record = self.record
        best = [
            each for each in account_of(record).awards if (each.pot, each.half) == (0, Half.HIGH)
        ]
        hands = [record.hand_on(each.board, each.player) for each in best if each.board]
        hands += [each.hand for each in record.main_winners]
        return {card for hand in hands if hand for card in hand.best_five}

    @property
    def pot(self) -> Amount:
        return self.record.chip.dollars(self.record.staked)

    @property
    def rake(self) -> Amount:
        return self.record.chip.dollars(self.record.rake)


def games_to_list() -> QuerySet[Game]:
    # A join would let SQLite start from the tables, and sort all their games.
    return finished_games().prefetch_related("table").defer("source", "deck")


def summaries(games: Iterable[Game]) -> list[Summary]:
    return [Summary(game, record_for_admin(game)) for game in games]


@admin.register(Game)
class GameAdmin(HistoryAdmin):
    filters = GameFilters
    list_title = "Hands"

    def get_urls(self) -> list[URLPattern]:
        from games.admin import exporting, importing, replay

        return [
            self.route("import/", importing.import_page, "import"),
            self.route("export/", exporting.export_games, "export"),
            self.route("replay/<slug:table_id>/<int:number>/", replay.replay, "replay"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return games_to_list()

    def list_context(self, rows: list[Game]) -> dict[str, Any]:
        return {"games": summaries(rows)}

    def page_context(self, row: Game) -> dict[str, Any]:
        (game,) = summaries([row])
        same_table = row.table.games.exclude(finished_at=None).only(
            "number", "table", "rules", "house_rules"
        )
        return {
            "title": f"{row} at {row.table}",
            "game": game,
            "is_imported": row.table.is_imported,
            "formats": {name: each for name, each in FORMATS.items() if each.holds(game.record)},
            "players": [_player_details(game.record, player) for player in game.record.players],
            "betting": blinds_json(game.record),
            "blinds": blinds_in(game.record),
            "rounds": [round_details(each, game.record) for each in row.rounds.all()],
            "earlier": same_table.filter(number=row.number - 1).first(),
            "later": same_table.filter(number=row.number + 1).first(),
        }


def _player_details(game: GameRecord, player: PlayerRecord) -> dict[str, Any]:
    return {
        "record": player,
        "hand": hands_in_words(game, player),
        "second": game.hand_on(1, player) if len(game.boards) > 1 else None,
        "staked": game.chip.dollars(player.staked),
        "net": net_of(game, player),
        "before": money_before(game, player),
        "after": money_after(game, player),
    }


def round_details(row: Round, game: GameRecord) -> dict[str, Any]:
    """A round for admin/games/round/turns.html."""
    moves = next(moves for round_, moves in account_of(game).rounds if round_.number == row.number)
    turns = [
        {
            "player": move.player,
            "action": move_words(game, move),
            "rank": None if move.action.rank is None else Rank(move.action.rank),
            "money": money_left(game, move.player, move.money_left),
        }
        for move in moves
    ]
    name = round_name(game, row.number).capitalize()
    return {"row": row, "name": name, "turns": turns, "currency": game.chip.currency}


@admin.register(Round)
class RoundAdmin(HistoryAdmin):
    filters = RoundFilters

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        is_over = Exists(finished_games().filter(pk=OuterRef("game")))
        return Round.objects.filter(is_over).select_related("game__table")

    def page_context(self, row: Round) -> dict[str, Any]:
        prefetch_related_objects([row.game], *Game.RECORD_RELATIONS)
        return {
            "title": f"{row} of {str(row.game).lower()} at {row.game.table}",
            "round": round_details(row, record_for_admin(row.game)),
            "is_imported": row.game.table.is_imported,
        }

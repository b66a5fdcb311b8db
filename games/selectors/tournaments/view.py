"""A tournament as its page and the API show it."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from games.engine import CENT, Level
from games.formats.record import Json, stakes_json
from games.models import Entry, Seat, Tournament, TournamentLine
from games.models.players.seat import IS_TAKEN
from games.selectors.reading import read_snapshot
from games.services.errors import UnknownTournamentError
from games.services.play.bot_limits import pause_reason
from games.services.players.chat import line_json
from games.services.tournaments.entries import why_no_entry
from games.services.tournaments.results import prize_ladder
from games.services.tournaments.settings import table_like
from games.services.tournaments.summaries import clock_json, field_json
from games.tournaments.prizes import deal

CHAT_LINES = 50


def read_tournament(tournament_id: str) -> "Snapshot":
    with read_snapshot():
        if not (row := Tournament.objects.filter(pk=tournament_id).first()):
            raise UnknownTournamentError
        in_play = row.tables.filter(finished_at=None).order_by("number")
        taken = Seat.objects.filter(IS_TAKEN, table__tournament=row).order_by()
        seats = taken.values_list("entry", "table", "money")
        return Snapshot(
            row,
            entries={entry.player_id: entry for entry in row.entries.order_by("pk")},
            seats={entry_id: (table_id, stack) for entry_id, table_id, stack in seats},
            table_numbers=dict(in_play.values_list("pk", "number")),
            chat=list(row.chat.order_by("-number")[:CHAT_LINES])[::-1],
        )


def level_json(level: Level) -> Json:
    lengths = {"seconds": level.seconds, "hands": level.hands, "break_seconds": level.break_seconds}
    return stakes_json(level.stakes) | lengths


@dataclass(frozen=True)
class Snapshot:
    """A tournament at one moment. It makes views for any number of viewers, with no query."""

    row: Tournament
    entries: dict[int, Entry]
    """By the id of their player."""
    seats: dict[int, tuple[str, int]]
    """By entry: the player's table, and their stack after their last finished hand."""
    table_numbers: dict[str, int | None]
    chat: list[TournamentLine]

    def view_for(self, player_id: int | None) -> Json:
        return self.public() | self.own(player_id)

    def public(self, most_players: int | None = None) -> Json:
        row, sizes = self.row, Counter(table_id for table_id, _ in self.seats.values())
        return {
            **_settings_json(row),
            **clock_json(row),
            **field_json(row),
            "version": row.version,
            "status": str(row.status),
            "ending": str(row.ending) or None,
            "pause_reason": pause_reason(row),
            "failed": bool(row.failure),
            "entry_open": row.is_entry_open,
            "n_players": row.n_players,
            "entries": row.n_entries,
            "prize_pool": CENT.dollars(row.prize_pool),
            "prizes": [CENT.dollars(each) for each in prize_ladder(row)],
            "tables": list(self.table_numbers),
            "table_list": [
                {"id": each, "number": number, "players": sizes[each]}
                for each, number in self.table_numbers.items()
            ],
            "players": [self._player_json(each) for each in self.standings[:most_players]],
            "deal": self._deal_json(),
            "chat": [line_json(line) for line in self.chat],
        }

    def own(self, player_id: int | None) -> Json:
        is_host, entry = player_id == self.row.host_id, self.entries.get(player_id or 0)
        asking = self.entries.values() if is_host else ()
        return {
            "is_host": is_host,
            "requests": [
                {"id": each.pk, "name": each.name, "re_entry": each.buy_ins > 0}
                for each in asking
                if each.request == Entry.Request.ASKED
            ],
            "you": entry and self._own_entry_json(entry),
        }

    def brief(self, player_id: int | None) -> Json:
        """What a table's page shows of the whole field, whose size does not affect its own."""
        entry = self.entries.get(player_id or 0)
        return field_json(self.row) | {"you": entry and self._own_entry_json(entry)}

    @cached_property
    def standings(self) -> list[Entry]:
        """Those who are still in by their stacks, and then the others by their places."""
        entered = [entry for entry in self.entries.values() if entry.buy_ins]
        return sorted(entered, key=lambda entry: (entry.place or 0, -self._stack_of(entry)))

    @cached_property
    def _stacks(self) -> list[int]:
        return sorted(self._stack_of(entry) for entry in self.standings if entry.is_in)

    def _rank_of(self, stack: int) -> int:
        return len(self._stacks) - bisect_right(self._stacks, stack) + 1

    def _stack_of(self, entry: Entry) -> int:
        if entry.pk in self.seats:
            return self.seats[entry.pk][1]
        return self.row.money if entry.is_in else entry.left_with

    def _player_json(self, entry: Entry) -> Json:
        stack, is_playing = self._stack_of(entry), entry.is_in and entry.pk in self.seats
        return {
            "id": entry.pk,
            "name": entry.name,
            "money": stack,
            "table": self.seats[entry.pk][0] if is_playing else None,
            "place": entry.place,
            "prize": None if entry.prize is None else CENT.dollars(entry.prize),
            "rank": self._rank_of(stack) if entry.is_in else entry.place,
            "bot": entry.is_bot,
            "buy_ins": entry.buy_ins,
            "muted": entry.is_muted,
        }

    def _own_entry_json(self, entry: Entry) -> Json:
        return self._player_json(entry) | {
            "request": str(entry.request) or None,
            "removed": entry.is_removed,
            "can_enter": not why_no_entry(self.row, entry),
        }

    def _deal_json(self) -> list[Json] | None:
        """What a deal would pay now. There is none between a knockout and its place."""
        players = [entry for entry in self.standings if entry.is_in]
        stacks = [self._stack_of(entry) for entry in players]
        if len(self.table_numbers) != 1 or not all(stacks):
            return None
        return [
            {
                "id": entry.pk,
                "name": entry.name,
                "prize": CENT.dollars(prize),
                "agrees": entry.agrees_to_deal or bool(entry.strategy),
            }
            for entry, prize in zip(players, deal(stacks, prize_ladder(self.row)), strict=True)
        ]


def _settings_json(row: Tournament) -> Json:
    table = table_like(row)
    table.tournament_id = row.pk
    return {
        "id": row.pk,
        "name": row.name,
        "game": table.game_name,
        "rules": table.rules,
        "seats": row.seats,
        "money": row.money,
        "buy_in": CENT.dollars(row.buy_in),
        "levels": [level_json(each) for each in row.levels],
        "late_levels": row.late_levels,
        "re_entries": row.re_entries,
        "approve_buy_ins": row.approves_buy_ins,
        "starts_at": _seconds(row.starts_at),
        "started_at": _seconds(row.started_at),
    }


def _seconds(time: datetime | None) -> float | None:
    return time.timestamp() if time else None

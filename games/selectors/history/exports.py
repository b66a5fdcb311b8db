"""Finished games as a file, read a page at a time."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain, islice
from reprlib import repr as shortened

from django.db.models import Count, QuerySet

from games.engine import GameRecord
from games.formats.exported import ExportedGame, ExportedTable, hand_id, table_key
from games.formats.exports import FORMATS, Format
from games.models import Game, Table
from games.selectors.history.games import finished_game, finished_games, viewer_in
from games.selectors.history.many_games import read_games
from games.services.errors import InvalidError, RefusedError

GAMES_PER_PAGE = 250
MOST_HANDS_NAMED = 50


class Export:
    """Tables come oldest first, each with its games in order.

    `seen` decides which cards the file has. `player_id` only says which hands are the viewer's.
    """

    def __init__(
        self,
        games: QuerySet[Game],
        format_name: str,
        *,
        seen: Callable[[Game], GameRecord],
        player_id: int | None = None,
    ) -> None:
        self.format = format_named(format_name)
        games = games.filter(finished_at__isnull=False)
        self._games, self._other_games = games, games.none()
        if held := list(self.format.rules or ()):
            self._games = games.filter(rules__in=held)
            self._other_games = games.exclude(rules__in=held)
        self._seen, self._player_id = seen, player_id
        self._left_out: Counter[str] = Counter()
        self._numbers: dict[str, list[int]] = defaultdict(list)
        self._other_formats = dict(FORMATS)
        """Those that could hold every game that is left out."""

    def text(self) -> Iterator[str]:
        """Reads up to the first game at once, to refuse a format that can hold none of them."""
        games = self._held_games()
        first = list(islice(games, 1))
        if self._left_out and not first:
            raise _cannot_hold(self.format, self._left_out, self._other_formats)
        return self.format.write(chain(first, games))

    @property
    def notice(self) -> str:
        """What was left out, once the text has been read. Empty if nothing was."""
        if not self._left_out:
            return ""
        counts = ", ".join(map(self._count_in_words, self._left_out))
        return f"Hands left out, as {self.format.label} cannot hold them: {counts}."

    def _count_in_words(self, cause: str) -> str:
        count, numbers = self._left_out[cause], self._numbers[cause]
        named = [f"#{number}" for number in numbers] + ["..."] * (count > len(numbers))
        return f"{count:,} with {cause}" + (f" ({', '.join(named)})" if numbers else "")

    def _leave_out(self, game: GameRecord, cause: str, *, by_number: bool) -> None:
        self._left_out[cause] += 1
        if by_number and len(self._numbers[cause]) < MOST_HANDS_NAMED:
            self._numbers[cause].append(game.number)
        self._other_formats = {
            name: each for name, each in self._other_formats.items() if each.holds(game)
        }

    def _held_games(self) -> Iterator[ExportedGame]:
        for row in self._other_games.order_by().values("rules").annotate(n=Count("pk")):
            self._left_out[_its_rules(row["rules"])] = row["n"]
            self._other_formats = _that_know(row["rules"], self._other_formats)
        tables = Table.objects.filter(pk__in=self._games.values("table"))
        table_ids = list(tables.order_by("created_at", "pk").values_list("pk", flat=True))
        for game in _loaded(chain.from_iterable(map(self._game_ids, table_ids))):
            record = self._seen(game)
            if obstacle := self.format.obstacle(record):
                self._leave_out(record, obstacle, by_number=len(table_ids) == 1)
            else:
                yield self._exported(game, record, is_one_of_several=len(table_ids) > 1)

    def _game_ids(self, table_id: str) -> Iterator[int]:
        """Pages by game number, so that no cursor stays open during a slow download."""
        rows = self._games.filter(table=table_id).order_by("number").values_list("number", "pk")
        after = 0
        while page := list(rows.filter(number__gt=after)[:GAMES_PER_PAGE]):
            yield from dict(page).values()  # a query that joins the hands repeats games
            if len(page) < GAMES_PER_PAGE:
                break
            after = page[-1][0]

    def _exported(self, game: Game, record: GameRecord, *, is_one_of_several: bool) -> ExportedGame:
        table = game.table
        n_seats = max(table.n_player, record.players[-1].seat)  # the host may have taken seats away
        return ExportedGame(
            record,
            ExportedTable(
                table.name, table_key(table.pk), n_seats, table.is_imported, is_one_of_several
            ),
            id=hand_id(table.pk, game.number),
            started_at=game.started_at,
            own_seat=viewer_in(self._player_id, table, game).seat,
            cuts_short=table.n_games if _ends_early_with(table, record) else None,
            level=_level_of(table, record),
            fingerprint=game.fingerprint,
        )


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InvalidError(f"format must be one of {', '.join(FORMATS)}, not {shortened(name)}")
    return FORMATS[name]


def games_to_export(table: Table, format_name: str, number: int | None = None) -> QuerySet[Game]:
    """A table's games, or one of them. A table with no games yet is judged by its own rules."""
    format_, games = format_named(format_name), finished_games().filter(table=table)
    if not format_.knows(table.rules) and not games.exists():
        raise _cannot_hold(format_, [_its_rules(table.rules)], _that_know(table.rules, FORMATS))
    return games if number is None else games.filter(pk=finished_game(table, number).pk)


def _its_rules(name: str) -> str:
    return f"the {name} rules"


def _that_know(variant: str, formats: Mapping[str, Format]) -> dict[str, Format]:
    return {name: each for name, each in formats.items() if each.knows(variant)}


def _cannot_hold(
    format_: Format, causes: Collection[str], others: Mapping[str, Format]
) -> RefusedError:
    *able, last = others
    refusal = f"{format_.label} cannot hold a game with {' or '.join(causes)}"
    return RefusedError("wrong_format", f"{refusal}. Use {', '.join(able)} or {last}.")


def _loaded(ids: Iterator[int]) -> Iterator[Game]:
    while page := list(islice(ids, GAMES_PER_PAGE)):
        yield from read_games(page)


def _ends_early_with(table: Table, game: GameRecord) -> bool:
    is_last = table.ending == Table.Ending.ONE_PLAYER_LEFT and game.number == table.game_number
    return is_last and sum(player.money > 0 for player in game.players) == 1


def _level_of(table: Table, game: GameRecord) -> int | None:
    """A stored hand has its stakes but not its level, so those must tell."""
    if not table.is_sit_and_go:
        return None
    big_blinds = [level.stakes.big_blind for level in (table.tournament or table).levels]
    return min(bisect_left(big_blinds, game.rules.stakes.big_blind) + 1, len(big_blinds))

"""Goes through the tables, each as it stood at one moment, and through their games in order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from games.house_rules import Outline
from games.models import ArenaPick, Game, Hand, Seat, Table
from games.selectors.audit.books import Books, Stats
from games.selectors.audit.finding import MOST_FINDINGS, Finding, as_damage
from games.selectors.audit.replay import differences, needs_absent_code
from games.selectors.audit.tournaments import audit_tournaments
from games.selectors.reading import pages_of, read_snapshot

GAMES_PER_PAGE = 100


@dataclass
class TableAudit:
    table_id: str
    games: int = 0
    findings: list[Finding] = field(default_factory=list)
    """The audit of a table stops at `MOST_FINDINGS`."""
    not_replayed: Counter[str] = field(default_factory=Counter)
    """How many games lacked their house rules, by what `--rules` would need."""
    is_half_deleted: bool = False
    """The table's deletion was interrupted, so its stacks cannot be checked against its games."""


def audit(table_id: str | None = None) -> list[Finding]:
    """Returns the findings at one table, or at all tables and tournaments."""
    at_tables = [finding for table in audit_tables(table_id) for finding in table.findings]
    return at_tables if table_id else [*at_tables, *chain.from_iterable(audit_tournaments())]


def audit_tables(table_id: str | None = None) -> Iterator[TableAudit]:
    """Audits one table at a time, and skips a table that is deleted meanwhile."""
    tables = Table.objects.all() if table_id is None else Table.objects.filter(pk=table_id)
    for (each,) in chain.from_iterable(pages_of(tables, "pk", size=1000)):
        with read_snapshot():
            result = _audit_table(each)
        if result:
            yield result
    if table_id is None:
        strays = Seat.objects.exclude(table__in=tables.values("pk")).order_by("table_id")
        for lost in strays.values_list("table_id", flat=True).distinct():
            yield TableAudit(lost, findings=[Finding(lost, None, "it is missing, but has seats")])


def _audit_table(table_id: str) -> TableAudit | None:
    result = TableAudit(table_id)
    try:
        if not (table := Table.objects.filter(pk=table_id).first()):
            return None
        for finding in islice(_findings(table, result), MOST_FINDINGS):
            result.findings.append(finding)
    except Exception as error:  # a damaged row can raise anything
        result.findings.append(Finding(table_id, None, as_damage(error)))
    return result


def _findings(table: Table, result: TableAudit) -> Iterator[Finding]:
    books, stats = Books(table), Stats(table)
    is_scripted = table.seats.filter(strategy="script").exists()
    last = 0
    for number, game in _games_of(table):
        result.games += 1
        if last or not is_scripted:  # a script may begin in the middle of a table
            yield from _missing(table, last + 1, number - 1)
        last = number
        if isinstance(game, Finding):
            yield game
        else:
            yield from _findings_in(game, books, is_scripted)
            if game.house_rules and needs_absent_code(game):
                result.not_replayed[Outline.from_json(game.house_rules).typed] += 1
            if not result.findings:
                stats.follow(game)
    yield from _missing(table, last + 1, table.game_number)
    if last > table.game_number:
        yield Finding(table.pk, last, f"the table says that its latest game is {table.game_number}")
    if table.is_from_arena:
        yield from _wrong_picks(table)

    result.is_half_deleted = table.is_being_deleted
    if not result.is_half_deleted:
        yield from books.close()
        if not result.findings:  # stats cannot be judged by games that are wrong themselves
            yield from stats.close()


def _findings_in(game: Game, books: Books, is_scripted: bool) -> Iterator[Finding]:
    table = game.table
    if not game.finished_at and (table.is_finished or game.number < table.game_number):
        yield Finding(table.pk, game.number, "it never finished")
    try:
        yield from books.follow(game)
        for what in differences(game, is_scripted=is_scripted):
            yield Finding(table.pk, game.number, what)
    except Exception as error:
        yield Finding(table.pk, game.number, as_damage(error))


def _games_of(table: Table) -> Iterator[tuple[int, Game | Finding]]:
    for page in pages_of(table.games.all(), "number", size=GAMES_PER_PAGE):
        yield from _loaded(table, [number for (number,) in page])


def _loaded(table: Table, numbers: list[int]) -> list[tuple[int, Game | Finding]]:
    games = table.games.filter(number__in=numbers).order_by("number")
    try:
        return [(game.number, game) for game in games.prefetch_related(*Game.RECORD_RELATIONS)]
    except Exception as error:
        damage = as_damage(error)
    if len(numbers) == 1:
        return [(numbers[0], Finding(table.pk, numbers[0], damage))]
    return [each for number in numbers for each in _loaded(table, [number])]


def _missing(table: Table, first: int, last: int) -> Iterator[Finding]:
    if first <= last:
        others = f", and so are those up to game {last}" if first < last else ""
        yield Finding(table.pk, first, f"it is missing{others}")


def _wrong_picks(table: Table) -> Iterator[Finding]:
    hands = Hand.objects.filter(game__table=table)
    nets = {(each.game_id, each.seat.name): each.money_after - each.money_before for each in hands}
    picks = ArenaPick.objects.filter(game__table=table)
    for game_id, number, name, net in picks.values_list("game", "game__number", "bot__name", "net"):
        if nets.get((game_id, name)) != net:
            yield Finding(table.pk, number, f"the run says that {name} won {net}, unlike the game")

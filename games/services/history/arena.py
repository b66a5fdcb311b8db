"""Stores a run of the arena: its results, and its bots' best and worst games."""

import shlex
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.bots.arena.report import Estimate, Highlight, Report
from games.engine import GameRecord
from games.formats.arena import without_folder
from games.formats.names import printable
from games.models import ArenaBot, ArenaPick, ArenaRun, Game, LedgerEntry, Player, Seat, Table
from games.services.history import game_rows
from games.services.history.archive import store_whole_games
from games.services.tables.settings import draft_table


@transaction.atomic
def save_run(*, report: Report) -> ArenaRun:
    # One game can be one bot's best and another's worst.
    picked = {
        (each.deal, each.rotation): each
        for result in report.results
        for each in (*result.best, *result.worst)
    }
    run = ArenaRun.objects.create(
        table=_new_table(report, n_games=len(picked)),
        seed=report.seed,
        block=report.block,
        deals=report.deals,
        was_interrupted=report.was_interrupted,
        command=shlex.join(map(without_folder, shlex.split(report.command))),
        curve=report.curve,
        duels=[list(map(_duel, each.against)) for each in report.results if each.against],
        disqualified=[
            (name, printable(reason), without_folder(strategy))
            for name, reason, strategy in report.disqualified
        ],
    )
    run.table.name = str(run)
    run.table.save(update_fields=["name"])
    bots = _store_bots(run, report)
    in_order = sorted(picked)
    stored = _store_games(run.table, [picked[each] for each in in_order])
    games = dict(zip(in_order, stored, strict=True))
    ArenaPick.objects.bulk_create(
        ArenaPick(
            bot=bots[result.name],
            game=games[each.deal, each.rotation],
            deal=each.deal,
            rotation=each.rotation,
            net=each.net,
        )
        for result in report.results
        for each in (*result.best, *result.worst)
    )
    return run


def _duel(lead: Estimate | None) -> list[float | None] | None:
    """Rounded, since 200 bots have 40,000 of these."""
    return [each and float(f"{each:.5g}") for each in (lead.mean, lead.margin)] if lead else None


def _new_table(report: Report, *, n_games: int) -> Table:
    rules = report.rules
    amounts = {"money": report.money, "fixed_bet": rules.fixed_bet, "chip_size": 1}
    if rules.has_blinds:
        amounts |= {
            name: getattr(rules.stakes, name) for name in ("small_blind", "big_blind", "ante")
        }
    in_dollars: dict[str, Any] = {
        name: chips and rules.chip.dollars(chips) for name, chips in amounts.items()
    }
    table = draft_table(
        origin=Table.Origin.ARENA,
        rules=rules.name,
        betting=rules.betting.name if rules.betting else "",
        n_player=report.seats,
        n_games=None,
        is_public=False,
        **in_dollars,
    ).table
    table.status, table.ending = Table.Status.FINISHED, Table.Ending.ALL_GAMES_PLAYED
    table.game_number, table.finished_at = n_games, timezone.now()
    table.save(force_insert=True)
    return table


def _store_bots(run: ArenaRun, report: Report) -> dict[str, ArenaBot]:
    numbers = {result.name: number for number, result in enumerate(report.results, start=1)}
    bots = [
        ArenaBot(
            run=run,
            number=numbers[result.name],
            place=place,
            tier=result.tier,
            name=result.name,
            strategy=without_folder(result.strategy),
            mean=result.winnings.mean,
            margin=result.winnings.margin,
            lead=gap.difference.mean if gap else None,
            lead_margin=gap.difference.margin if gap else None,
            faults=result.faults,
        )
        for place, (result, gap) in enumerate(zip_longest(report.ranking, report.gaps), start=1)
    ]
    return {bot.name: bot for bot in ArenaBot.objects.bulk_create(bots)}


def _store_games(table: Table, highlights: Sequence[Highlight]) -> list[Game]:
    names = sorted({player.name for each in highlights for player in each.record.players})
    players = {name: Player.objects.create(name=name, kind=Player.Kind.BOT) for name in names}
    now, games = timezone.now(), []
    for number, each in enumerate(highlights, start=1):
        record = each.record._replace(number=number, rules=table.engine_rules())
        game = game_rows.game_row(table, record, each.deck, now)
        games.append((game, record, _seats_for(game, record, players)))
    store_whole_games(games)
    return [game for game, _, _ in games]


def _seats_for(game: Game, record: GameRecord, players: Mapping[str, Player]) -> game_rows.Seats:
    """Stacks are reset for every game, so each bot buys in before it and cashes out after it."""
    seats = Seat.objects.bulk_create(
        Seat(
            table_id=game.table_id,
            number=each.seat,
            player=players[each.name],
            name=each.name,
            strategy="arena",
            status=Seat.Status.LEFT,
            first_game=game.number,
            left_at=game.started_at,
            has_played=True,
            brought=each.money_before,
            money=each.money,
        )
        for each in record.players
    )
    kind = LedgerEntry.Kind
    moved = [(seat, kind.BUY_IN, seat.brought, game.number - 1) for seat in seats]
    moved += [(seat, kind.CASH_OUT, seat.money, game.number) for seat in seats if seat.money]
    LedgerEntry.objects.bulk_create(
        LedgerEntry(seat=seat, kind=kind, amount=amount, game_number=number)
        for seat, kind, amount, number in moved
    )
    return {seat.number: seat for seat in seats}

"""Saved runs of the arena. Everything in a run is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import QuerySet

from games.bots.arena.report import Estimate, Gap
from games.engine import Cards, GameRecord, PlayerRecord
from games.models import ArenaBot, ArenaPick, ArenaRun, Game
from games.review.charts import Chart, Series, colour_of, short_number
from games.review.error_bars import Bar
from games.selectors.history.games import finished_games, record_for
from games.selectors.players.money_charts import chart_of


@dataclass(frozen=True)
class PickLine:
    pick: ArenaPick
    url: str
    cards: Cards
    board: Cards
    how: str


@dataclass(frozen=True)
class BotLine:
    bot: ArenaBot
    place: int
    """Tied bots share a place."""
    colour: str
    bar: Bar
    per_100: Estimate | None
    best: list[PickLine]
    worst: list[PickLine]


def saved_runs() -> QuerySet[ArenaRun]:
    runs = ArenaRun.objects.select_related("table").prefetch_related("bots")
    return runs.defer("curve").order_by("-pk")


def gaps_of(run: ArenaRun) -> list[Gap]:
    return [
        Gap(
            ahead.name,
            behind.name,
            Estimate(ahead.lead or 0, ahead.lead_margin),
            run.table.deal_noun,
        )
        for ahead, behind in pairwise(run.bots.all())
    ]


def bot_lines(run: ArenaRun, bars: Sequence[Bar]) -> list[BotLine]:
    bots, picks, rules = run.bots.all(), _pick_lines(run), run.table.engine_rules()
    means = [bot.mean for bot in bots]
    lines = []
    for bot, bar in zip(bots, bars, strict=True):
        own = [each for each in picks if each.pick.bot == bot]
        lines.append(
            BotLine(
                bot,
                means.index(bot.mean) + 1,
                colour_of(bot.number),
                bar,
                bot.winnings.in_big_blinds_per_100(rules) if rules.has_blinds else None,
                best=[each for each in own if each.pick.net > 0],
                worst=sorted(
                    (each for each in own if each.pick.net < 0), key=lambda each: each.pick.net
                ),
            )
        )
    return lines


def winnings_chart(run: ArenaRun) -> Chart | None:
    series = [
        Series(
            bot.name,
            colour_of(bot.number),
            [(deals, totals[bot.number - 1]) for deals, totals in run.curve],
        )
        for bot in run.bots.all()
    ]
    return chart_of(series, column_label=short_number)


def picks_of(game: Game) -> list[ArenaPick]:
    """The bots for which this game was one of the best or worst of an arena run."""
    return list(game.picks.select_related("bot")) if game.table.is_from_arena else []


def _pick_lines(run: ArenaRun) -> list[PickLine]:
    games = finished_games().filter(table=run.table).in_bulk()
    lines = []
    for pick in ArenaPick.objects.filter(game__in=games).select_related("bot"):
        game = games[pick.game_id]
        record = record_for(None, run.table, game)
        player = next(each for each in record.players if each.name == pick.bot.name)
        cards = player.hand.cards if player.hand else ()
        how = _how_it_ended(record, player)
        lines.append(PickLine(pick, game.get_absolute_url(), cards, record.board, how))
    return lines


def _how_it_ended(game: GameRecord, player: PlayerRecord) -> str:
    if player.has_folded:
        return "folded"
    if not (game.had_showdown and player.hand):
        return "everybody else folded"
    return player.hand.description

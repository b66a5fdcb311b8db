"""Saved runs of the arena. Everything in a run is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from django.db.models import QuerySet

from games.bots.arena.report import Disqualified, Estimate, Gap, places_of
from games.engine import Cards, GameRecord, PlayerRecord
from games.models import ArenaBot, ArenaPick, ArenaRun, Game
from games.review.charts import Chart, Series, colour_of, short_number
from games.review.error_bars import Bar
from games.selectors.history.games import finished_games, record_for
from games.selectors.players.money_charts import chart_of

MOST_LINES_OF_LEAGUE = 8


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


@dataclass(frozen=True)
class Picks:
    best: list[PickLine]
    worst: list[PickLine]


@dataclass(frozen=True)
class Duel:
    rival: BotLine
    lead: Estimate | None
    """How much more a bot won than this rival in the games that they shared, if there were any."""


def saved_runs() -> QuerySet[ArenaRun]:
    runs = ArenaRun.objects.select_related("table").prefetch_related("bots")
    return runs.defer("curve", "duels").order_by("-pk")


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


def disqualified_in(run: ArenaRun) -> list[Disqualified]:
    return [Disqualified(*each) for each in run.disqualified]


def bot_lines(run: ArenaRun, bars: Sequence[Bar]) -> list[BotLine]:
    bots, rules = run.bots.all(), run.table.engine_rules()
    return [
        BotLine(
            bot,
            place,
            colour_of(bot.number),
            bar,
            bot.winnings.in_big_blinds_per_100(rules) if rules.has_blinds else None,
        )
        for bot, place, bar in zip(bots, places_of([bot.result for bot in bots]), bars, strict=True)
    ]


def duels_of(run: ArenaRun, bot: ArenaBot, rivals: Sequence[BotLine]) -> list[Duel]:
    """Only a league has them."""
    if not run.duels:
        return []
    stored = [run.duels[bot.number - 1][rival.bot.number - 1] for rival in rivals]
    return [Duel(rival, row and Estimate(*row)) for rival, row in zip(rivals, stored, strict=True)]


def picks_by_bot(run: ArenaRun, bots: Sequence[ArenaBot]) -> list[Picks]:
    picks = ArenaPick.objects.filter(bot__in=bots).select_related("bot")
    games = finished_games().filter(pk__in=picks.values("game")).in_bulk()
    lines = [_pick_line(run, pick, games[pick.game_id]) for pick in picks if pick.game_id in games]
    by_bot = ([line for line in lines if line.pick.bot == bot] for bot in bots)
    return [
        Picks(
            best=[line for line in own if line.pick.net > 0],
            worst=sorted((line for line in own if line.pick.net < 0), key=attrgetter("pick.net")),
        )
        for own in by_bot
    ]


def winnings_chart(run: ArenaRun) -> Chart | None:
    series = [
        Series(
            bot.name,
            colour_of(bot.number),
            [(deals, totals[bot.number - 1]) for deals, totals in run.curve],
        )
        for bot in list(run.bots.all())[: MOST_LINES_OF_LEAGUE if run.tiers else None]
    ]
    return chart_of(series, column_label=short_number)


def picks_of(game: Game) -> list[ArenaPick]:
    """The bots for which this game was one of the best or worst of an arena run."""
    return list(game.picks.select_related("bot")) if game.table.is_from_arena else []


def _pick_line(run: ArenaRun, pick: ArenaPick, game: Game) -> PickLine:
    record = record_for(None, run.table, game)
    player = next(each for each in record.players if each.name == pick.bot.name)
    cards = player.hand.cards if player.hand else ()
    how = _how_it_ended(record, player)
    return PickLine(pick, game.get_absolute_url(), cards, record.board, how)


def _how_it_ended(game: GameRecord, player: PlayerRecord) -> str:
    if player.has_folded:
        return "folded"
    if not (game.had_showdown and player.hand):
        return "everybody else folded"
    return player.hand.description

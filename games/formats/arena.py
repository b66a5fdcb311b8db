"""An arena's report as text, JSON and CSV. docs/reference/bots.md describes them."""

import re
from collections.abc import Sequence

from games.bots.arena.report import (
    Disqualified,
    Estimate,
    Report,
    Result,
    decimals_for,
    places_of,
    tiers_in_words,
)
from games.engine import Rules
from games.formats.names import printable
from games.formats.record import Json
from games.formats.spreadsheet import Cell, csv_text
from games.plurals import counted

CSV_COLUMNS = (
    *("name", "file", "place", "tier", "mean", "low", "high", "bb_per_100"),
    *("deals", "faults", "disqualified"),
)


def report_json(report: Report) -> Json:
    return {
        "results": [_result_json(result, report) for result in report.results],
        "disqualified": [
            {"name": each.name, "reason": each.reason} for each in report.disqualified
        ],
        "gaps": [
            {"ahead": gap.ahead, "behind": gap.behind, **_estimate_json(gap.difference)}
            | {"significant": gap.difference.is_significant, "verdict": gap.verdict}
            for gap in report.gaps
        ],
        "rules": report.rules.name,
        "betting": report.rules.betting and report.rules.betting.name,
        "deals": report.deals,
        "games": report.games,
        "seats": report.seats,
        "block": report.block,
        "seed": report.seed,
        "interrupted": report.was_interrupted,
    }


def report_text(report: Report) -> str:
    rules = report.rules
    game = rules.title if rules.betting else f"The {rules.title.lower()} game"
    deals = f"{counted(report.deals, 'deal')} in blocks of {report.block:,}"
    ranking = report.ranking
    winnings = [result.winnings for result in ranking]
    columns = [["$ a game", *_means(winnings)], ["95% interval", *_intervals(winnings)]]
    if rules.has_blinds:
        in_blinds = [each.in_big_blinds_per_100(rules) for each in winnings]
        columns += [["BB/100", *_means(in_blinds, 1)], ["95% interval", *_intervals(in_blinds, 1)]]
    if any(result.faults for result in ranking):
        columns.append(["Faults", *(f"{result.faults:,}" for result in ranking)])
    if report.is_league:
        columns.insert(0, ["Tier", *(str(result.tier) for result in ranking)])
    if report.seats < len(ranking):
        deals = f"{len(ranking)} bots at tables of {report.seats}, each for {deals}"
    lines = [
        f"{game}: {deals}, {report.games:,} games, seed {report.seed}",
        "",
        *_table(["Bot", *(result.name for result in ranking)], columns),
        "",
        *_who_is_who(report.results),
        *(_league_notes(report) if report.is_league else (gap.verdict for gap in report.gaps)),
    ]
    return "\n".join(map(printable, lines))


def marks_csv(
    ranking: Sequence[Result], disqualified: Sequence[Disqualified], rules: Rules, deals: int
) -> str:
    """`file` stays text where a spreadsheet would take a name such as 007 for a number."""
    rows: list[Sequence[Cell]] = [CSV_COLUMNS]
    for result, place in zip(ranking, places_of(ranking), strict=True):
        won = result.winnings
        per_100 = won.in_big_blinds_per_100(rules).mean if rules.has_blinds else None
        figures = (each and round(each, 6) for each in (won.mean, won.low, won.high, per_100))
        file = without_folder(result.strategy)
        rows.append((result.name, file, place, result.tier, *figures, deals, result.faults, None))
    blanks = [None] * (len(CSV_COLUMNS) - 3)
    rows += [
        (each.name, without_folder(each.strategy), *blanks, each.reason) for each in disqualified
    ]
    return "\N{BYTE ORDER MARK}" + csv_text(rows)  # or Excel would garble accents


def without_folder(typed: str) -> str:
    """Results get published, and a folder's name can say who owns the machine."""
    return printable(re.split(r"[/\\]", typed)[-1]) or "FOLDER"


def _league_notes(report: Report) -> list[str]:
    notes = [tiers_in_words(report.ranking[-1].tier or 1)]
    if report.disqualified:
        notes += ["", "Disqualified:"]
    return notes + [f"  {each.name}: {each.reason}" for each in report.disqualified]


def _who_is_who(results: Sequence[Result]) -> list[str]:
    """Classes that share a name are numbered, so these lines say which file each came from."""
    lines = [
        f"{result.name} is {result.strategy}"
        for result in results
        if any(
            other.name.partition(" #")[0] == result.name.partition(" #")[0]
            and other.strategy != result.strategy
            for other in results
        )
    ]
    return [*lines, ""] if lines else []


def _result_json(result: Result, report: Report) -> Json:
    rules = report.rules
    in_blinds = result.winnings.in_big_blinds_per_100(rules) if rules.has_blinds else None
    return {
        "strategy": result.strategy,
        **_estimate_json(result.winnings),
        "name": result.name,
        "bb_per_100": in_blinds and _estimate_json(in_blinds),
        "faults": result.faults,
        "tier": result.tier,
        "against": {
            other.name: _estimate_json(lead)
            for other, lead in zip(report.results, result.against, strict=False)
            if lead
        },
    }


def _estimate_json(estimate: Estimate) -> Json:
    return {"mean": estimate.mean, "low": estimate.low, "high": estimate.high}


def _means(estimates: Sequence[Estimate], decimals: int | None = None) -> list[str]:
    return [_signed(each.mean, decimals or _decimals(estimates)) for each in estimates]


def _intervals(estimates: Sequence[Estimate], decimals: int | None = None) -> list[str]:
    places = decimals or _decimals(estimates)
    return [
        "unknown"
        if each.low is None or each.high is None
        else f"{_signed(each.low, places)} to {_signed(each.high, places)}"
        for each in estimates
    ]


def _decimals(estimates: Sequence[Estimate]) -> int:
    return max(decimals_for(each.margin) for each in estimates)


def _signed(amount: float, decimals: int) -> str:
    return f"{amount:{'+' if amount else ''},.{decimals}f}"


def _table(names: list[str], columns: list[list[str]]) -> list[str]:
    padded = [[name.ljust(max(map(len, names))) for name in names]]
    padded += [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    return ["   ".join(row) for row in zip(*padded, strict=True)]

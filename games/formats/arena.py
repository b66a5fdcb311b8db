"""An arena's report as text and as JSON. docs/reference/bots.md describes both."""

from collections.abc import Sequence

from games.bots.arena.report import Estimate, Report, Result, decimals_for
from games.engine import Rules
from games.formats.names import printable
from games.formats.record import Json


def report_json(report: Report) -> Json:
    return {
        "results": [_result_json(result, report.rules) for result in report.results],
        "gaps": [
            {"ahead": gap.ahead, "behind": gap.behind, **_estimate_json(gap.difference)}
            | {"significant": gap.difference.is_significant, "verdict": gap.verdict}
            for gap in report.gaps
        ],
        "rules": report.rules.name,
        "betting": report.rules.betting and report.rules.betting.name,
        "deals": report.deals,
        "games": report.games,
        "block": report.block,
        "seed": report.seed,
        "interrupted": report.was_interrupted,
    }


def report_text(report: Report) -> str:
    rules = report.rules
    game = rules.title if rules.betting else f"The {rules.title.lower()} game"
    deals = f"{report.deals:,} deal{'s' * (report.deals != 1)} in blocks of {report.block:,}"
    ranking = report.ranking
    winnings = [result.winnings for result in ranking]
    columns = [["$ a game", *_means(winnings)], ["95% interval", *_intervals(winnings)]]
    if rules.has_blinds:
        in_blinds = [each.in_big_blinds_per_100(rules) for each in winnings]
        columns += [["BB/100", *_means(in_blinds, 1)], ["95% interval", *_intervals(in_blinds, 1)]]
    if any(result.faults for result in ranking):
        columns.append(["Faults", *(f"{result.faults:,}" for result in ranking)])
    lines = [
        f"{game}: {deals}, {report.games:,} games, seed {report.seed}",
        "",
        *_table(["Bot", *(result.name for result in ranking)], columns),
        "",
        *_who_is_who(report.results),
        *(gap.verdict for gap in report.gaps),
    ]
    return "\n".join(map(printable, lines))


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


def _result_json(result: Result, rules: Rules) -> Json:
    in_blinds = result.winnings.in_big_blinds_per_100(rules) if rules.has_blinds else None
    return {
        "strategy": result.strategy,
        **_estimate_json(result.winnings),
        "name": result.name,
        "bb_per_100": in_blinds and _estimate_json(in_blinds),
        "faults": result.faults,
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

import json
import secrets
from argparse import ArgumentTypeError
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from games.bots import BUILT_INS, BotError
from games.bots.arena.entries import MOST_BOTS, Entries
from games.bots.arena.match import Match
from games.bots.arena.pool import play_blocks, usable_cores
from games.bots.arena.referee import StoppedByFaultError
from games.bots.arena.report import Report
from games.bots.arena.scoreboard import Scoreboard
from games.bots.arena.sizes import DEALS, DEALS_AT_SEVERAL_TABLES, USUAL_SEATS, Sizes
from games.engine import MAX_PLAYERS
from games.formats.arena import marks_csv, report_json, report_text
from games.formats.names import printable
from games.management import base
from games.management.base import (
    BOT_TIMEOUT,
    BOTS_DO_NOT_KNOW,
    add_fault_flags,
    defer_ctrl_c,
    number_between,
    whole_number_between,
)
from games.management.database import prepare_database
from games.management.plans import add_setting_flags, settings_given, terminal_draft
from games.management.progress import progress
from games.models import Table
from games.models.declaration import ARENA
from games.models.settings import MAX_MONEY, MAX_TERMINAL_GAMES, SETTINGS
from games.services.history.arena import save_run

MOST_DEALS_FOR_PRECISION = 1_000_000
MOST_WORKERS = 256
LARGEST_SEED = 2**63 - 1

count_of_deals = whole_number_between(1, MAX_TERMINAL_GAMES)


class Command(base.Command):
    help = "Plays strategies against each other, with the luck of the cards cancelled out."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "strategies",
            nargs="+",
            metavar="STRATEGY",
            help=f"2 to {MOST_BOTS} bots: FOLDER, file.py, file.py:Class, {', '.join(BUILT_INS)}",
        )
        add(
            "--games",
            type=count_of_deals,
            metavar="N",
            help=f"how many deals each bot plays, from every seat ({DEALS:,}, "
            f"or {DEALS_AT_SEVERAL_TABLES:,} at several tables)",
        )
        add(
            "--seats",
            type=whole_number_between(2, MAX_PLAYERS),
            metavar="N",
            help=f"at each of a league's tables ({USUAL_SEATS}, unless the bots fit at one)",
        )
        add(
            "--precision",
            type=number_between(0.0001, MAX_MONEY),
            metavar="DOLLARS",
            help="stop once every interval is within this of its mean, "
            f"or after --games ({MOST_DEALS_FOR_PRECISION:,})",
        )
        add(
            "--block",
            type=count_of_deals,
            metavar="N",
            help="deals after which a bot starts afresh (100, or fewer in a short run)",
        )
        add(
            "--seed",
            type=whole_number_between(-LARGEST_SEED, LARGEST_SEED),
            metavar="N",
            help="makes the run repeatable",
        )
        add(
            "--workers",
            type=whole_number_between(1, MOST_WORKERS),
            metavar="N",
            help="how many processes (one for each core)",
        )
        add("--json", action="store_true", help="print the results as JSON")
        add("--csv", type=_csv_file, metavar="FILE", help="write the ranking, for a spreadsheet")
        add("--save", action="store_true", help="store the run, for the site to show")
        add_setting_flags(parser, ARENA)

        add = add_fault_flags(parser).add_argument
        add("--deal", type=count_of_deals, metavar="N", help="play only its block, up to this deal")

    def handle(self, *args: Any, **options: Any) -> None:
        draft = terminal_draft(**settings_given(options))
        rules = draft.table.engine_rules()
        if (options["seats"] or 0) > (most := rules.max_players()):
            raise CommandError(f"--seats: {rules.label} has at most {most}", returncode=2)
        entries = Entries(options["strategies"], rules, is_league=bool(options["seats"]))
        if options["deal"] and entries.is_league:
            raise CommandError("--deal is not for a league: --seed repeats a fault", returncode=2)
        for warning in draft.warnings:
            self.notify(warning)
        if rules.is_house and not all(recipe.path for recipe in entries.recipes):
            self.notify(BOTS_DO_NOT_KNOW)
        # These come first, so that no long run is lost to a bad folder.
        if options["save"]:
            prepare_database()
        if options["csv"]:
            _write(options["csv"], "", mode="a")

        scores, was_interrupted = self._play_fairly(entries, draft.table, options)
        for _, fault in sorted(scores.first_faults.items()):
            first = fault.as_error(scores.match)
            self.notify(printable(f"A bot's first fault: {first}"))
            self.print_trace(first)
        if entries.left_out:
            self.notify(printable(f"Left out, as no bot: {', '.join(entries.left_out)}"))
        if not scores.deals:
            raise CommandError("stopped before the first block was done", returncode=130)

        report = scores.report(entries.disqualified, was_interrupted=was_interrupted)
        self._publish(report, options)
        if was_interrupted:
            raise CommandError(f"stopped after {scores.deals:,} deals", returncode=130)
        if options["precision"] and not scores.is_within(options["precision"], fewest_blocks=2):
            self.notify(f"{scores.deals:,} deals were too few for that precision. Raise --games.")

    def _play_fairly(
        self, entries: Entries, table: Table, options: dict[str, Any]
    ) -> tuple[Scoreboard, bool]:
        """A league starts again without whoever it disqualifies, so that they sway no result."""
        seed = secrets.randbelow(10**9) if options["seed"] is None else options["seed"]
        while len(entries.recipes) >= 2:
            match, deals = _plan(entries, table, seed, options)
            try:
                return _play(match, deals, options)
            except StoppedByFaultError as stop:
                if not entries.is_league:
                    self.print_trace(error := stop.faults[0].as_error(match))
                    raise error from None
                for fault in stop.faults:
                    entries.drop(match.recipes[fault.call.bot], fault)
                    if not fault.has_no_strategy:
                        self.print_trace(error := fault.as_error(match))
                        self.notify(printable(f"Disqualified with seed {seed}: {error}"))
        reasons = "".join(f". {each.name}: {each.reason}" for each in entries.disqualified)
        raise BotError(f"fewer than two bots are left{reasons}")

    def _publish(self, report: Report, options: dict[str, Any]) -> None:
        self.stdout.write(
            json.dumps(report_json(report)) if options["json"] else report_text(report)
        )
        if options["save"]:
            url = save_run(report=report).get_absolute_url()
            self.notify(f"Saved. `pokersite serve` shows it at {url}")
        if options["csv"]:
            marks = marks_csv(report.ranking, report.disqualified, report.rules, report.deals)
            _write(options["csv"], marks)


def _plan(
    entries: Entries, table: Table, seed: int, options: dict[str, Any]
) -> tuple[Match, range]:
    flags = {SETTINGS[name].flag: str(value) for name, value in settings_given(options).items()}
    if options["timeout"] != BOT_TIMEOUT:
        flags["--timeout"] = f"{options['timeout']:g}"
    if options["seats"]:
        flags["--seats"] = str(options["seats"])
    wanted = options["games"] or (MOST_DEALS_FOR_PRECISION if options["precision"] else None)
    match, deals = Sizes(wanted, options["block"], options["seats"]).fit(
        Match(
            recipes=tuple(entries.recipes),
            rules=table.engine_rules(),
            money=table.money,
            seed=seed,
            folds_on_fault=options["fold_on_fault"],
            keeps_highlights=options["save"],
            is_league=entries.is_league,
            arguments=entries.arguments,
            flags=[word for flag in flags.items() for word in flag],
        )
    )
    return match, _deals_up_to(options, match.block) if options["deal"] else range(1, deals + 1)


def _csv_file(typed: str) -> str:
    """`--csv *.py` must not overwrite the first bot."""
    if not typed.lower().endswith(".csv"):
        raise ArgumentTypeError(f"expected a file that ends in .csv, not {typed}")
    return typed


def _write(path: str, text: str, mode: str = "w") -> None:
    try:
        with Path(path).open(mode, encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None


def _deals_up_to(options: dict[str, Any], block: int) -> range:
    """Starts at the deal's block, so that a bot that learns reaches the same state."""
    if options["games"] or options["precision"] or options["save"]:
        raise CommandError("--deal takes no --games, --precision or --save", returncode=2)
    last = options["deal"]
    return range(last - (last - 1) % block, last + 1)


def _play(match: Match, deals: range, options: dict[str, Any]) -> tuple[Scoreboard, bool]:
    scores, precision = Scoreboard(match), options["precision"]
    with defer_ctrl_c() as stopped, progress(len(deals), "deals") as show:
        blocks = play_blocks(
            match,
            deals,
            workers=options["workers"] or usable_cores(),
            timeout=options["timeout"],
            should_stop=stopped.is_set,
        )
        with closing(blocks):
            for block in blocks:
                scores.add(block)
                show(scores.deals)
                if precision and scores.is_within(precision):
                    return scores, False
    return scores, scores.deals < len(deals)

import json
import secrets
from contextlib import closing
from typing import Any

from django.core.management import CommandError, CommandParser

from games.bots import BUILT_INS, BotError
from games.bots.arena.match import Match, default_block
from games.bots.arena.pool import play_blocks, usable_cores
from games.bots.arena.scoreboard import Scoreboard
from games.bots.loading import find_strategy
from games.formats.arena import report_json, report_text
from games.formats.names import printable
from games.management import base
from games.management.base import (
    BOT_TIMEOUT,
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

DEALS = 10_000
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
            help=f"two or more of: file.py:Class, {', '.join(BUILT_INS)}",
        )
        add(
            "--games",
            type=count_of_deals,
            metavar="N",
            help=f"how many deals, each played once for each bot ({DEALS:,})",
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
        add("--save", action="store_true", help="store the run, for the site to show")
        add_setting_flags(parser, ARENA)

        add = add_fault_flags(parser).add_argument
        add("--deal", type=count_of_deals, metavar="N", help="play only its block, up to this deal")

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = options["games"] or (MOST_DEALS_FOR_PRECISION if options["precision"] else DEALS)
        draft = terminal_draft(**settings_given(options))
        match = _match(options, draft.table, options["block"] or default_block(wanted))
        for warning in draft.warnings:
            self.notify(warning)
        deals = _deals_up_to(options, match.block) if options["deal"] else range(1, wanted + 1)
        if options["save"]:
            prepare_database()  # first, so that no long run is lost to a bad data folder
        try:
            scores, was_interrupted = _play(match, deals, options)
        except BotError as error:
            self.print_trace(error)
            raise
        for _, fault in sorted(scores.first_faults.items()):
            first = fault.as_error(match)
            self.notify(printable(f"A bot's first fault: {first}"))
            self.print_trace(first)
        if not scores.deals:
            raise CommandError("stopped before the first block was done", returncode=130)

        report = scores.report(was_interrupted=was_interrupted)
        self.stdout.write(
            json.dumps(report_json(report)) if options["json"] else report_text(report)
        )
        if options["save"]:
            url = save_run(report=report).get_absolute_url()
            self.notify(f"Saved. `pokersite serve` shows it at {url}")
        if was_interrupted:
            raise CommandError(f"stopped after {scores.deals:,} deals", returncode=130)
        if options["precision"] and not scores.is_within(options["precision"], fewest_blocks=2):
            self.notify(f"{scores.deals:,} deals were too few for that precision. Raise --games.")


def _match(options: dict[str, Any], table: Table, block: int) -> Match:
    strategies, rules = options["strategies"], table.engine_rules()
    most = rules.max_players()
    if not 2 <= len(strategies) <= most:
        raise CommandError(f"name 2 to {most} strategies, not {len(strategies)}", returncode=2)
    flags = {SETTINGS[name].flag: str(value) for name, value in settings_given(options).items()}
    if options["timeout"] != BOT_TIMEOUT:
        flags["--timeout"] = f"{options['timeout']:g}"
    return Match(
        recipes=[find_strategy(typed, rules) for typed in strategies],
        rules=rules,
        money=table.money,
        seed=secrets.randbelow(10**9) if options["seed"] is None else options["seed"],
        block=block,
        folds_on_fault=options["fold_on_fault"],
        keeps_highlights=options["save"],
        flags=[word for flag in flags.items() for word in flag],
    )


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

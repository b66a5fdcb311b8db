import json
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import STRUCTURES, VARIANTS
from games.formats.record import game_json
from games.formats.transcript import early_ending, transcript
from games.management import base
from games.management.base import defer_ctrl_c, whole_number
from games.management.database import prepare_database
from games.management.plans import Plan, plan_bots, plan_script
from games.management.progress import with_progress
from games.management.prompts import QUESTIONS, ask_for
from games.services.history.archive import Archive
from games.services.tables.settings import TerminalSettings

SETTINGS = (
    *("n_player", "n_games", "rules", "betting", "money", "threshold", "fixed_bet", "format"),
    *("small_blind", "big_blind", "ante", "is_big_blind_ante", "games_per_level"),
)


class Command(base.Command):
    help = "Lets bots play a table at once, prints it, and stores it for the site."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "n_player",
            nargs="?",
            type=whole_number,
            help="how many players, 2 to 23, or to 10 in Hold'em",
        )
        add("n_games", nargs="?", type=whole_number, help="how many games")
        add("--rules", help=f"the kind of poker: {', '.join(VARIANTS)} (classic)")
        add("--betting", help=f"{', '.join(STRUCTURES)} (the game's own)")
        add(
            "--money",
            type=whole_number,
            metavar="N",
            help="each player's starting money (10, or 100 big blinds in Hold'em)",
        )
        add("--seed", type=whole_number, metavar="N", help="makes the run repeatable")
        add("--script", metavar="FILE", help="take cards and decisions from game records")
        add("--json", action="store_true", help="print one game record a line")
        add("--no-save", action="store_true", help="store nothing")

        add = parser.add_argument_group("the classic game").add_argument
        add("--threshold", type=whole_number, metavar="R", help="bots fold a worse rank (8)")
        add("--fixed-bet", type=whole_number, metavar="N", help="the only bet allowed (any)")

        add = parser.add_argument_group("Hold'em").add_argument
        add("--format", help="cash (the default), or sit_and_go for blinds that rise")
        add("--small-blind", type=whole_number, metavar="N", help="(1)")
        add("--big-blind", type=whole_number, metavar="N", help="(twice the small blind)")
        add("--ante", type=whole_number, metavar="N", help="(0)")
        add(
            "--big-blind-ante",
            action="store_const",
            const=True,
            dest="is_big_blind_ante",
            help="the big blind alone pays the ante",
        )
        add("--games-per-level", type=whole_number, metavar="N", help="of a sit-and-go (10)")

    def handle(self, *args: Any, **options: Any) -> None:
        plan = _plan(options)
        for warning in plan.settings.warnings:
            self.notify(warning)
        if options["no_save"]:
            self._play(plan, None, as_json=options["json"])
            return

        prepare_database()
        archive = Archive(settings=plan.settings, strategy=plan.strategy)
        try:
            self._play(plan, archive, as_json=options["json"])
        finally:
            if stored := archive.close():
                games, url = stored.game_number, stored.get_absolute_url()
                self.notify(f"Saved up to game {games:,}. `pokersite serve` shows it at {url}")

    def _play(self, plan: Plan, archive: Archive | None, *, as_json: bool) -> None:
        with defer_ctrl_c() as stopped:
            for game in with_progress(plan.games, plan.count):
                record = game.record()
                if archive:
                    archive.add(record, game.deck)
                self.stdout.write(json.dumps(game_json(record)) if as_json else transcript(record))
                if stopped.is_set():
                    raise CommandError(f"stopped after game {record.number}", returncode=130)
        if record.number < plan.settings.n_games:
            say = self.notify if as_json else self.stdout.write
            say(early_ending(record, plan.settings.n_games))


def _plan(options: dict[str, Any]) -> Plan:
    given = {name: options[name] for name in SETTINGS if options[name] is not None}
    settings = TerminalSettings.of(**given)  # refuses a bad option before anything is asked or read
    if options["script"] is not None:
        if given.keys() - {"rules"} or options["seed"] is not None:
            raise CommandError("a script sets its own table: add only --json or --no-save to it")
        if settings.format:
            raise CommandError("a script is for the classic game; `import_hands` reads Hold'em")
        return plan_script(options["script"])

    if missing := [name for name in QUESTIONS if name not in given]:
        given |= ask_for(missing)
    return plan_bots(TerminalSettings.of(**given), options["seed"])

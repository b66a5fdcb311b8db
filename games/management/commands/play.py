import json
import sys
from contextlib import redirect_stdout
from typing import Any

from django.core.management import CommandError, CommandParser

from games.formats.record import game_json
from games.formats.transcript import early_ending, transcript
from games.management import base
from games.management.base import BOTS_DO_NOT_KNOW, defer_ctrl_c, whole_number
from games.management.database import prepare_database
from games.management.plans import (
    Plan,
    add_setting_flags,
    plan_bots,
    plan_script,
    settings_given,
    terminal_draft,
)
from games.management.progress import with_progress
from games.management.prompts import QUESTIONS, ask_for
from games.models.declaration import PLAY
from games.models.settings import SETTINGS
from games.services.history.archive import Archive


class Command(base.Command):
    help = "Lets bots play a table at once, prints it, and stores it for the site."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("n_player", nargs="?", type=whole_number, help=SETTINGS["n_player"].description)
        add("n_games", nargs="?", type=whole_number, help="how many games")
        add("--seed", type=whole_number, metavar="N", help="makes the run repeatable")
        add("--script", metavar="FILE", help="take cards and decisions from game records")
        add("--json", action="store_true", help="print one game record a line")
        add("--no-save", action="store_true", help="store nothing")
        add_setting_flags(parser, PLAY)

    def handle(self, *args: Any, **options: Any) -> None:
        plan = _plan(options)
        for warning in plan.draft.warnings:
            self.notify(warning)
        if plan.draft.table.variant.is_house and options["script"] is None:
            self.notify(BOTS_DO_NOT_KNOW)
        if options["no_save"]:
            self._play(plan, None, as_json=options["json"])
            return

        prepare_database()
        archive = Archive(table=plan.draft.table, strategy=plan.strategy)
        try:
            self._play(plan, archive, as_json=options["json"])
        finally:
            if stored := archive.close():
                last, url = f"{stored.deal_noun} {stored.game_number:,}", stored.get_absolute_url()
                self.notify(f"Saved up to {last}. `pokersite serve` shows it at {url}")

    def _play(self, plan: Plan, archive: Archive | None, *, as_json: bool) -> None:
        # What house rules print must not mix with the games.
        with defer_ctrl_c() as stopped, redirect_stdout(sys.stderr):
            for game in with_progress(plan.games, plan.count):
                record = game.record()
                if archive:
                    archive.add(record, game.deck)
                self.stdout.write(json.dumps(game_json(record)) if as_json else transcript(record))
                if stopped.is_set():
                    last = f"{plan.draft.table.deal_noun} {record.number}"
                    raise CommandError(f"stopped after {last}", returncode=130)
        if (planned := plan.draft.table.n_games) and record.number < planned:
            say = self.notify if as_json else self.stdout.write
            say(early_ending(record, planned))


def _plan(options: dict[str, Any]) -> Plan:
    given = settings_given(options)
    draft = terminal_draft(**given)  # refuses a bad option before anything is asked or read
    if options["script"] is not None:
        if given.keys() - {"rules"} or options["seed"] is not None:
            raise CommandError("a script sets its own table: add only --json or --no-save to it")
        if draft.table.has_blinds:
            raise CommandError("a script is for the classic game; `import_hands` reads the others")
        return plan_script(options["script"], draft.table.variant)

    if missing := [name for name in QUESTIONS if name not in given]:
        draft = terminal_draft(**given, **ask_for(missing))
    return plan_bots(draft, options["seed"])

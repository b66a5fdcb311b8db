import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from games.formats.money import net_of
from games.formats.names import printable
from games.formats.reading.files import replay_path
from games.formats.reading.replay import Replay
from games.management import base
from games.management.database import prepare_database
from games.management.parallel import parallel_map
from games.services.history.importing import Imported, Importer


class Command(base.Command):
    help = "Replays and stores PHH files, PokerStars text and Poker Now logs."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="+", type=Path, metavar="PATH", help="a file, a zip or a folder")
        add("--check", action="store_true", help="store nothing")
        add("--json", action="store_true", help="print one JSON object a hand")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["check"]:
            prepare_database()
        counts: Counter[str] = Counter()
        for path in options["paths"]:
            for hand in _checked(path) if options["check"] else self._stored(path):
                self.stdout.write(_json_line(hand) if options["json"] else _text_line(hand.replay))
                counts[hand.outcome] += 1

        summary = f"{counts['stored'] + counts['known']:,} ok, {counts['refused']:,} refused"
        if not options["check"]:
            summary += f"; {counts['stored']:,} stored, {counts['known']:,} there already"
        if counts["refused"]:
            raise CommandError(summary)
        self.notify(summary)

    def _stored(self, path: Path) -> Iterator[Imported]:
        importer = Importer(path.absolute().name)
        yield from importer.store(replay_path(path, parallel_map))
        for table in importer.tables.values():
            link = (settings.PUBLIC_URL or "") + table.get_absolute_url()
            self.notify(f"`pokersite serve` shows them at {link}, only to those who have that link")


def _checked(path: Path) -> Iterator[Imported]:
    return (Imported(replay, is_stored=False) for replay in replay_path(path, parallel_map))


def _json_line(hand: Imported) -> str:
    replay, game = hand.replay, hand.replay.record
    return json.dumps(
        {
            "source": replay.source,
            "status": "refused" if replay.error else "ok",
            "finishing_stacks": replay.finishing_stacks,
            "players": game and [player.name for player in game.players],
            "nets": game and [net_of(game, player) for player in game.players],
            "rake": game and game.chip.dollars(game.rake),
            "currency": (game and game.chip.currency) or None,
            "warnings": replay.warnings,
            "error": replay.error,
            "stored": hand.is_stored,
        }
    )


def _text_line(replay: Replay) -> str:
    if not (game := replay.record) or replay.finishing_stacks is None:
        return printable(f"{replay.source}: refused: {replay.error}")
    stacks = ", ".join(
        "?" if stack is None else game.chip.digits(player.money)
        for player, stack in zip(game.players, replay.finishing_stacks, strict=True)
    )
    rake = f"; rake {game.chip.digits(game.rake)}" if game.rake else ""
    warnings = "".join(f" (warning: {warning})" for warning in replay.warnings)
    return printable(f"{replay.source}: ok: {stacks}{rake}{warnings}")

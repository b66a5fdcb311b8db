"""The history that people upload: for themselves or, as co-hosts, for a club."""

import logging
import time
from collections.abc import Sequence
from io import BytesIO

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from games import limits
from games.formats.names import MAX_NAME_LENGTH, printable
from games.models import Club, Game, Member, Player, Table, Upload
from games.services.clubs.nights import record_nights
from games.services.clubs.permissions import require_host, require_member
from games.services.errors import RefusedError, UnknownTableError
from games.services.history.uploads import Report, import_files
from games.services.play.bot_limits import is_disk_low
from games.services.tables.creation import delete_table

logger = logging.getLogger(__name__)

# On SQLite every table waits while a batch is written, so batches are small. A rest follows each,
# as a multiple of its time: long while people play, and otherwise enough to let another writer in.
HANDS_PER_TRANSACTION, LONG_REST, SHORT_REST = 5, 5, 0.25
MOST_SECONDS_OF_REST = SECONDS_BETWEEN_REPORTS = 0.5
PROBLEMS_LISTED, LONGEST_PROBLEM = 20, 300

Files = Sequence[tuple[str, bytes]]
"""Each with its name."""


def imports_of(player_id: int | None) -> QuerySet[Table]:
    """Includes those that the player has added to a club."""
    imported = Table.objects.filter(origin=Table.Origin.IMPORTED, host__isnull=False)
    return imported.filter(host=player_id)


def hands_stored(player_id: int | None) -> int:
    return int(imports_of(player_id).aggregate(n=Sum("game_number", default=0))["n"])


@transaction.atomic
def begin_upload(*, owner: Player, files: Files, club_id: str | None) -> Upload:
    """Makes the checks that can be made at once. `run_upload` does the rest."""
    if club_id:
        require_host(require_member(club_id, owner.pk), "add history to it")
    import_files(_opened(files), owner=owner)  # it checks the size now, and reads nothing yet
    _require_storage(hands_stored(owner.pk))
    Player.objects.select_for_update(no_key=True).get(pk=owner.pk)  # against a double tap
    _require_not_running(owner.pk)
    Upload.objects.filter(owner=owner).delete()
    others = f" and {len(files) - 1} more" if len(files) > 1 else ""
    name = printable(files[0][0])[: MAX_NAME_LENGTH - len(others)] + others
    return Upload.objects.create(owner=owner, club_id=club_id, name=name)


def run_upload(upload_id: int, files: Files) -> None:
    """Whatever was stored before a failure stays, and the same files can be sent again."""
    try:
        _import(Upload.objects.get(pk=upload_id), files)
    except RefusedError as refusal:
        report(upload_id, failure=refusal.message)
    except Exception:
        logger.exception("An import failed")
        report(upload_id, failure="The import failed.")


def report(upload_id: int, **news: object) -> None:
    """Even without news, it shows that the import is alive."""
    Upload.objects.filter(pk=upload_id).update(updated_at=timezone.now(), **news)


def _import(upload: Upload, files: Files) -> None:
    owner, club, stored_before = upload.owner, upload.club, hands_stored(upload.owner_id)
    tables = club.tables.all() if club else imports_of(owner.pk).filter(club=None)
    next_report, rest, began = 0.0, float(LONG_REST), time.monotonic()
    for each in import_files(
        _opened(files),
        owner=owner,
        by_night=True,
        batch_size=HANDS_PER_TRANSACTION,
        among=tables,
        on_table=lambda table: Table.objects.filter(pk=table.pk).update(club=club),
    ):
        if each.progress == 1:
            break
        stored = stored_before + each.counts["stored"]
        if time.monotonic() > next_report or stored >= limits.IMPORTED_HANDS:
            _report_progress(upload, each)
            _require_storage(stored)
            next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS
            rest = LONG_REST if _is_anybody_playing() else SHORT_REST
        time.sleep(min(rest * (time.monotonic() - began), MOST_SECONDS_OF_REST))
        began = time.monotonic()
    if club:
        record_nights(club)
    _report_progress(upload, each)


def _report_progress(upload: Upload, so_far: Report) -> None:
    problems = [(hand.source, hand.error) for hand in so_far.refused[:PROBLEMS_LISTED]]
    problems += [(hand.source, "; ".join(hand.warnings)) for hand in so_far.warned]
    listed = [[_short(text) for text in problem] for problem in problems[:PROBLEMS_LISTED]]
    report(upload.pk, progress=so_far.progress, counts=so_far.counts, problems=listed)


def _is_anybody_playing() -> bool:
    return Table.objects.filter(status=Table.Status.RUNNING, origin=Table.Origin.SITE).exists()


def add_to_club(by: Member, *, table: str) -> None:
    """Moves one of a co-host's own imports into the club, unless a hand would then count twice."""
    require_host(by, "add history to it")
    own = imports_of(by.player_id).filter(pk=table)
    if not own.exists():
        raise UnknownTableError
    _require_not_running(by.player_id)
    if _overlaps(table, by.club):
        advice = "Upload its file for the club, which then takes only the new ones."
        raise RefusedError("invalid", f"The club has some of these hands already. {advice}")
    own.filter(club=None).update(club=by.club, version=F("version") + 1)


def delete_import(*, table_id: str, player_id: int | None) -> None:
    """A private import is its owner's to delete, and a club's is its co-hosts'."""
    if not (table := Table.objects.filter(pk=table_id, origin=Table.Origin.IMPORTED).first()):
        return
    if table.club_id:
        require_host(require_member(table.club_id, player_id), "delete an imported night")
    elif player_id is None or table.host_id != player_id:
        raise RefusedError("not_host", "Only whoever imported these hands can delete them.")
    _require_not_running(table.host_id)
    delete_table(table=table)


def _overlaps(table_id: str, club: Club) -> bool:
    fingerprints = Game.objects.filter(table=table_id).values("fingerprint")
    alike = Game.objects.filter(fingerprint__in=fingerprints, table__club=club)
    return alike.exclude(table=table_id).exists()


def _require_not_running(owner_id: int | None) -> None:
    if any(each.is_running for each in Upload.objects.filter(owner=owner_id)):
        raise RefusedError("import_running", "Wait until the running import is done.")


def _require_storage(hands: int) -> None:
    if hands >= limits.IMPORTED_HANDS:
        message = f"You can keep {limits.IMPORTED_HANDS:,} imported hands. Delete some to add more."
        raise RefusedError("storage_full", message)
    if is_disk_low():
        raise RefusedError("storage_full", "The server is low on disk space.")


def _opened(files: Files) -> list[tuple[str, BytesIO]]:
    return [(name, BytesIO(content)) for name, content in files]


def _short(text: object) -> str:
    return printable(str(text)[:LONGEST_PROBLEM])

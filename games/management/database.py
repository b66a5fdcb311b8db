"""Gets the database ready for a command that needs it."""

import os
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def make_data_folder() -> Path:
    folder = Path(settings.DATA_DIR)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "setup.lock").touch()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise _cannot_write(folder, reason) from None
    if not os.access(folder, os.W_OK):
        raise _cannot_write(folder, "Permission denied")
    return folder


def prepare_database() -> None:
    """Creates the database if there is none, and migrates it if it is from an older release."""
    with FileLock(make_data_folder() / "setup.lock"):  # two commands may start together
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _cannot_write(folder: Path, reason: str | None) -> CommandError:
    return CommandError(
        f"cannot write to the data folder {folder}: {reason}. "
        "Set POKERSITE_DATA_DIR to a folder that you can write to."
    )

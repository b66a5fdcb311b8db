from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from games.management.database import (
    back_up_before_migrating,
    correct_old_imports,
    migration_transaction,
    setup_lock,
)
from games.management.schema import Schema


class Command(migrate.Command):
    """Django's `migrate`. Run by hand, it locks and backs up the database as every start does."""

    is_run_by_hand = False

    def run_from_argv(self, argv: list[str]) -> None:
        self.is_run_by_hand = True
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        if not self.is_run_by_hand:
            with migration_transaction():
                super().handle(*args, **options)
            return
        with setup_lock():
            schema = Schema(connection)
            schema.require_known("the database")
            only_looks = options["plan"] or options["check_unapplied"]
            if (schema.is_behind or options["migration_name"]) and not only_looks:
                back_up_before_migrating(schema)
            with migration_transaction():
                super().handle(*args, **options)
            if not (only_looks or Schema(connection).is_behind):
                correct_old_imports()

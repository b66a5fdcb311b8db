from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db import connection

from games.management.database import (
    back_up_before_migrating,
    migration_transaction,
    setup_lock,
    update_old_data,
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
            self._migrate(options)
            return
        with setup_lock():
            schema = Schema(connection)
            schema.require_known("the database")
            only_looks = _only_looks(options)
            if (schema.is_behind or options["migration_name"]) and not only_looks:
                back_up_before_migrating(schema)
            self._migrate(options)
            if not (only_looks or Schema(connection).is_behind):
                update_old_data()

    def _migrate(self, options: dict[str, Any]) -> None:
        """A new database gets today's tables at once: replaying their history takes seconds."""
        runs_all = not (
            options["app_label"] or options["fake"] or options["prune"] or _only_looks(options)
        )
        with migration_transaction():
            if runs_all and Schema(connection).is_new:
                with connection.schema_editor() as editor:
                    for model in apps.get_models():
                        editor.create_model(model)
                super().handle(**options | {"fake": True, "verbosity": 0})
            super().handle(**options)


def _only_looks(options: dict[str, Any]) -> bool:
    return bool(options["plan"] or options["check_unapplied"])

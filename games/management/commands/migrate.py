from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from games.management.database import back_up_before_migrating, correct_old_imports, setup_lock
from games.management.schema import Schema, create_tables


class Command(migrate.Command):
    """Django's own. When a person runs it, it takes the same care as any start does.

    When a start runs it, a new database gets its tables in one step, which saves seconds.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        if not self._called_from_command_line:  # type: ignore[attr-defined]
            if not (options["app_label"] or connection.introspection.table_names()):
                create_tables(connection)
            super().handle(*args, **options)
            return
        with setup_lock():
            schema = Schema(connection)
            schema.require_known("the database")
            only_looks = options["plan"] or options["check_unapplied"]
            if (schema.is_behind or options["migration_name"]) and not only_looks:
                back_up_before_migrating(schema)
            super().handle(*args, **options)
            if not (only_looks or Schema(connection).is_behind):
                correct_old_imports()

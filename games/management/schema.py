"""Which release a database is from, by the migrations that it has had."""

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(database)
        self._loader = self._executor.loader
        self._applied = set(self._loader.applied_migrations)

    @property
    def is_empty(self) -> bool:
        return not any(app == "games" for app, _ in self._applied)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    def require_known(self, what: str) -> None:
        for app, name in sorted(self._applied - self._loader.disk_migrations.keys()):
            if app in self._loader.migrated_apps:
                raise CommandError(
                    f"{what} is from a newer release of Pokersite (it has {app}.{name}). "
                    "Upgrade Pokersite, or restore a backup from before that release."
                )

    def models(self) -> list[type[Model]]:
        """One for each table, with the columns that it has in this database."""
        known = sorted(self._applied & self._loader.graph.nodes.keys())
        apps = self._loader.graph.make_state(known).apps
        return list(apps.get_models(include_auto_created=True))


def create_tables(database: BaseDatabaseWrapper) -> None:
    """Gives a new database the tables that the migrations end with, and skips the way there.

    So no `RunPython` or `RunSQL` runs. tests/cluster/test_new_database.py shows if one is missed.
    """
    executor = MigrationExecutor(database)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    with database.schema_editor() as editor:  # one transaction
        for model in executor.loader.project_state().apps.get_models():
            editor.create_model(model)
        for migration, _ in plan:
            executor.recorder.record_applied(migration.app_label, migration.name)

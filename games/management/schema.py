"""Tells which release a database is from, by the migrations that it has had.

Django's migration executor and recorder are not documented, so only this module uses them.
"""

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
    def is_new(self) -> bool:
        """It has not even Django's own tables."""
        return not self._applied

    @property
    def is_empty(self) -> bool:
        return not any(app == "games" for app, _ in self._applied)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    @property
    def migration_model(self) -> type[Model]:
        return self._executor.recorder.Migration

    def require_known(self, what: str) -> None:
        for app, name in sorted(self._applied - self._loader.disk_migrations.keys()):
            if app in self._loader.migrated_apps:
                raise CommandError(
                    f"{what} is from a newer release of Pokersite (it has {app}.{name}). "
                    "Upgrade Pokersite, or restore a backup from before that release."
                )

    def models(self) -> list[type[Model]]:
        """A model for each table, with the columns that the table has in this database."""
        known = sorted(self._applied & self._loader.graph.nodes.keys())
        apps = self._loader.graph.make_state(known).apps
        return list(apps.get_models(include_auto_created=True))

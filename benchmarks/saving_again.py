"""Deletes a site's games and saves the same rows again, in batches. It prints steps a second.

`benchmarks.durable_steps` runs it with `pokersite shell`. Each row is saved once, with its results,
by one `bulk_create` for each model and batch. Each step checks and raises its table's version.
"""

import time
from collections import defaultdict
from itertools import cycle, islice
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from games.models import Game, Hand, Round, Table

STEPS_A_BATCH = 50


Batch = dict[type[models.Model], list[dict[str, Any]]]


def stored_rows(n_batches: int) -> list[Batch]:
    """Whole games, dealt out over the batches."""
    batches: list[Batch] = [defaultdict(list) for _ in range(n_batches)]
    batch_of = dict(zip(Game.objects.values_list("pk", flat=True), cycle(batches)))
    for model, way in (Game, "pk"), (Hand, "game"), (Round, "game"):
        rows: Any = model._base_manager.annotate(of_game=models.F(way)).values()
        for row in rows:
            batch_of[row.pop("of_game")][model].append(row)
    return batches


def main() -> None:
    versions = dict(Table.objects.values_list("pk", "version"))
    batches, tables = stored_rows(sum(versions.values()) // STEPS_A_BATCH), cycle(versions)
    Game.objects.all().delete()

    start = time.perf_counter()
    for batch in batches:
        with transaction.atomic():
            for table in islice(tables, STEPS_A_BATCH):
                as_known = Table.objects.filter(pk=table, version=versions[table])
                versions[table] += 1
                as_known.update(version=versions[table], due_at=timezone.now())
            for model, rows in batch.items():
                model._base_manager.bulk_create(model(**row) for row in rows)
    print(len(batches) * STEPS_A_BATCH / (time.perf_counter() - start))

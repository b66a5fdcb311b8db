import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def bring_old_tables_along(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their seats' money goes into the ledger, and one that bots fill is locked like a new one."""
    table, seat, entry = (
        apps.get_model("games", name) for name in ("Table", "Seat", "LedgerEntry")
    )
    entry.objects.bulk_create(
        (
            entry(seat_id=pk, kind="buy_in", amount=brought, game_number=0)
            for pk, brought in seat.objects.order_by("pk").values_list("pk", "brought")
        ),
        batch_size=1000,
    )
    full = table.objects.annotate(taken=models.Count("seats")).filter(taken=models.F("n_player"))
    table.objects.filter(pk__in=full.values("pk")).update(is_locked=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=64)),
                ("text", models.CharField(max_length=280)),
                ("created_at", models.DateTimeField(verbose_name="written")),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("buy_in", "Buy In"),
                            ("rebuy", "Rebuy"),
                            ("cash_out", "Cash Out"),
                        ],
                        max_length=16,
                    ),
                ),
                ("amount", models.PositiveBigIntegerField()),
                (
                    "game_number",
                    models.PositiveIntegerField(verbose_name="the table's latest game"),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
            },
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_taken_once",
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_name_unique",
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_one_per_player",
        ),
        migrations.AddField(
            model_name="seat",
            name="first_game",
            field=models.PositiveIntegerField(
                default=1, help_text="Earlier cards at this seat are not its player's to see"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_played",
            field=models.BooleanField(default=False, help_text="Written when they leave"),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_barred",
            field=models.BooleanField(default=False, help_text="Removed by the host"),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_link_from_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_muted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="left_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="link_expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="link_hash",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="seat",
            name="rebought",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="status",
            field=models.CharField(
                choices=[
                    ("playing", "Playing"),
                    ("sitting_out", "Sitting Out"),
                    ("leaving", "Leaving"),
                    ("left", "Left"),
                    ("returned", "Returned"),
                ],
                default="playing",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="time_bank",
            field=models.FloatField(default=0, help_text="Seconds left"),
        ),
        migrations.AddField(
            model_name="seat",
            name="time_outs",
            field=models.PositiveSmallIntegerField(default=0, help_text="In a row"),
        ),
        migrations.AddField(
            model_name="table",
            name="allows_rebuys",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="allows_watchers",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="table",
            name="chat_lines",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="clock_started_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="is_last_game",
            field=models.BooleanField(default=False, help_text="The host has called the end"),
        ),
        migrations.AddField(
            model_name="table",
            name="is_locked",
            field=models.BooleanField(default=False, help_text="Nobody new may sit down"),
        ),
        migrations.AddField(
            model_name="table",
            name="time_bank",
            field=models.PositiveSmallIntegerField(default=30, help_text="In seconds"),
        ),
        migrations.AddField(
            model_name="table",
            name="turn",
            field=models.PositiveBigIntegerField(default=0, help_text="Grows with every decision"),
        ),
        migrations.AddField(
            model_name="table",
            name="turn_seconds",
            field=models.PositiveSmallIntegerField(default=30),
        ),
        migrations.AlterField(
            model_name="seat",
            name="brought",
            field=models.PositiveBigIntegerField(help_text="Rebuys included"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.table"
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("all_games_played", "All games were played"),
                    ("one_player_left", "Only one player had money left"),
                    ("no_people_left", "Only bots had money left"),
                    ("ended_by_host", "Ended by its host"),
                    ("stopped", "Stopped before its last game"),
                ],
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="n_games",
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name="games to play"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["playing", "sitting_out", "leaving"])),
                fields=("table", "number"),
                name="seat_taken_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["playing", "sitting_out", "leaving"])),
                fields=("table", "name"),
                name="seat_name_unique",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["playing", "sitting_out", "leaving"])),
                fields=("table", "player"),
                name="seat_one_per_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status__in", ["playing", "sitting_out", "leaving", "left", "returned"])
                ),
                name="seat_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("time_bank__gte", 0)), name="seat_bank_not_owed"
            ),
        ),
        migrations.AddField(
            model_name="chatline",
            name="author",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="chatline",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chat",
                to="games.table",
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="games.seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="chatline",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="chat_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gte", 1)), name="ledger_moves_money"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["buy_in", "rebuy", "cash_out"])),
                name="ledger_kind_known",
            ),
        ),
        migrations.RunPython(bring_old_tables_along, migrations.RunPython.noop),
    ]

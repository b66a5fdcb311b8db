import django.db.models.deletion
from django.db import migrations, models

import games.models.table


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("first_seat", models.PositiveSmallIntegerField()),
                ("deck", models.CharField(editable=False, max_length=156)),
                ("started_at", models.DateTimeField(verbose_name="started")),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="finished"),
                ),
                ("pot", models.PositiveBigIntegerField(default=0)),
                ("had_showdown", models.BooleanField(default=False)),
                (
                    "winning_rank",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (0, "Royal flush"),
                            (1, "Straight flush"),
                            (2, "Four of a kind"),
                            (3, "Full house"),
                            (4, "Flush"),
                            (5, "Straight"),
                            (6, "Three of a kind"),
                            (7, "Two pair"),
                            (8, "One pair"),
                            (9, "High card"),
                        ],
                        null=True,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                (
                    "kind",
                    models.CharField(choices=[("guest", "Guest"), ("bot", "Bot")], max_length=16),
                ),
                ("token_hash", models.CharField(blank=True, editable=False, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
            ],
            options={
                "indexes": [models.Index(fields=["token_hash"], name="player_by_token")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="player_has_name"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("token_hash", ""), _negated=True),
                        fields=("token_hash",),
                        name="player_token_unique",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("board", models.CharField(blank=True, max_length=15)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=64)),
                (
                    "strategy",
                    models.CharField(blank=True, help_text="Empty for a person", max_length=32),
                ),
                ("brought", models.PositiveBigIntegerField()),
                ("money", models.PositiveBigIntegerField()),
                ("out_in_game", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cards", models.CharField(max_length=5)),
                ("money_before", models.PositiveBigIntegerField()),
                ("money_after", models.PositiveBigIntegerField()),
                ("staked", models.PositiveBigIntegerField()),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Royal flush"),
                            (1, "Straight flush"),
                            (2, "Four of a kind"),
                            (3, "Full house"),
                            (4, "Flush"),
                            (5, "Straight"),
                            (6, "Three of a kind"),
                            (7, "Two pair"),
                            (8, "One pair"),
                            (9, "High card"),
                        ]
                    ),
                ),
                ("description", models.CharField(max_length=64)),
                ("best_five", models.CharField(max_length=15)),
                ("has_folded", models.BooleanField()),
                ("has_shown", models.BooleanField()),
                ("has_won", models.BooleanField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="games.game",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="hands",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=16)),
                ("amount", models.PositiveBigIntegerField()),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (0, "Royal flush"),
                            (1, "Straight flush"),
                            (2, "Four of a kind"),
                            (3, "Full house"),
                            (4, "Flush"),
                            (5, "Straight"),
                            (6, "Three of a kind"),
                            (7, "Two pair"),
                            (8, "One pair"),
                            (9, "High card"),
                        ],
                        null=True,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="games.round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="actions",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.table.new_table_id,
                        editable=False,
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                (
                    "origin",
                    models.CharField(
                        choices=[("site", "Site"), ("demo", "Demo"), ("terminal", "Terminal")],
                        default="site",
                        max_length=16,
                    ),
                ),
                ("is_public", models.BooleanField(verbose_name="listed in the lobby")),
                ("rules", models.CharField(max_length=16)),
                ("n_player", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("n_games", models.PositiveIntegerField(verbose_name="games to play")),
                ("money", models.PositiveBigIntegerField(verbose_name="starting money")),
                ("threshold", models.PositiveSmallIntegerField()),
                ("fixed_bet", models.PositiveBigIntegerField(blank=True, null=True)),
                ("open_cards", models.BooleanField()),
                ("pace", models.FloatField(help_text="Seconds before each automatic step")),
                (
                    "speed",
                    models.FloatField(default=1, help_text="What the host divides the pace by"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("all_games_played", "All games were played"),
                            ("one_player_left", "Only one player had money left"),
                            ("stopped", "Stopped before its last game"),
                        ],
                        max_length=32,
                    ),
                ),
                (
                    "failure",
                    models.TextField(blank=True, help_text="Why the dealer put the table aside"),
                ),
                (
                    "version",
                    models.PositiveBigIntegerField(default=0, help_text="Grows with every step"),
                ),
                ("game_number", models.PositiveIntegerField(default=0, verbose_name="latest game")),
                ("due_at", models.DateTimeField(blank=True, null=True, verbose_name="next step")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="finished"),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tables",
                        to="games.player",
                    ),
                ),
                (
                    "successor",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="games.table",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="games.table",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("game", "number"), name="round_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__gte", 1)), name="round_counts_from_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="hand_one_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("rank__lte", 9)), name="hand_rank_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("money_before__gte", 1), ("staked__lte", models.F("money_before"))
                ),
                name="hand_stakes_own_money",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("has_folded", True), ("has_won", True), _negated=True),
                name="hand_folded_cannot_win",
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                fields=("round", "number"), name="action_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("amount", 0), ("kind", "fold")),
                    models.Q(("amount__gte", 1), ("kind", "bet")),
                    _connector="OR",
                ),
                name="action_amount_fits_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.CheckConstraint(
                condition=models.Q(("rank__lte", 9)), name="action_rank_known"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="table_due"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "-finished_at"], name="table_by_status"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("n_player__range", (2, 23))), name="table_seats_fit_deck"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("game_number__lte", models.F("n_games")), ("n_games__gte", 1)),
                name="table_games_within_plan",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("money__gte", 1)), name="table_has_money"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("threshold__lte", 9)), name="table_threshold_is_rank"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("fixed_bet__gte", 1)), name="table_fixed_bet_positive"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("pace__gte", 0), ("speed__gt", 0)),
                name="table_time_runs_forward",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["waiting", "running", "paused", "finished"])),
                name="table_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status", "running"), ("due_at__isnull", True), _connector="OR"
                ),
                name="table_due_only_if_running",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        models.Q(("ending", ""), _negated=True),
                        ("finished_at__isnull", False),
                        ("status", "finished"),
                    ),
                    models.Q(
                        models.Q(("status", "finished"), _negated=True),
                        ("ending", ""),
                        ("finished_at__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="table_ending_only_if_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at__isnull", True), ("origin", "demo")),
                fields=("origin",),
                name="table_one_demo_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="seat_taken_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "name"), name="seat_name_unique"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "player"), name="seat_one_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 23))), name="seat_number_fits"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["finished_at"], name="game_by_time"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="game_number_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at__isnull", True)),
                fields=("table",),
                name="game_one_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__gte", 1)), name="game_counts_from_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("winning_rank__lte", 9)), name="game_rank_known"
            ),
        ),
    ]

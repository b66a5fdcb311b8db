import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_tallies_in_dollars"),
    ]

    operations = [
        migrations.CreateModel(
            name="TournamentLine",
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
        migrations.AddField(
            model_name="table",
            name="tournament_summary",
            field=models.JSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="What it shows of its tournament",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="director_wait",
            field=models.CharField(
                blank=True,
                choices=[("reported", "Reported"), ("held", "Held")],
                editable=False,
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="number",
            field=models.PositiveIntegerField(blank=True, help_text="In its tournament", null=True),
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
                    ("closed_by_admin", "Closed by the admin"),
                    ("abandoned", "Closed because nobody came"),
                    ("stopped", "Stopped before its last game"),
                    ("broken", "Its players were moved to other tables"),
                    ("tournament_over", "Its tournament is over"),
                ],
                max_length=32,
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                (
                    "strategy",
                    models.CharField(blank=True, help_text="Empty for a person", max_length=32),
                ),
                (
                    "is_program",
                    models.BooleanField(default=False, help_text="A guest's bot, on a socket"),
                ),
                (
                    "request",
                    models.CharField(
                        blank=True,
                        choices=[("asked", "Asked"), ("declined", "Declined")],
                        max_length=16,
                    ),
                ),
                (
                    "buy_ins",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="0 until they are let in"
                    ),
                ),
                (
                    "last_move",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("balance", "to balance the tables"),
                            ("table_broken", "because the table was broken up"),
                            ("final_table", "for the final table"),
                        ],
                        max_length=16,
                    ),
                ),
                ("agrees_to_deal", models.BooleanField(default=False)),
                ("is_muted", models.BooleanField(default=False)),
                ("is_removed", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "prize",
                    models.PositiveBigIntegerField(blank=True, help_text="In cents", null=True),
                ),
                (
                    "left_with",
                    models.PositiveBigIntegerField(default=0, help_text="Chips taken out of play"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="entry",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to="games.entry",
            ),
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        editable=False, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                (
                    "maker",
                    models.CharField(
                        blank=True, editable=False, help_text="As a table's", max_length=64
                    ),
                ),
                ("seats", models.PositiveSmallIntegerField(help_text="At each table")),
                ("money", models.PositiveBigIntegerField(verbose_name="starting stack")),
                (
                    "table_settings",
                    models.JSONField(help_text="The other settings that its tables get"),
                ),
                ("structure", models.JSONField(help_text="Its levels")),
                ("buy_in", models.PositiveBigIntegerField(default=0, help_text="In cents")),
                (
                    "chosen_payouts",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Percentages. With none, they follow the entries",
                    ),
                ),
                (
                    "late_levels",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Entry is open for these"
                    ),
                ),
                (
                    "re_entries",
                    models.PositiveSmallIntegerField(default=0, help_text="For each player"),
                ),
                ("approves_buy_ins", models.BooleanField(default=False)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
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
                            ("won", "One player has won"),
                            ("deal", "The last players made a deal"),
                            ("ended_by_host", "Ended by its host"),
                            ("closed_by_admin", "Closed by the admin"),
                            ("abandoned", "Closed because nobody came"),
                        ],
                        max_length=32,
                    ),
                ),
                ("failure", models.TextField(blank=True, help_text="The error that paused it")),
                (
                    "pause_reason",
                    models.CharField(
                        blank=True,
                        choices=[("bot_budget", "Bot Budget"), ("low_disk", "Low Disk")],
                        max_length=16,
                    ),
                ),
                (
                    "version",
                    models.PositiveBigIntegerField(default=0, help_text="Grows with every step"),
                ),
                ("n_players", models.PositiveSmallIntegerField(default=0, verbose_name="players")),
                (
                    "n_entries",
                    models.PositiveIntegerField(
                        default=0, help_text="With re-entries", verbose_name="entries"
                    ),
                ),
                (
                    "n_tables",
                    models.PositiveIntegerField(default=0, help_text="All that it has opened"),
                ),
                ("chips_in_play", models.PositiveBigIntegerField(default=0)),
                (
                    "table_sizes",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="The players at each table that is in play",
                    ),
                ),
                ("chat_lines", models.PositiveIntegerField(default=0)),
                ("level_number", models.PositiveSmallIntegerField(default=1, verbose_name="level")),
                (
                    "seconds_left",
                    models.FloatField(
                        blank=True, help_text="In a level that has a time", null=True
                    ),
                ),
                (
                    "break_seconds",
                    models.FloatField(default=0, help_text="Left of a break that is due or on"),
                ),
                ("is_on_break", models.BooleanField(default=False)),
                (
                    "ticked_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When those were counted"
                    ),
                ),
                (
                    "posted_clock",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="As its tables were last told it",
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, null=True, verbose_name="next step")),
                ("is_being_deleted", models.BooleanField(default=False, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="finished"),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tournaments",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="games.tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("director_wait__gt", "")),
                fields=["director_wait", "tournament"],
                name="table_awaits_director",
            ),
        ),
        migrations.AddField(
            model_name="tournamentline",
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
            model_name="tournamentline",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chat",
                to="games.tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="tournament_due",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["maker", "finished_at"], name="tournament_by_maker"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("n_players__lte", 1000)), name="tournament_field_fits"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        models.Q(("ending", ""), _negated=True),
                        ("finished_at__isnull", False),
                        ("status", "finished"),
                    ),
                    models.Q(
                        ("ending", ""),
                        ("finished_at", None),
                        ("status__in", ["waiting", "running", "paused"]),
                    ),
                    _connector="OR",
                ),
                name="tournament_ending_only_if_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="entry_one_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "name"), name="entry_name_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("place", None), ("prize", None)),
                    models.Q(("place__isnull", False), ("prize__isnull", False)),
                    _connector="OR",
                ),
                name="entry_place_has_prize",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournamentline",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="tournament_line_unique"
            ),
        ),
    ]

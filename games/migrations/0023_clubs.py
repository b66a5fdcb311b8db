import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_who_is_who_in_imports"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.CharField(
                        editable=False, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("invitation", models.CharField(editable=False, max_length=32)),
                (
                    "needs_approval",
                    models.BooleanField(default=False, help_text="A co-host lets newcomers in"),
                ),
                (
                    "plan",
                    models.CharField(blank=True, help_text="For the next night", max_length=200),
                ),
                (
                    "version",
                    models.PositiveBigIntegerField(default=0, help_text="Grows with every change"),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
            ],
        ),
        migrations.CreateModel(
            name="Highlight",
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
                            ("pot", "Biggest pot"),
                            ("loss", "Costliest hand"),
                            ("hand", "Best hand"),
                        ],
                        max_length=8,
                    ),
                ),
                ("score", models.BigIntegerField(help_text="The highest holds the record")),
                ("text", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "former_players",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Who they were before the owner vouched for them",
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("co_host", "Co-host"), ("member", "Member")],
                        default="member",
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("active", "Active"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        default="active",
                        max_length=16,
                    ),
                ),
                ("link_hash", models.CharField(blank=True, editable=False, max_length=64)),
                ("link_expires_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="joined")),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("played_at", models.DateTimeField()),
                ("n_players", models.PositiveIntegerField(default=0)),
                (
                    "n_hands",
                    models.PositiveIntegerField(
                        default=0, help_text="A longer log can add to them"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NightResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("net_cents", models.BigIntegerField()),
                (
                    "currency",
                    models.CharField(blank=True, help_text="Empty for dollars", max_length=16),
                ),
                (
                    "owed_cents",
                    models.BigIntegerField(
                        default=0, help_text="To them, by the night's settle-up"
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="In a tournament", null=True
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Repayment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cents", models.PositiveBigIntegerField()),
                ("marked_by", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="SavedSetup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("is_tournament", models.BooleanField(default=False)),
                (
                    "choices",
                    models.JSONField(help_text="As `draft_table` or `draft_tournament` takes them"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("starts_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["-starts_at"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("progress", models.FloatField(default=0, help_text="From 0 to 1")),
                (
                    "counts",
                    models.JSONField(default=dict, help_text="Of the hands, by their outcome"),
                ),
                (
                    "problems",
                    models.JSONField(default=list, help_text="[where, what] for the first few"),
                ),
                ("failure", models.TextField(blank=True, help_text="Why it stopped early")),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="games.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_id", models.CharField(max_length=128)),
                ("name", models.CharField(max_length=64)),
                (
                    "is_answered",
                    models.BooleanField(default=False, help_text="The answer may be: nobody"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="games.club",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
            },
        ),
        migrations.AddField(
            model_name="table",
            name="club",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="games.club",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("club", None), ("is_public", False), _connector="OR"),
                name="table_of_club_not_public",
            ),
        ),
        migrations.AddField(
            model_name="highlight",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="memberships",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="alias",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="aliases",
                to="games.member",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="nights",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="table",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="night",
                to="games.table",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="tournament",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="night",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="nightresult",
            name="alias",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="games.alias",
            ),
        ),
        migrations.AddField(
            model_name="nightresult",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="games.member",
            ),
        ),
        migrations.AddField(
            model_name="nightresult",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="games.night",
            ),
        ),
        migrations.AddField(
            model_name="highlight",
            name="result",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="highlights",
                to="games.nightresult",
            ),
        ),
        migrations.AddField(
            model_name="repayment",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="repayments",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="repayment",
            name="payee",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.member"
            ),
        ),
        migrations.AddField(
            model_name="repayment",
            name="payer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.member"
            ),
        ),
        migrations.AddField(
            model_name="savedsetup",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="setups", to="games.club"
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seasons",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="owner",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="upload",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("club", "player"), name="member_one_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("club", "name"), name="member_name_unique"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("role", "owner")), fields=("club",), name="member_one_owner"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(("role", "member"), ("status", "active"), _connector="OR"),
                name="member_hosts_only_if_active",
            ),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=models.UniqueConstraint(fields=("club", "source_id"), name="alias_unique"),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(fields=["club", "played_at"], name="night_by_time"),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("table", None), ("tournament__isnull", False)),
                    models.Q(("table__isnull", False), ("tournament", None)),
                    _connector="OR",
                ),
                name="night_has_one_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("club", "name"), name="season_name_unique"),
        ),
    ]

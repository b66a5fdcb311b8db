"""Makes room for a game's own rules and for more variants. The next migration fills them in."""

from django.db import migrations, models
from django.db.models import Q

RENAMED_STATS = {
    "pre_flop_turns": "preflop_hands",
    "pre_flop_entries": "vpip_hands",
    "pre_flop_raises": "pfr_hands",
    "later_bets": "postflop_bets",
    "later_calls": "postflop_calls",
}
OLD_INDEXES = (
    "game_by_table_and_pot",
    "game_by_time",
    "game_by_pot",
    "game_classic",
    "game_holdem",
)
NEW_INDEXES = {
    "game_by_time": ["finished_at", "id", "pot_cents"],
    "game_by_pot": ["pot_cents"],
    "game_by_rules": ["rules", "finished_at"],
    "game_by_table_and_pot": ["table", "-pot_cents", "number"],
}


class Migration(migrations.Migration):
    dependencies = [("games", "0014_read_imports_again")]

    operations = [
        *(migrations.RenameField("tally", old, new) for old, new in RENAMED_STATS.items()),
        migrations.AlterField("tally", "net_cents", models.BigIntegerField(default=0)),
        migrations.RemoveConstraint("table", "table_format_fits_rules"),
        migrations.AlterField(
            "table", "rules", models.CharField(help_text="A name in engine.VARIANTS", max_length=16)
        ),
        migrations.AddField(
            "table",
            "betting",
            models.CharField(blank=True, help_text="Empty is the default", max_length=16),
        ),
        migrations.AddConstraint(
            "table",
            models.CheckConstraint(
                name="table_format_fits_rules",
                condition=Q(rules="classic", format="")
                | Q(
                    ~Q(rules="classic"),
                    format__in=["cash", "sit_and_go"],
                    n_player__lte=10,
                    small_blind__isnull=False,
                    big_blind__isnull=False,
                    big_blind__gte=1,
                ),
            ),
        ),
        *(migrations.RemoveIndex("game", name) for name in OLD_INDEXES),
        migrations.RenameField("game", "pot", "pot_cents"),
        migrations.AlterField("game", "pot_cents", models.PositiveBigIntegerField(default=0)),
        migrations.AddField(
            "game", "rules", models.CharField(default="", max_length=16), preserve_default=False
        ),
        migrations.AddField("game", "betting", models.CharField(blank=True, max_length=16)),
        migrations.AddField(
            "game", "fixed_bet", models.PositiveBigIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "game", "open_cards", models.BooleanField(default=False), preserve_default=False
        ),
        migrations.AlterField(
            "game",
            "blinds",
            models.JSONField(blank=True, help_text="Stakes, positions and forced bets", null=True),
        ),
        migrations.AlterField(
            "game", "known_cards", models.CharField(blank=True, editable=False, max_length=100)
        ),
        *(
            migrations.AddIndex("game", models.Index(name=name, fields=fields))
            for name, fields in NEW_INDEXES.items()
        ),
        migrations.AlterField(
            "hand",
            "cards",
            models.CharField(blank=True, help_text="Empty if unknown", max_length=15),
        ),
        migrations.AddField(
            "hand",
            "best_low",
            models.CharField(blank=True, help_text="In a hi-lo game", max_length=15),
        ),
    ]

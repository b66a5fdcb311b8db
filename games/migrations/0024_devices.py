import json
import zlib
from contextlib import suppress
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.core.signing import b64_decode
from django.db import migrations, models


def give_each_guest_a_device(apps: Any, schema_editor: Any) -> None:
    """A stored session names no device, and so stands for its guest's device with no key."""
    players = apps.get_model("games", "Player").objects
    players.exclude(token_hash="").update(is_from_api=True)
    schema_editor.execute(
        "INSERT INTO games_device (player_id, kind, key, label, added_at) "
        "SELECT id, CASE token_hash WHEN '' THEN 'browser' ELSE 'token' END, token_hash, '', "
        "created_at FROM games_player WHERE kind = 'guest' ORDER BY id"
    )
    # A guest with a token has a browser too, if a session names them.
    with_token = dict(players.filter(is_from_api=True).values_list("pk", "created_at"))
    devices = apps.get_model("games", "Device").objects
    sessions = apps.get_model("sessions", "Session").objects.values_list("session_data", flat=True)
    for guest in sorted(with_token.keys() & set(map(_guest_in, sessions.iterator()))):
        devices.create(player_id=guest, kind="browser", added_at=with_token[guest])
    _check_now(schema_editor)


def _guest_in(signed: str) -> object:
    """Reads a session without its signature, which is checked whenever the session is used."""
    payload = signed.partition(":")[0]
    with suppress(ValueError, zlib.error):
        data = b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(data) if payload.startswith(".") else data).get("guest")
    return None


def keep_the_first_token(apps: Any, schema_editor: Any) -> None:
    players, devices = (apps.get_model("games", name).objects for name in ("Player", "Device"))
    for token in devices.filter(kind="token", dropped_at=None).order_by("-pk"):
        players.filter(pk=token.player_id).update(token_hash=token.key)
    _check_now(schema_editor)


def _check_now(schema_editor: Any) -> None:
    """PostgreSQL alters no table while checks on its rows are deferred."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_clubs"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Device",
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
                        choices=[("browser", "Browser"), ("token", "API token")], max_length=16
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="A token's hash, or what a browser's session calls the device",
                        max_length=64,
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True, help_text="Such as Safari on iPhone", max_length=64
                    ),
                ),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seen_at",
                    models.DateTimeField(
                        blank=True, help_text="A browser's, to the day", null=True
                    ),
                ),
                ("dropped_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="DeviceCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="is_from_api",
            field=models.BooleanField(default=False, help_text="Made for a program's token"),
        ),
        migrations.AddField(
            model_name="player",
            name="recovery_hash",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="player",
            name="recovery_made_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="shared_with",
            field=models.ForeignKey(
                blank=True,
                help_text="Who took the seat by its player's own link, and so may see its cards",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="taken_from",
            field=models.OneToOneField(
                blank=True,
                help_text="The session whose chips this one took over, by a seat link",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="taken_by",
                to="games.seat",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["recovery_hash"], name="player_by_recovery"),
        ),
        migrations.AddField(
            model_name="device",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="devices",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="devicecode",
            name="made_on",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="codes", to="games.device"
            ),
        ),
        migrations.AddIndex(
            model_name="device",
            index=models.Index(
                condition=models.Q(("dropped_at__isnull", False)),
                fields=["dropped_at"],
                name="device_dropped",
            ),
        ),
        migrations.AddConstraint(
            model_name="device",
            constraint=models.UniqueConstraint(fields=("key", "player"), name="device_key_unique"),
        ),
        migrations.AddConstraint(
            model_name="device",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "token")), fields=("key",), name="device_token_unique"
            ),
        ),
        migrations.RunPython(give_each_guest_a_device, keep_the_first_token),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_token_unique",
        ),
        migrations.RemoveIndex(
            model_name="player",
            name="player_by_token",
        ),
        migrations.RemoveField(
            model_name="player",
            name="token_hash",
        ),
    ]

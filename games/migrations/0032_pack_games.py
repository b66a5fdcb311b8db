"""Packs each game's blinds, pots, made hands and actions into one column, and shortens its deck."""

import json
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_letters
from typing import Any

from django.db import migrations, models

GAMES_AT_A_TIME, GAMES_PER_REPORT = 500, 10_000
DICTIONARY_FILE = Path(__file__).with_name("0032_dictionary.txt")
DICTIONARY = DICTIONARY_FILE.read_text("ascii").replace("\n", "").encode()
CARDS = [value + suit for value in "23456789TJQKA" for suit in "cdhs"]
LETTER_OF = dict(zip(CARDS, ascii_letters, strict=True))
CARD_OF = dict(zip(ascii_letters, CARDS, strict=True))


def as_letters(cards: str) -> str:
    """A damaged card stays damaged, for `audit` to report."""
    return "".join([LETTER_OF.get(card, "?") for card in cards.split()])


def as_cards(letters: str) -> str:
    return " ".join([CARD_OF.get(letter, "??") for letter in letters])


def checksum_of(written: bytes) -> int:
    return zlib.crc32(written) >> 1


def action_checksum(deck: str, number: int, kind: str, amount: int) -> int:
    return checksum_of(f"{deck} {number} {kind} {amount}".encode())


def managers(apps: Any, schema_editor: Any) -> list[Any]:
    return [
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Hand", "Round", "Action")
    ]


def id_ranges(games: Any) -> Iterator[tuple[int, int]]:
    total, done, last_id = games.count(), 0, 0
    in_order = games.order_by("pk").values_list("pk", flat=True)
    while ids := list(in_order.filter(pk__gt=last_id)[:GAMES_AT_A_TIME]):
        yield ids[0], ids[-1]
        done, last_id = done + len(ids), ids[-1]
        if done % GAMES_PER_REPORT == 0:
            print(f"Packing games: {done:,} of {total:,}.", file=sys.stderr)


def by_first(rows: Any, *columns: str) -> dict[int, list[Any]]:
    """The other columns, grouped by the first."""
    groups = defaultdict(list)
    for key, *values in rows.values_list(*columns):
        groups[key].append(values)
    return groups


def update(rows: Any, columns: list[str], values: list[Any], schema_editor: Any) -> None:
    """Each list of values ends with its row's id. `bulk_update` takes many times as long."""
    changes = ", ".join(f"{column} = %s" for column in columns)
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {rows.model._meta.db_table} SET {changes} WHERE id = %s", values
        )


def check_keys_at_once(apps: Any, schema_editor: Any) -> None:
    """0024 leaves the checks deferred, and PostgreSQL cannot alter a table while some wait."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def pack(apps: Any, schema_editor: Any) -> None:
    games, hands, rounds, actions = managers(apps, schema_editor)
    for ids in id_ranges(games):
        hands_of = by_first(
            hands.filter(game__id__range=ids).order_by("game_id", "seat__number"),
            *("game", "pk", "seat__number", "description", "best_five", "best_low"),
        )
        its_rounds = rounds.filter(game__id__range=ids)
        rounds_of = by_first(its_rounds.order_by("game_id", "number"), "game", "number", "pk")
        actions_of = by_first(
            actions.filter(round__in=its_rounds).order_by("round_id", "number"),
            *("round", "number", "checksum", "seat__number", "kind", "amount", "rank", "reason"),
        )
        new_games, new_hands = [], []
        stored = games.filter(pk__range=ids).values_list(
            "pk", "deck", "blinds", "pots", "finished_at"
        )
        for pk, deck, blinds, pots, finished_at in stored:
            played: list[list[Any]] = []
            acted_in: dict[int, int] = defaultdict(int)
            was_altered = False
            for round_number, round_id in rounds_of[pk]:
                played += [[] for _ in range(round_number - len(played))]
                for number, checksum, seat, kind, amount, rank, reason in actions_of[round_id]:
                    played[-1].append([seat, kind, amount, rank, reason])
                    acted_in[seat] |= 1 << round_number
                    was_altered |= checksum not in (
                        None,
                        action_checksum(deck, number, kind, amount),
                    )
            made = {}
            for hand_id, seat, description, best_five, best_low in hands_of[pk]:
                made[seat] = [description, as_letters(best_five), as_letters(best_low)]
                new_hands.append([acted_in[seat] if finished_at else 0, hand_id])

            packer = zlib.compressobj(wbits=-12, memLevel=4, zdict=DICTIONARY)
            text = json.dumps([blinds, pots, made, played], separators=(",", ":"))
            letters, packed = as_letters(deck), packer.compress(text.encode()) + packer.flush()
            checksum = checksum_of(letters.encode() + packed) ^ was_altered  # so it fails still
            new_games.append([letters, packed, checksum, "paused_blinds" in (blinds or ()), pk])
        update(games, ["deck", "packed", "checksum", "is_bomb_pot"], new_games, schema_editor)
        update(hands, ["acted_in"], new_hands, schema_editor)


def unpack(apps: Any, schema_editor: Any) -> None:
    games, hands, rounds, actions = managers(apps, schema_editor)
    for ids in id_ranges(games):
        hands_of = by_first(hands.filter(game__id__range=ids), "game", "pk", "seat__number", "seat")
        rounds_of = by_first(rounds.filter(game__id__range=ids), "game", "number", "pk")
        old_games, old_hands, old_actions = [], [], []
        stored = games.filter(pk__range=ids).values_list("pk", "deck", "packed", "checksum")
        for pk, letters, packed, checksum in stored:
            was_altered = checksum != checksum_of(letters.encode() + packed)
            text = zlib.decompressobj(-12, DICTIONARY).decompress(packed)
            deck, (blinds, pots, made, played) = as_cards(letters), json.loads(text)
            old_games.append([deck, blinds and json.dumps(blinds), json.dumps(pots), pk])
            seat_ids = {}
            for hand_id, seat, seat_id in hands_of[pk]:
                seat_ids[seat] = seat_id
                description, *cards = made[str(seat)]
                old_hands.append([description, *map(as_cards, cards), hand_id])
            round_ids = dict(rounds_of[pk])
            old_actions += [
                actions.model(
                    round_id=round_ids[round_number],
                    number=number,
                    seat_id=seat_ids[seat],
                    kind=kind,
                    amount=amount,
                    rank=rank,
                    reason=reason,
                    checksum=action_checksum(deck, number, kind, amount) ^ was_altered,
                )
                for round_number, in_round in enumerate(played, start=1)
                for number, (seat, kind, amount, rank, reason) in enumerate(in_round, start=1)
            ]
        update(games, ["deck", "blinds", "pots"], old_games, schema_editor)
        update(hands, ["description", "best_five", "best_low"], old_hands, schema_editor)
        actions.bulk_create(old_actions)


class Migration(migrations.Migration):
    dependencies = [("games", "0031_audiences")]

    operations = [
        migrations.RunPython(check_keys_at_once, migrations.RunPython.noop),
        migrations.AddField("game", "packed", models.BinaryField(default=b""), False),
        migrations.AddField(
            "game", "checksum", models.PositiveIntegerField(null=True, editable=False)
        ),
        migrations.AddField("game", "is_bomb_pot", models.BooleanField(default=False)),
        migrations.AddField(
            "hand",
            "acted_in",
            models.PositiveSmallIntegerField(
                default=0, help_text="Once the game is over, bit N is set if they acted in round N"
            ),
        ),
        migrations.RunPython(pack, unpack),
        migrations.DeleteModel("Action"),
        # Only a blank column can be added again, should this migration be reversed.
        migrations.AlterField("hand", "description", models.CharField(max_length=64, blank=True)),
        migrations.AlterField("hand", "best_five", models.CharField(max_length=15, blank=True)),
        migrations.RemoveField("hand", "description"),
        migrations.RemoveField("hand", "best_five"),
        migrations.RemoveField("hand", "best_low"),
        migrations.RemoveField("game", "blinds"),
        migrations.RemoveField("game", "pots"),
        migrations.AlterField(
            "game",
            "deck",
            models.CharField(max_length=52, editable=False, help_text="A letter for each card"),
        ),
    ]

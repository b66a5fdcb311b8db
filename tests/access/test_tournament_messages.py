"""Tries every row of tournament_messages.txt."""

import json

import pytest
from django.db import transaction

from games.live.sockets.tournaments import SERVICES
from tests.access.roles import TOURNAMENT_MESSAGES
from tests.support.field import Field

pytestmark = [pytest.mark.long, pytest.mark.django_db]

NAMES = {"stranger": None, "watcher": "Watcher", "player": "Player", "host": "Host"}


def test_every_message_has_a_row():
    assert set(SERVICES) == {row["message"].split()[0] for row in TOURNAMENT_MESSAGES}


@pytest.mark.parametrize("row", TOURNAMENT_MESSAGES, ids=lambda row: row["message"])
def test_who_may_send_a_message(row):
    field = Field("Player", "Rival", "Latecomer", approve_buy_ins=True, late_levels=1)
    player, rival, request = (each["id"] for each in field.view("Host")["requests"])
    field.send("Host", "approve", request=player).send("Host", "approve", request=rival)
    for order in {"waiting": [], "running": ["start"], "paused": ["start", "pause"]}[row["status"]]:
        field.send("Host", order)
    type, *pairs = row["message"].format(rival=rival, request=request).split()
    fields = {name: json.loads(value) for name, value in (pair.split("=") for pair in pairs)}
    for role, name in NAMES.items():
        with transaction.atomic():
            if row[role] == "ok":
                field.send(name, type, **fields)
            else:
                assert field.refuses(name, type, **fields) == row[role], role
            transaction.set_rollback(True)

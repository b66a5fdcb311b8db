"""A new route or message fails here until somebody has said who may use it."""

import re
from typing import get_args
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from games.live.sockets.protocol import Message
from tests.access.roles import MESSAGES, ROLES, ROUTES


def routes_under(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from routes_under(entry, route) if isinstance(entry, URLResolver) else [route]


def route_of(row):
    address = re.sub(r"{\w+}", "1", row["request"].split()[1])
    return resolve(urlsplit(address).path).route


def test_every_route_has_a_row():
    assert set(routes_under(get_resolver())) == set(map(route_of, ROUTES))


def test_every_message_has_a_row():
    tags = [model.model_fields["type"].annotation for model in get_args(Message)]
    types = {name for tag in tags for name in get_args(tag)}
    assert types == {row["message"].split()[0] for row in MESSAGES}


def test_every_row_has_every_role():
    assert [row for row in ROUTES + MESSAGES if not row.keys() >= set(ROLES)] == []

"""Null characters trouble PostgreSQL alone: run these with `--postgres`."""

import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("route", ["", "games/", "chat/", "ledger/", "export/?format=json"])
def test_an_id_with_a_null_names_no_table(client, route):
    response = client.get(f"/api/tables/a%00b/{route}")
    assert (response.status_code, response.json()["code"]) == (404, "unknown_table")


def test_a_session_cookie_with_a_null_is_a_strangers(client):
    response = client.get("/", headers={"cookie": r'sessionid="abcdefgh\000"'})
    assert (response.status_code, response.context["guest"]) == (200, None)

import csv
import io

import pytest

from tests.admin.pages import text_of
from tests.support.tables import finished_table

pytestmark = pytest.mark.django_db


def exported(client, model, **query):
    """The table and the number of each game in the file."""
    response = client.get(f"/admin/games/{model}/export/", {"format": "csv", **query})
    rows = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    return {(row["table"], int(row["game"])) for row in rows}


def test_the_ticked_rows_are_exported_or_all_that_the_filters_find(
    admin_client, example, monkeypatch
):
    monkeypatch.setattr("games.admin.base.PAGE_SIZE", 1)
    other = finished_table(n_games=1).row
    both = {(example.name, 1), (example.name, 2)}
    assert exported(admin_client, "game", id=example.games.get(number=2).pk) == {(example.name, 2)}
    assert exported(admin_client, "game", all=1, table=example.pk) == both
    assert exported(admin_client, "game", all=1, q="Player 1") == both | {(other.name, 1)}
    assert exported(admin_client, "table", id=other.pk) == {(other.name, 1)}
    assert exported(admin_client, "table", all=1, origin="terminal") == both


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game/export/?format=csv", "Tick some rows"),
        ("game/export/?format=csv&id=x", "must be an integer"),
        ("game/export/?format=csv&id=" + "9" * 30, "an id is wrong"),
        ("game/export/?format=csv&all&least_pot=x", "Min pot: 'x'"),
        ("game/export/?format=csv&all&deck__startswith=A", "no filter called"),
        ("game/export/?format=phh&all", "PHH cannot hold a game with the classic rules"),
        ("game/export/?format=pdf&all", "not 'pdf'"),
        ("table/export/?format=csv&all&status=waiting", "no finished hand"),
    ],
)
def test_a_refused_export_says_why(admin_client, example, query, cause):
    assert cause in text_of(admin_client.get(f"/admin/games/{query}", follow=True))

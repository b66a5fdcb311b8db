import pytest

from games.models import Game, Table, Tournament
from tests.admin.pages import listed, text_of, url_of
from tests.support.field import Field, checks_or_folds

pytestmark = pytest.mark.django_db


@pytest.fixture
def friday():
    field = Field("Ann", "Ben", "Cy", "Di", name="Friday", seats=2, buy_in=5).send("Host", "start")
    return field.until(Game.objects.exclude(finished_at=None).exists, checks_or_folds)


def test_a_tournament_is_found_by_a_player_and_shows_its_tables_and_hands(admin_client, friday):
    Field("Ed", name="Sunday")
    assert [each.name for each in listed(admin_client, "tournament")] == ["Sunday", "Friday"]
    assert listed(admin_client, "tournament", q="ben", status="running") == [friday.row]
    page = admin_client.get(url_of(friday.row))
    assert "Prize pool $20" in text_of(page)
    for row in [*Table.objects.all(), Game.objects.exclude(finished_at=None).first()]:
        assert url_of(row) in page.text
    assert url_of(friday.row) in admin_client.get(url_of(Table.objects.first())).text


def test_it_is_paused_resumed_closed_and_only_then_deleted(admin_client, friday):
    row = friday.row

    def order(verb):
        return text_of(admin_client.post(url_of(row, verb), follow=True))

    def statuses():
        return {friday.row.status, *Table.objects.values_list("status", flat=True)}

    assert "You have paused Friday." in order("pause")
    assert statuses() == {"paused"}
    assert "You have resumed Friday." in order("resume")
    assert "Only a finished tournament can be deleted" in order("delete")
    assert "Close the tournament" in text_of(admin_client.get(url_of(row, "close")))
    assert statuses() == {"running"}
    assert "Closed by the admin" in order("close")
    assert statuses() == {"finished"}
    assert "Players 4 Tables 2" in text_of(admin_client.get(url_of(row, "delete")))
    assert "You have deleted Friday." in order("delete")
    assert Tournament.objects.count() == Table.objects.count() == 0
    assert "That tournament has been deleted." in order("delete")

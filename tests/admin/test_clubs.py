import pytest

from games.models import Club, Table
from tests.support.clubhouse import Clubhouse

pytestmark = pytest.mark.django_db

CLUBS = "/admin/games/club/"


def test_the_admin_finds_a_club_by_a_member_and_replaces_its_lost_owner(admin_client):
    club = Clubhouse("Ann")
    found = [club.id in admin_client.get(CLUBS, {"q": name}).text for name in ("ann", "zed")]
    assert found == [True, False]
    admin_client.post(f"{CLUBS}{club.id}/manage/", {"owner": club.member("Ann").pk})
    admin_client.post(f"{CLUBS}{club.id}/manage/", {"remove": club.member("Host").pk})
    assert "The admin made Ann" in club.page("Ann").text
    assert club.page("Host").status_code == 403


def test_a_club_is_deleted_with_its_tables_once_they_have_finished(admin_client):
    club = Clubhouse("Ann")
    room = club.room("Ann")
    admin_client.post(f"{CLUBS}{club.id}/delete/")
    assert Club.objects.exists()
    room.send("Host", "end")
    assert club.nets() == {"Ann": 0}
    admin_client.post(f"{CLUBS}{club.id}/delete/")
    assert (Club.objects.count(), Table.objects.count()) == (0, 0)

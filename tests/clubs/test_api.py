import pytest

from games.models import Club, Table
from games.services.players.guests import create_guest_with_token
from tests.support.clubhouse import Clubhouse
from tests.support.room import stored_rows

pytestmark = pytest.mark.django_db


@pytest.fixture
def call(client):
    tokens = {}

    def call(who, path, **body):
        if who not in tokens:
            tokens[who] = create_guest_with_token(name=who.rstrip("'"))
        headers = {"Authorization": f"Bearer {tokens[who]}"}
        if not body:
            return client.get(f"/api/{path}", headers=headers)
        return client.post(f"/api/{path}", body, "application/json", headers=headers)

    return call


def test_whoever_has_the_invitation_joins_and_nobody_else(call):
    made = call("Host", "clubs/", name="Thursdays")
    club, invitation = f"clubs/{made.json()['id']}/", made.json()["invitation"]
    assert (made.status_code, made.json()["url"].endswith(club)) == (201, True)
    assert call("Ann", club + "leaderboard/").json()["code"] == "not_member"
    assert call("Ann", club + "members/", invitation="é").json()["code"] == "bad_invitation"
    joined = [call(who, club + "members/", invitation=invitation) for who in ("Ann", "Ann", "Ann'")]
    assert [each.json()["name"] for each in joined] == ["Ann", "Ann", "Ann 2"]
    assert call("Ann", club + "leaderboard/").json()["players"] == []

    Club.objects.update(needs_approval=True)
    assert call("Ben", club + "members/", invitation=invitation).json()["status"] == "asked"
    assert call("Ben", club + "leaderboard/").status_code == 403
    assert call("Ben", "clubs/nothing/leaderboard/").status_code == 404


@pytest.mark.parametrize("kind", ["tables", "tournaments"])
def test_only_a_member_opens_and_sees_a_clubs_game(call, kind):
    club = call("Host", "clubs/", name="Thursdays").json()["id"]
    call("Ann", "clubs/nothing/leaderboard/")
    before = stored_rows()
    assert call("Ann", f"{kind}/", club=club).json()["code"] == "not_member"
    assert stored_rows() == before
    made = call("Host", f"{kind}/", club=club).json()["id"]
    assert [call(who, f"{kind}/{made}/").status_code for who in ("Host", "Ann")] == [200, 403]


def test_a_clubs_table_is_never_public(call):
    club = call("Host", "clubs/", name="Thursdays").json()["id"]
    call("Host", "tables/", club=club, public=True)
    assert not Table.objects.get().is_public
    assert Clubhouse().room().refuses("Host", "configure", public=True) == "invalid"


def test_a_night_is_in_the_leaderboard_at_once():
    club = Clubhouse("Ann", "Ben")
    assert club.nets() == {}
    club.night("Ann", "Ben")
    assert club.nets() == {"Ann": 2, "Ben": -2}
    club.night("Ben", "Ann", small_blind=0.1, big_blind=0.25)
    assert club.nets() == {"Ann": 1.75, "Ben": -1.75}

    field = club.tournament("Ann", "Ben", "Host", buy_in=10, payouts=[100])
    board, winner = club.leaderboard(), field.view()["players"][0]["name"]
    assert (board[winner]["tournament_net"], board[winner]["points"]) == (20, 3)
    assert (board["Ann"]["cash"], board["Ann"]["nights"], board["Host"]["nights"]) == (1.75, 3, 1)
    assert set(Table.objects.values_list("club", flat=True)) == {club.id}

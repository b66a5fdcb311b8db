"""Joining and leaving, roles, vouching, and a club's games."""

import re

import pytest
from django.test import Client

from games.models import Club, Entry, Seat, Table, Tournament
from games.models.players.seat import IS_TAKEN
from games.services.history.tallies import count_finished_games
from tests.support.clubhouse import Clubhouse

pytestmark = pytest.mark.django_db


def vouching_link(club, name):
    page = club.do("Host", "vouch", member=club.member(name).pk)
    return re.search(r"/clubs/\w+/vouched/[\w-]+/", page.text)[0]


def test_a_double_tap_founds_one_club():
    browser, form = Client(), {"name": "Thursdays", "your_name": "Ann", "csrfmiddlewaretoken": "a"}
    assert browser.post("/clubs/new/", form | {"your_name": " "}).status_code == 400
    urls = {browser.post("/clubs/new/", form).url for _ in range(2)}
    assert urls == {Club.objects.get().get_absolute_url()}
    assert "Thursdays" in browser.get("/").text


def test_a_renewed_invitation_admits_nobody_new_and_still_leads_members_in():
    club = Clubhouse("Ann")
    old = club.row.invitation_path
    club.do("Host", "renew")
    assert club.browser("Ann").get(old).url == club.url
    refused = club.browser("Ben").post(old, {"your_name": "Ben"})
    assert (refused.status_code, "Thursdays" in refused.text) == (403, False)
    taken = club.browser("Ben").post(club.row.invitation_path, {"your_name": "ann"})
    assert "vouch for you" in taken.context["problem"]


def test_a_co_host_answers_requests_but_cannot_remove_the_owner():
    club = Clubhouse("Ann")
    club.do("Host", "configure", name="Thursdays", needs_approval="on")
    for name in ("Ben", "Cy"):
        club.browser(name).post(club.row.invitation_path, {"your_name": name})
    assert club.do("Ann", "admit", member=club.member("Ben").pk).status_code == 403
    assert club.page("Ben").status_code == 403
    club.do("Host", "appoint", member=club.member("Ann").pk, on="true")
    club.do("Ann", "admit", member=club.member("Ben").pk)
    club.do("Ann", "decline", member=club.member("Cy").pk)
    assert [club.page(name).status_code for name in ("Ben", "Cy")] == [200, 403]
    assert club.do("Ann", "remove", member=club.member("Host").pk).status_code == 403
    club.do("Host", "leave")
    assert club.member("Host").is_owner


def test_a_removed_member_finds_the_club_nowhere_and_their_results_stay():
    club = Clubhouse("Ann", "Ben")
    night, field = club.night("Ann", "Ben", name="Secret"), club.field("Ben", name="Secret")
    count_finished_games()
    ben, pages = club.browser("Ben"), ["/", *(f"/players/{club.id_of(n)}/" for n in ("Ann", "Ben"))]
    assert all("Secret" in ben.get(page).text for page in pages)
    club.do("Host", "remove", member=club.member("Ben").pk)
    for page in pages:
        assert not re.search(f"Secret|Thursdays|{night.id}|{field.id}", ben.get(page).text)
    assert ben.post(club.row.invitation_path, {"your_name": "Ben"}).status_code == 403
    assert club.nets() == {"Ann": 2, "Ben": -2}
    preview = Client().get(f"/tables/{night.id}/", headers={"User-Agent": "WhatsApp/2"})
    assert "Secret" not in preview.text


def test_playing_again_stays_in_the_club():
    club = Clubhouse("Ann", "Ben")
    night = club.night("Ann", "Ben")
    club.browser("Ann").post(f"/tables/{night.id}/again/")
    assert night.row.successor.club_id == club.id


@pytest.mark.parametrize(("kind", "model"), [("table", Table), ("tournament", Tournament)])
def test_a_saved_setup_starts_a_game_in_one_tap(kind, model):
    club = Clubhouse("Ann")
    form = {"name": "Usual", "rules": "omaha", "money": "500", "save_setup": "on"}
    assert club.browser("Ann").post(f"{club.url}new-{kind}/", form).status_code == 403
    club.browser("Host").post(f"{club.url}new-{kind}/", form)
    assert not model.objects.exists()
    ann, start = club.browser("Ann"), f"{club.url}setups/{club.row.setups.get().pk}/"
    for _ in range(2):
        ann.post(start, {"csrfmiddlewaretoken": "a"})
    game = model.objects.get()
    assert (game.name, game.money, game.club_id) == ("Usual", 500, club.id)
    assert game.get_absolute_url() in club.page("Host").text


def test_vouching_restores_the_results_is_announced_and_opens_no_cards():
    club = Clubhouse("Ann", "Ben")
    night = club.room("Ann", "Ben").start()
    night.act("Ann", "fold")
    night.play_out()
    night.send("Host", "pause")

    def cards_seen_by(who):
        (game,) = club.browser(who).get(f"/api/tables/{night.id}/games/").json()["games"]
        return [player["cards"] for player in game["players"]]

    assert cards_seen_by("Ann") == [["As", "Ah"], None]
    club.browser("Annie").post(club.row.invitation_path, {"your_name": "Annie"})
    club.night("Ben", "Annie")
    club.leaderboard()
    link = vouching_link(club, "Ann")
    assert club.browser("Host").post(link).status_code == 400
    assert "become one member" in club.browser("Annie").get(link).text
    assert club.browser("Annie").post(link).url == club.url
    night.send("Host", "end")  # it ends after the vouching, with the old player in her seat

    assert club.nets() == {"Ann": -3, "Ben": 3}
    assert "Host vouched for Ann" in club.page("Ben").text
    assert cards_seen_by("Annie") == [None, None]
    assert club.page("Ann").status_code == 403
    assert club.browser("Cy").post(link).status_code == 400


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("remove", {"member": "9" * 30}),
        ("remove", {"member": "x"}),
        ("remove", {"by": "1", "member": "1"}),
        ("paid", {"payer": "9" * 30, "payee": "1", "cents": "-1", "after": "9" * 30}),
        ("start-season", {"name": "Spring", "day": "30 February"}),
        ("configure", {"name": "x" * 65}),
        ("configure", {"name": "Thursdays", "plan": "x" * 201}),
        ("add-import", {"table": "nothing"}),
    ],
)
def test_a_bad_form_names_its_fault_and_changes_nothing(action, fields):
    club = Clubhouse()
    answer = club.browser("Host").post(f"{club.url}do/{action}/", fields, follow=True)
    assert (len(answer.context["messages"]), club.row.version) == (1, 0)


@pytest.mark.parametrize("how", ["removed", "leaves", "admin"])
def test_a_former_member_gives_up_their_seat_request_and_entry(how, admin_client):
    club = Clubhouse("Ann", "Ben")
    seated = club.room("Ann", "Ben")
    asked = club.room(approves_buy_ins=True)
    asked.send("Ann", "sit")
    field = club.field("Ann", "Ben")
    ann = club.member("Ann").pk
    if how == "removed":
        club.do("Host", "remove", member=ann)
    elif how == "leaves":
        club.do("Ann", "leave")
    else:
        admin_client.post(f"/admin/games/club/{club.id}/manage/", {"remove": ann})
    taken = Seat.objects.filter(IS_TAKEN, table=seated.id)
    assert [each.name for each in taken] == ["Ben"]
    assert Table.objects.get(pk=asked.id).requests == []
    assert [each.name for each in Entry.objects.filter(tournament=field.id)] == ["Ben"]


def test_a_member_who_is_removed_in_mid_hand_leaves_after_it_and_their_result_stays():
    club = Clubhouse("Ann", "Ben")
    room = club.room("Ann", "Ben").start()
    club.do("Host", "remove", member=club.member("Ann").pk)
    assert Seat.objects.get(table=room.id, name="Ann").status == Seat.Status.LEAVING
    room.step()
    room.next_game()
    assert Seat.objects.get(table=room.id, name="Ann").status == Seat.Status.LEFT
    room.send("Host", "end")
    assert (set(club.nets()), sum(club.nets().values())) == ({"Ann", "Ben"}, 0)


def test_a_member_on_a_new_device_is_led_by_a_code_to_the_page_that_refused_them():
    club, phone = Clubhouse("Ann"), Client()
    code = club.browser("Ann").post("/api/players/devices/").json()["code"]
    way_in = re.search('href="(/link/[^"]+)"', phone.get(club.url).text)[1]
    asked = phone.post(way_in, {"code": code}).url
    page = phone.post(asked, {"player": club.id_of("Ann")}, follow=True)
    assert (page.request["PATH_INFO"], page.status_code) == (club.url, 200)

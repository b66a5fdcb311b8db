from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import limits
from games.models import Device, DeviceCode, Player
from games.services.errors import BadTokenError, InvalidError
from games.services.players import devices
from games.services.players.devices import BadCodeError, hash_of_code
from games.services.players.guests import (
    create_guest_with_token,
    device_by_token,
    guest_by_session,
)
from tests.support.room import Room, browser_of, stored_rows

pytestmark = pytest.mark.django_db

NOW = timezone.now()


@pytest.fixture
def phone():
    return device_of(create_guest_with_token(name="Ann"))


def device_of(token):
    return device_by_token(f"Bearer {token}")


def redeem(code, after=0):
    return devices.token_for_code(hash_of_code(code), NOW + timedelta(seconds=after))


def who_is(browser):
    guest = guest_by_session(browser.session)
    return guest and guest.name


def enter(browser, code, query=""):
    return browser.post(f"/link/{query}", {"code": code}, follow=True)


def agree(browser, question):
    address = question.redirect_chain[-1][0]
    return browser.post(address, {"player": question.context["owner"].pk})


def test_a_code_adds_one_device_within_ten_minutes_and_is_stored_as_a_hash(phone):
    code, late = devices.issue_code(phone, NOW), devices.issue_code(phone, NOW)
    stored = str([*DeviceCode.objects.values(), *Device.objects.values()])
    assert code not in stored
    assert code.replace("-", "") not in stored
    tablet = device_of(redeem(code, after=599))
    assert (tablet.player, tablet == phone) == (phone.player, False)
    for spent, after in [(code, 0), (late, 600), (late, -3600)]:
        with pytest.raises(BadCodeError):
            redeem(spent, after)


def test_only_a_players_five_newest_codes_work(phone):
    oldest, *others = (devices.issue_code(phone, NOW) for _ in range(6))
    with pytest.raises(BadCodeError):
        redeem(oldest)
    assert len({redeem(code) for code in others}) == 5


@pytest.mark.parametrize(
    "typed", ["0lab cdef ghjk", " O1AB_CDEF-GHJK\n", "https://old.example/link/#code=01ABCDEFGHJK"]
)
def test_a_code_is_read_as_people_type_and_paste_it(typed):
    assert hash_of_code(typed) == hash_of_code("01AB-CDEF-GHJK")


@pytest.mark.parametrize("typed", ["", "-", "01AB-CDEF", "https://old.example/link/"])
def test_what_cannot_be_a_code_is_told_so(typed):
    with pytest.raises(InvalidError, match="12 letters and digits"):
        hash_of_code(typed)


def test_a_million_addresses_guessing_for_a_year_hit_one_of_a_thousand_codes_once_in_700():
    most, minutes = limits.WRONG_CODES
    guesses = 10**6 * most * (365 * 24 * 60 // minutes)
    assert guesses * 1000 / len(set(devices.ALPHABET)) ** devices.CODE_LENGTH < 1 / 700


def test_wrong_codes_are_limited_on_the_page_and_in_the_api_together(phone, client, settings):
    settings.RATE_LIMITS = True
    code = devices.issue_code(phone, timezone.now())
    for _ in range(limits.WRONG_CODES.most // 2):
        assert enter(client, "0" * 12).status_code == 403
        wrong = client.post("/api/players/", {"code": "0" * 24}, "application/json")
        assert wrong.json()["code"] == "bad_code"
    assert "30 wrong codes" in enter(client, code).text
    assert client.post("/api/players/", {"code": code}, "application/json").status_code == 429
    elsewhere = {"REMOTE_ADDR": "192.0.2.1"}
    assert client.post("/api/players/", {"code": code}, "application/json", **elsewhere).json()[
        "token"
    ]


def test_a_recovery_code_works_until_it_is_renewed(phone):
    first = devices.renew_recovery(phone.player, NOW)
    assert first not in str(Player.objects.values().get())
    assert {device_of(redeem(first, after=10**8)).player for _ in range(2)} == {phone.player}
    second = devices.renew_recovery(phone.player, NOW)
    with pytest.raises(BadCodeError):
        redeem(first)
    assert device_of(redeem(second)).player == phone.player


def test_a_dropped_device_loses_its_token_and_its_codes_and_the_others_stay(phone):
    token = redeem(devices.issue_code(phone, NOW))
    kept_for_later = devices.issue_code(device_of(token), NOW)
    devices.drop(device_of(token))
    with pytest.raises(BadTokenError):
        device_of(token)
    with pytest.raises(BadCodeError):
        redeem(kept_for_later)
    assert list(devices.devices_of(phone.player)) == [phone]


def test_a_link_is_used_up_only_by_its_visitors_yes(client):
    room = Room("Ann", "Ben")
    link = browser_of(room, "Ann").post("/me/code/", {"next": f"/tables/{room.id}/"}).json()
    query = f"?next=/tables/{room.id}/"
    assert link["url"].endswith(f"/link/{query}#code={link['code']}")
    assert "Continue as" in enter(Client(), link["url"]).text  # a preview that runs scripts
    question = enter(client, link["url"], query)
    assert who_is(client) is None
    for _ in range(2):  # a double tap
        assert agree(client, question).url == f"/tables/{room.id}/"
    assert (who_is(client), Device.objects.count()) == ("Ann", 2)
    assert "used, replaced or expired" in enter(Client(), link["url"]).text


@pytest.mark.parametrize("target", ["//other.example/", "https://other.example/", "/\\other/"])
def test_a_link_leads_to_no_other_site(phone, client, target):
    question = enter(client, devices.issue_code(phone, timezone.now()), f"?next={target}")
    assert agree(client, question).url == "/me/"


def test_somebody_elses_browser_is_asked_first_and_nobody_is_merged():
    room = Room("Ann", "Ben")
    ben, anns_code = browser_of(room, "Ben"), browser_of(room, "Ann").post("/me/recovery/")
    old_cookie, seats = Client(), list(room.row.seats.values())
    old_cookie.cookies.load(ben.cookies.output(header="", attrs=[]))
    question = enter(ben, anns_code.json()["code"])
    for words in ("Switch to", "the name <bdi>Ben", room.row.name, "lost for good"):
        assert words in question.text
    assert (who_is(ben), who_is(old_cookie)) == ("Ben", "Ben")
    agree(ben, question)
    assert (who_is(ben), who_is(old_cookie)) == ("Ann", None)
    assert list(room.row.seats.values()) == seats


def test_a_yes_is_for_the_player_that_it_was_asked_about(phone, client):
    other = device_of(create_guest_with_token(name="Eve"))
    about_ann = enter(client, devices.issue_code(phone, timezone.now()))
    enter(client, devices.issue_code(other, timezone.now()))  # in another tab
    assert "Eve" in agree(client, about_ann).text
    assert who_is(client) is None


def test_a_browser_that_opens_its_own_link_uses_nothing_up():
    ann = browser_of(Room("Ann", "Ben"), "Ann")
    code, before = ann.post("/me/code/").json()["code"], stored_rows()
    assert enter(ann, code).redirect_chain == [("/me/", 302)]
    assert (stored_rows(), DeviceCode.objects.count(), Device.objects.count()) == (before, 1, 1)


def test_the_lobby_offers_a_recovery_link_from_a_finished_session_until_there_is_one():
    room = Room("Ann", "Ben", "Cy").start()
    ann = browser_of(room, "Ann")
    room.play_out()
    assert "Save a recovery link" not in ann.get("/").text
    room.send("Ann", "leave")
    assert "Save a recovery link" in ann.get("/").text
    ann.post("/me/recovery/")
    assert "Save a recovery link" not in ann.get("/").text


def test_a_session_from_before_devices_is_its_guests_first_device_until_that_is_dropped(client):
    ann = Player.objects.create(name="Ann", kind="guest")
    first, session = ann.devices.create(kind="browser"), client.session
    session["guest"] = ann.pk
    session.save()
    assert who_is(client) == "Ann"
    client.post(f"/me/devices/{first.pk}/drop/")
    assert who_is(client) is None


def test_a_player_changes_their_name_but_not_to_a_reserved_one():
    ann = browser_of(Room("Ann", "Ben"), "Ann")
    assert ann.post("/me/name/", {"name": "The Admin"}).status_code == 400
    assert "&lt;b&gt;Annie" in ann.post("/me/name/", {"name": "<b>Annie"}, follow=True).text
    assert who_is(ann) == "<b>Annie"


def test_the_admin_takes_away_a_device_and_a_recovery_link(phone, admin_client):
    code, page = devices.renew_recovery(phone.player, NOW), f"/admin/games/player/{phone.player_id}"
    assert "API token" in admin_client.get(f"{page}/change/").text
    for fields in ({"drop": "none"}, {"drop": phone.pk}, {"end_recovery": ""}):
        admin_client.post(f"{page}/manage/", fields)
    assert not devices.devices_of(phone.player)
    with pytest.raises(BadCodeError):
        redeem(code)

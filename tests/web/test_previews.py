"""How the site looks in a chat app and on a home screen."""

import html
import json
import re
import struct
from urllib.parse import urljoin

import pytest
from django.test import Client

from games.models import Player
from tests.support.room import Room, stored_rows

pytestmark = pytest.mark.django_db

FETCHERS = [
    "WhatsApp/2.23.20.0",
    "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
    "TelegramBot (like TwitterBot)",
    "Mozilla/5.0 (compatible; Discordbot/2.0)",
    "Slackbot-LinkExpanding 1.0",
]
HOSTS_NAME = 'Zoë "<b>"'


def preview_in(page):
    found = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page.text)
    return {name: html.unescape(content) for name, content in found}


@pytest.fixture
def room():
    stakes = {"rules": "holdem", "betting": "pot_limit", "small_blind": 0.25}
    room = Room("Ann-Marie", name="Friday", is_public=False, **stakes)
    Player.objects.filter(pk=room.id_of("Host")).update(name=HOSTS_NAME)
    return room


@pytest.mark.parametrize("agent", FETCHERS)
def test_a_preview_says_whose_table_it_is_names_no_player_and_changes_nothing(room, agent):
    before = stored_rows()
    page = Client(headers={"User-Agent": agent}).get(f"/tables/{room.id}/")
    preview = preview_in(page)
    assert preview["title"] == f"Friday, hosted by {HOSTS_NAME}"
    assert preview["description"].startswith("$0.25/$0.50 Pot-Limit Hold'em cash game. Take a")
    assert ("Ann-Marie" in page.text, dict(page.cookies), stored_rows()) == (False, {}, before)


def test_a_phone_with_bot_in_its_name_gets_the_table_with_the_same_preview(room, settings):
    settings.PUBLIC_URL = "https://poker.example"
    page = Client(headers={"User-Agent": "Mozilla/5.0 (CUBOT X30)"}).get(f"/tables/{room.id}/")
    assert (page.context["table"]["name"], bool(page.cookies)) == ("Friday", True)
    assert preview_in(page)["image"] == "https://poker.example/static/img/icon-512.png"


def test_a_table_without_spectators_does_not_name_its_host(room, client):
    room.send("Host", "watchers", on=False)
    assert preview_in(client.get(f"/tables/{room.id}/"))["title"] == "Friday"


def test_the_manifests_icons_are_served_at_the_sizes_that_it_claims(client):
    lobby = client.get("/")
    address = re.search(r'rel="manifest" href="(.+?)"', lobby.text)[1]
    assert "manifest-src 'self'" in lobby["Content-Security-Policy"]
    icons = json.loads(client.get(address).getvalue())["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        png = client.get(urljoin(address, icon["src"])).getvalue()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]

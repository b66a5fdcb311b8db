"""Uploaded hands on the site: who finds them, their money on each page, and second copies."""

import csv
import io
import re

import pytest
from django.test import Client

from games.models import Game, Table
from games.selectors.audit import audit
from games.services.tables.creation import delete_table
from tests.admin.test_importing import upload
from tests.support.packed import cards_in
from tests.support.phh import many, phh
from tests.support.room import Room, browser_of, shuffled
from tests.web.test_exports import get, text_of
from tests.web.test_reviewing import frames, words

pytestmark = pytest.mark.django_db

NAMES = ["Ann", "Ben", "Cy"]
FLOP = "p3 f, p1 cbr 20, p2 cc, d db 2h7s9d, p1 cbr 15, p2 f"
WALK = "p3 f, p1 f"
ANNS, BENS = ["AcAd", "????", "????"], ["????", "KcKd", "????"]
IN_EUROS = phh(FLOP, players=NAMES, winnings=[38.5, 0, 0], currency="EUR")


def stored(client, *contents):
    """How many of the upload's hands were new."""
    counts = upload(client, *contents).context["report"].counts
    assert not counts["refused"]
    return counts["stored"]


def export(client, table_id, format_name="phh"):
    return text_of(get(client, table_id, format_name))


def all_in_adjusted(table_id):
    page = words(Client().get(f"/tables/{table_id}/standings/"))
    return dict(re.findall(r"(Ann|Ben|Cy) Hands .*? All-in adjusted (\S+)", page))


def test_only_the_uploader_and_those_with_the_link_find_them(admin_client, client):
    page = upload(admin_client, IN_EUROS)
    table = Table.objects.get()
    assert f'href="/tables/{table.pk}/"' in page.text
    assert (table.pk in admin_client.get("/").text, table.pk in client.get("/").text) == (
        True,
        False,
    )
    player = f"/players/{table.seats.first().player_id}/"
    assert (admin_client.get(player).status_code, client.get(player).status_code) == (200, 404)
    assert client.get(f"/tables/{table.pk}/games/1/").status_code == 200


def test_rake_and_currency_are_on_every_page_and_in_every_export(admin_client):
    upload(admin_client, IN_EUROS)
    game = Game.objects.get()
    table, flop = f"/tables/{game.table_id}", game.rounds.get(number=2)
    for path, expected in {
        f"{table}/games/": ["Ann · everybody else folded", "· rake €1.50", "Pot €40"],
        f"{table}/games/1/": ["wins €38.50", "+€18.50", "Rake €1.50"],
        "/admin/": ["Ann +€18.50", "rake €1.50 €40"],
        f"/admin/games/game/{game.pk}/change/": ["Rake €1.50 · Blinds €1/€2", "Ann (€38.50)"],
        f"/admin/games/round/{flop.pk}/change/": ["Bets €15"],
    }.items():
        page = words(admin_client.get(path))
        assert [each for each in expected if each not in page] == [], path
        assert "$" not in page, path
    assert frames(admin_client.get(f"{table}/games/1/"))[-1]["table"]["won"] == 38.5

    (record,) = admin_client.get(f"/api{table}/games/").json()["games"]
    assert (record["rake"], record["currency"], record["pots"][0]["amount"]) == (1.5, "EUR", 40)
    stars = export(admin_client, game.table_id, "pokerstars")
    assert "(€1/€2 EUR)" in stars
    assert "Ann collected €38.50 from pot\n" in stars
    assert "Total pot €40 | Rake €1.50\n" in stars
    assert "Rake: €1.50\nWinner: Ann\nAnn: €118.50" in export(
        admin_client, game.table_id, "transcript"
    )
    row = next(csv.DictReader(io.StringIO(export(admin_client, game.table_id, "csv"))))
    assert (row["result"], row["rake"], row["currency"]) == ("18.5", "1.5", "EUR")
    assert audit() == []


def test_the_admin_gives_each_winner_their_own_pot(admin_client):
    all_in = "p3 cbr 250, p1 cc, p2 cc, d db 2h7s9d, d db 3s, d db 4h"
    upload(admin_client, phh(all_in, [2, 250, 250], players=NAMES))
    for path in ("/admin/", "/admin/games/game/"):
        assert (
            "Ben +$246 (side pot, $496) , Ann +$4 (main pot, $6) One pair, aces (main pot) $502"
            in words(admin_client.get(path))
        )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (phh(FLOP, dealt=ANNS), phh(FLOP, dealt=BENS)),
        (phh(FLOP, dealt=ANNS), phh(FLOP, dealt=["AdAc", "KcKd", "????"])),
        (phh(WALK, dealt=ANNS, hand=7), phh(f"{WALK}, p2 sm KcKd", dealt=BENS, hand=7)),
        (phh(FLOP, hand=7), phh(FLOP, hand=7, winnings=[38.5, 0, 0])),
    ],
    ids=["another player's", "more cards", "shown later", "with its result"],
)
def test_another_copy_of_a_hand_is_not_stored(admin_client, first, second):
    assert (stored(admin_client, first), stored(admin_client, second)) == (1, 0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (phh(FLOP, hand=7), phh(FLOP, hand=8)),
        (phh(FLOP, hand=7, day=1), phh(FLOP, hand=7, day=2)),
        (phh(FLOP, dealt=ANNS, hand=7), phh(FLOP, dealt=["AhAs", "????", "????"], hand=7)),
        (phh(FLOP, dealt=ANNS, hand=7), phh(FLOP, dealt=["????", "AcKd", "????"], hand=7)),
        (phh(WALK, dealt=ANNS), phh(WALK, dealt=BENS)),
        (phh(FLOP), phh(FLOP.replace("9d", "9c"))),
        (phh(FLOP), phh(FLOP, players=NAMES)),
        (phh(FLOP), phh(FLOP, currency="EUR")),
    ],
    ids=["number", "day", "cards", "one card twice", "no flop", "board", "players", "currency"],
)
def test_two_different_hands_are_both_stored(admin_client, first, second):
    assert (stored(admin_client, first), stored(admin_client, second)) == (1, 1)


def test_one_file_has_a_hand_twice_only_if_nothing_says_that_it_is_the_same(admin_client):
    assert stored(admin_client, many(*[phh(FLOP, hand=7, venue="A room")] * 2)) == 1
    assert stored(admin_client, many(*[phh(WALK)] * 2)) == 2
    assert stored(admin_client, many(*[phh(WALK)] * 3)) == 1


def test_our_export_of_imported_hands_is_known_here_and_beside_their_file(admin_client):
    original = many(IN_EUROS, phh(WALK), phh(WALK), phh(FLOP, hand=7, venue="A room"))
    assert stored(admin_client, original) == 4
    ours = export(admin_client, Table.objects.get().pk)
    from_earlier_release = re.sub("_fingerprint.*", "", ours)
    assert (stored(admin_client, ours), stored(admin_client, from_earlier_release)) == (0, 0)
    delete_table(table=Table.objects.get())
    assert (stored(admin_client, ours), stored(admin_client, original)) == (4, 0)


def played_evening(**settings):
    room = Room(*NAMES, rules="holdem", deck=shuffled(5), **settings).start()
    room.act("Ann", "fold")
    room.act("Ben", "raise", 200)
    room.act("Cy", "call")
    room.play_out()
    room.next_game()
    return room


def test_downloads_of_a_table_that_was_played_here_are_known_and_tell_nothing(admin_client):
    room = played_evening()
    anns, bens = (export(browser_of(room, name), room.id) for name in ("Ann", "Ben"))
    n_games = anns.count("variant")
    page = upload(admin_client, anns, bens)
    assert (+page.context["report"].counts, room.id in page.text) == ({"known": 2 * n_games}, False)

    deck = cards_in(Game.objects.get(number=1).deck)
    wrong_guess = anns.replace("".join(deck[:2]), "".join(deck[-2:]), 1)
    assert wrong_guess != anns
    assert stored(admin_client, wrong_guess) == 0
    assert stored(admin_client, anns.replace("year = 2", "year = 1")) == n_games

    delete_table(table=room.row)
    assert (stored(admin_client, anns), stored(admin_client, bens)) == (n_games, 0)


@pytest.mark.parametrize(("open_cards", "reader"), [(False, "Ann"), (False, "Cy"), (True, "Cy")])
def test_all_in_adjusted_is_the_same_after_an_export_and_an_import(
    admin_client, open_cards, reader
):
    room = played_evening(open_cards=open_cards)
    before, text = all_in_adjusted(room.id), export(browser_of(room, reader), room.id)
    delete_table(table=room.row)
    upload(admin_client, text)
    assert len(before) == 3
    assert all_in_adjusted(Table.objects.get().pk) == before


def test_trackers_get_play_money_eastern_time_and_numbers_of_their_own(client):
    rooms = played_evening(open_cards=True), played_evening()
    Game.objects.update(started_at="2026-07-02T03:04:05Z")
    watched, own = (
        export(client, rooms[0].id, "pokerstars"),
        export(browser_of(rooms[1], "Ben"), rooms[1].id, "pokerstars"),
    )
    heading = (
        r"PokerStars Hand #(\d{18}):  Hold'em No Limit \(1/2\) - 2026/07/02 3:04:05 UTC "
        r"\[2026/07/01 23:04:05 ET\]\nTable '.+' \d+-max \(Play Money\) Seat #"
    )
    numbers = re.findall(heading, watched + own)
    assert len(set(numbers)) == Game.objects.exclude(finished_at=None).count()
    assert re.findall(heading, export(client, rooms[1].id, "pokerstars")) == re.findall(
        heading, own
    )
    assert "$" not in watched + own
    assert ("Dealt to" in watched, "Ann: folds [" in watched) == (False, True)
    assert set(re.findall(r"Dealt to (\w+)", own)) == {"Ben"}


def test_a_sit_and_go_is_a_tournament_in_chips(admin_client):
    room = Room(*NAMES, rules="holdem", format="sit_and_go", games_per_level=1).start()
    room.next_game()
    room.next_game()
    heading = (
        r"Hand #\d{18}: Tournament #(\d+), 0\+0 Hold'em No Limit - Level (\w+) \((.+?)\) - .+ ET\]"
        r"\nTable '\1 1' "
    )
    first, second, *_ = re.findall(heading, export(admin_client, room.id, "pokerstars"))
    small = room.row.small_blind
    assert first[1:] == ("I", f"{small}/{2 * small}")
    assert second == (first[0], "II", f"{2 * small}/{4 * small}")

    text = export(admin_client, room.id)
    delete_table(table=room.row)
    upload(admin_client, text)
    assert "$" not in words(admin_client.get(f"/tables/{Table.objects.get().pk}/games/"))


@pytest.mark.parametrize(
    ("labels", "heading"),
    [
        ("time_zone_abbreviation = 'ET'", "2009/07/01 14:30:00 UTC [2009/07/01 10:30:00 ET]"),
        ("time_zone = 'Europe/Paris'", "2009/07/01 8:30:00 UTC [2009/07/01 4:30:00 ET]"),
        ("time_zone = 'Nowhere'", "2009/07/01 10:30:00 UTC [2009/07/01 6:30:00 ET]"),
    ],
)
def test_an_imported_hand_keeps_the_time_at_which_it_was_played(admin_client, labels, heading):
    upload(admin_client, f"{phh(WALK)}\nyear = 2009\nmonth = 7\nday = 1\ntime = 10:30:00\n{labels}")
    assert heading in export(admin_client, Table.objects.get().pk, "pokerstars")
    assert audit() == []


def test_a_result_in_which_more_than_the_pot_vanishes_is_not_used(admin_client):
    (warned,) = upload(admin_client, phh(WALK, finishing_stacks=[0, 0, 0])).context["report"].warned
    assert warned.warnings == [
        "the file's result is not used: more money vanishes than was in the pot"
    ]
    assert [player.net for player in Game.objects.get().record().players] == [-1, 1, 0]

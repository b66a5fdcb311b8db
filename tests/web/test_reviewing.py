"""The replay, and the pages of a table's games, its standings and its players."""

import io
import json
import re
from html import unescape
from math import inf

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import parse_cards
from games.models import Table, Tally
from games.services.history.importing import Importer
from tests.support.evening import evening
from tests.support.phh import many, phh, replays
from tests.support.room import Room, browser_of, stacked
from tests.support.site import CASES

pytestmark = pytest.mark.django_db


def words(response, status=200):
    """What a page says with no script running."""
    assert response.status_code == status
    html = re.sub(r"<(script|template).*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def frames(response):
    data = re.search(r'<script id="replay".*?>(.*?)</script>', response.text)[1]
    return json.loads(data)["frames"]


def session_of(room, name):
    return f"stays/{room.row.seats.get(player=room.id_of(name)).pk}/"


def holds_any(response, cards):
    return any(
        f'"{card}"' in response.text or card.name in response.text for card in parse_cards(cards)
    )


def test_the_log_tells_the_game_with_each_calls_price_and_the_chance():
    room = evening()
    page = browser_of(room, "Cy").get(f"/tables/{room.id}/games/3/")
    log = words(page)
    assert "Ann small blind $1 Ben big blind $2 Cy calls $2 $2 for a $5 pot" in log
    assert re.search(r"needed 40%, had about \d\d% \(estimate\)", log)  # Ann's hand is hidden
    assert "Ben one pair bets $62, all-in Equity 95%" in log
    assert "calls $62 $62 for a $129 pot: needed 48%, had 5%" in log
    assert "2 outs for Cy Q Q" in log
    assert "+$65 On average, this turn all-in makes +$59" in log
    assert 'id="action-8"' in page.text
    assert re.findall(r'href="([^"]*)" rel="(\w+)"', page.text) == [
        (f"/tables/{room.id}/games/2/", "prev")
    ]


def test_each_viewer_gets_their_own_cards_and_those_that_were_shown(client):
    room = evening()
    hands = {"Ann": "As Ah", "Ben": "Ks Kh", "Cy": "Qs Qh"}
    for game, shown in {1: {"Ann", "Ben"}, 2: set(), 3: {"Ben", "Cy"}}.items():
        for who in [*hands, "Host", None]:
            browser = browser_of(room, who) if who else client
            page = browser.get(f"/tables/{room.id}/games/{game}/")
            seen = {name for name, cards in hands.items() if holds_any(page, cards)}
            assert seen == shown | ({who} & hands.keys()), (game, who)


@pytest.mark.parametrize("rules", ["classic", "holdem"])
def test_no_page_changes_with_a_hand_that_its_viewer_never_saw(rules):
    def pages(hidden_hand):
        deck = stacked(["As Ah", hidden_hand])
        room = Room("Ann", "Ben", rules=rules, name="Evening", deck=lambda _: deck).start()
        if rules == "holdem":
            room.acts(("Ann", "call"), ("Ben", "check"))
            room.acts(*[("Ben", "check"), ("Ann", "check")] * 2, ("Ben", "check"))
        else:
            room.acts(("Ann", "bet"), ("Ben", "bet"))
        room.acts(("Ann", "bet"), ("Ben", "fold"))
        room.play_out()
        ann, paths = browser_of(room, "Ann"), ["games/1/", "games/", "standings/"]
        texts = [
            ann.get(f"/tables/{room.id}/{path}").text for path in [*paths, session_of(room, "Ben")]
        ]
        assert "Ben" in texts[-1]
        return [re.sub(rf"{room.id}|(players|stays)/\d+", "", text) for text in texts]

    assert pages("Jh Jd") == pages("3s 5h")


def test_the_ledger_sums_to_zero_through_rebuys_and_comings_and_goings(client):
    room = Room("Ann", "Ben", rules="holdem", allows_rebuys=True).start()
    room.acts(("Ann", "raise", 200), ("Ben", "call"))
    room.play_out()
    room.send("Ben", "rebuy", amount=50)
    room.send("Cy", "sit", buy_in=80)
    room.send("Ann", "leave")
    room.send("Ann", "sit")
    room.send("Ann", "leave")
    room.send("Di", "sit")
    room.send("Di", "leave")
    room.step()
    room.play_out()
    room.step()  # the bets of a running game are not in it yet
    page = words(client.get(f"/tables/{room.id}/standings/"))
    assert "Ann $200 $400 +$200 Cy $80 $78 \N{MINUS SIGN}$2 Ben $250 $52 \N{MINUS SIGN}$198" in page
    assert "Total $530 $530 $0" in page
    assert "Who pays whom Ben pays Ann $198 Cy pays Ann $2" in page
    assert re.search(r"Biggest pots Hand 1 Ann .* Pot \$400 Hand 2 Ben .* Pot \$4$", page)
    assert ("Stacks by hand" in page, "Net by hand" in page) == (True, True)


def test_the_money_chart_draws_each_players_money_after_each_game(client):
    room = evening()
    chart = client.get(f"/tables/{room.id}/standings/chart/").text
    # From $0 at the bottom to $150 at the top.
    assert re.findall(r'points="([^"]*)".*?<title>(\w+)', chart) == [
        ("0,33.3 33.33,8 66.67,7.3 100,8", "Ann"),
        ("0,33.3 33.33,57.3 66.67,57.3 100,14", "Ben"),
        ("0,33.3 33.33,34.7 66.67,35.3 100,78", "Cy"),
    ]


def test_a_players_page_tells_only_their_own_people_of_a_link_only_table(client):
    public = evening(name="Open night")
    secret = Room("Di", name="Secret night", is_public=False)
    secret.players["Ann"] = ann = public.id_of("Ann")
    secret.send("Ann", "sit", name="Alias")
    before = client.get(f"/players/{ann}/").text
    secret.start().play_out()

    assert client.get(f"/players/{ann}/").text == before
    assert "Open night" in before
    assert "Secret night" not in words(browser_of(public, "Ben").get(f"/players/{ann}/"))
    for who in ("Ann", "Di", "Host"):
        page = words(browser_of(secret, who).get(f"/players/{ann}/"))
        assert ("Secret night" in page, "Open night" in page) == (True, True)
    assert client.get(f"/players/{secret.id_of('Di')}/").status_code == 404
    assert "Alias" in words(client.get(f"/tables/{secret.id}/{session_of(secret, 'Ann')}"))
    assert "All tables" not in words(client.get(f"/tables/{public.id}/{session_of(public, 'Ann')}"))


def test_a_table_without_watchers_keeps_its_past_for_its_players(client):
    room = evening()
    room.send("Host", "watchers", on=False)
    room.send("Cy", "leave")
    paths = [
        "games/",
        "games/1/",
        "standings/",
        "standings/chart/",
        session_of(room, "Ann"),
    ]

    def statuses(browser):
        return [browser.get(f"/tables/{room.id}/{path}").status_code for path in paths]

    ann, cy = browser_of(room, "Ann"), browser_of(room, "Cy")
    assert (statuses(ann), statuses(client)) == ([200] * 5, [403] * 5)
    assert statuses(cy) == [403, 403, 200, 200, 200]
    assert client.get(f"/players/{room.id_of('Ann')}/").status_code == 404
    room.send("Host", "end")
    assert (statuses(ann), statuses(cy), statuses(client)) == ([200] * 5, [200] * 5, [403] * 5)


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/tables/{}/games/1/", 404, "There is no replay yet Game 1 is still being played."),
        ("/tables/{}/games/2/", 404, "no game with that number. Its latest is game 1."),
        ("/tables/{}/games/0/", 404, "no game with that number"),
        (f"/tables/{{}}/games/{10**30}/", 404, "no game with that number"),
        ("/tables/nothing/games/1/", 404, "There is no such table"),
        ("/tables/nothing/standings/", 404, "There is no such table"),
        (f"/players/{10**30}/", 404, "There is no such table or page"),
        (f"/tables/{{}}/stays/{10**30}/", 404, "There is no such table or page"),
        ("/tables/{}/games/?from=last", 400, "A game's number is a whole number"),
        ("/tables/{}/games/?game=-1", 400, "A game's number is a whole number"),
        ("/tables/{}/games/", 200, "No game has finished yet"),
        ("/tables/{}/standings/?players=x", 200, "Nobody owes anything"),
    ],
)
def test_what_is_not_there_gets_a_page_that_says_why(client, path, status, message):
    room = Room("Ann", "Ben").start()
    assert message in words(client.get(path.format(room.id)), status)


def test_names_stay_text(client):
    name = '</script><img src=x>"&'
    room = Room("Ben", name=name)
    room.send("Ann", "sit", name=name)
    room.start().play_out()
    for path in ["games/1/", "games/", "standings/", session_of(room, "Ann")]:
        page = client.get(f"/tables/{room.id}/{path}")
        assert ("<img src=x" in page.text, name in words(page)) == (False, True)


def test_imported_games_replay_with_cents_unknown_money_and_no_result(client):
    cents = phh("p3 f, p1 f", (10, inf, 10), blinds_or_straddles=[0.05, 0.1, 0], min_bet=0.1)
    unknown = phh("p3 cc, p1 f, p2 cc, d db ??7s9d, p2 cbr 4", dealt=["AcAd", "????", "QcQd"])
    importer = Importer("file")
    list(importer.store(replays(many(cents, unknown))))
    path = f"/tables/{importer.table.pk}/"
    first, second = (client.get(f"{path}games/{number}/") for number in (1, 2))
    assert [seat["money"] for seat in frames(first)[0]["seats"]] == [9.95, None, 10]
    assert "Player 2 pot wins $0.10" in words(first)
    assert "Player 3 Q Q unknown" in words(second)
    assert "The result is not known" in words(client.get(path))


def test_history_is_paged_and_no_page_asks_more_for_more_games(client):
    def queries_at(n_games):
        call_command("play", 3, n_games, threshold=9, money=999, seed=1, stdout=io.StringIO())
        table = Table.objects.get(game_number=n_games)
        player = table.seats.first().player_id
        paths = [f"/tables/{table.pk}/{each}/" for each in ("games", "games/2", "standings")]
        counts = []
        for path in [*paths, f"/players/{player}/"]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        return table, counts

    (_, few), (table, many_more) = queries_at(2), queries_at(60)
    assert few == many_more

    numbers, query = [], "?from=9999"
    while query:
        page = client.get(f"/tables/{table.pk}/games/{query}")
        numbers += map(int, re.findall(r"Game (\d+)", words(page)))
        query = "".join(re.findall(r'href="([^"]*)">Earlier', page.text))
    assert numbers == list(range(60, 0, -1))
    assert client.get(f"/tables/{table.pk}/games/?game=7").url == f"/tables/{table.pk}/games/7/"


def test_a_script_that_begins_in_mid_table_has_no_earlier_games(client, tmp_path):
    script = tmp_path / "script.jsonl"
    script.write_text((CASES / "worked-example.jsonl").read_text().splitlines()[1])
    call_command("play", script=str(script), stdout=io.StringIO())
    path = f"/tables/{Table.objects.get().pk}/games/"
    assert "Two-round poker (classic) · 1 game ·" in words(client.get(path))
    assert 'rel="prev"' not in client.get(f"{path}2/").text
    assert "no game with that number" in words(client.get(f"{path}1/"), 404)


def test_a_table_page_comes_with_its_odds_only_for_those_who_may_watch(client):
    room = Room(bots=4).start()
    assert '"type": "odds"' in client.get(f"/tables/{room.id}/").text
    room.send("Host", "watchers", on=False)
    assert '"type": "odds"' not in client.get(f"/tables/{room.id}/").text


def test_the_link_to_a_player_at_a_table_outlasts_their_move_to_another_device(client):
    room = evening()
    link = f"/tables/{room.id}/{session_of(room, 'Ann')}"
    before = words(client.get(link))
    room.send("Ann", "seat_link", token="secret")
    room.send("Tablet", "claim_seat", token="secret")
    assert words(client.get(link)) == before


def test_a_line_is_dashed_only_while_a_hidden_hand_is_in():
    room = evening()
    page = browser_of(room, "Ben").get(f"/tables/{room.id}/games/3/").text
    dashed, solid = re.findall(r'<polyline points="([^"]*)"([^>]*)><title>Ben', page)
    # Ann, whose hand Ben never saw, folds in the second step after the deal.
    assert (len(dashed[0].split()), "dasharray" in dashed[1]) == (3, True)
    assert (solid[0].split()[0], "dasharray" in solid[1]) == (dashed[0].split()[-1], False)


def imported_page(client, text, path):
    importer = Importer("file")
    list(importer.store(replays(text)))
    return words(client.get(f"/tables/{importer.table.pk}/{path}"))


def test_an_all_ins_average_and_its_odds_leave_the_same_folded_cards_out(client):
    to_the_turn = "p3 f, p1 cc, p2 cc, d db 2h7s9d, p1 cc, p2 cc, d db 3s"
    text = phh(f"{to_the_turn}, p1 cbr 98, p2 cc, d db 4h", dealt=["AcAd", "KcKd", "KhKs"])
    log = imported_page(client, text, "games/1/")
    assert "needed 49%, had 0%" in log
    assert "all-in makes \N{MINUS SIGN}$100" in log
    # The stats leave the folded kings in the deck: 2 rivers of 44, for a pot of $200.
    assert sorted(map(round, Tally.objects.values_list("luck_cents", flat=True))) == [-909, 0, 909]


def test_a_list_gives_each_winner_their_own_amount_and_hand(client):
    text = phh("p3 cbr 50, p1 cc, p2 cc, d db 2h7s9d, d db 3s, d db 4h", stacks=(10, 50, 50))
    listed = imported_page(client, text, "games/")
    assert (
        "Player 2 $80 (side pot, one pair, kings) · Player 1 $30 (main pot, one pair, aces)"
        in listed
    )
    log = words(client.get(f"/tables/{Table.objects.get().pk}/games/1/"))
    assert "$48 for $110 in 2 pots: needed 44%" in log


def test_a_dead_blind_is_in_the_log_and_the_pot_but_not_in_the_players_bet(client):
    posts = {"blinds_or_straddles": [1, 2, -2], "antes": [0, 0, 1], "_dead_blinds": [0, 0, 1]}
    log = imported_page(client, phh("p3 cc, p1 f, p2 cbr 8, p3 f", **posts), "games/1/")
    assert "Player 3 posts $2 Player 3 dead blind $1" in log
    deal = frames(client.get(f"/tables/{Table.objects.get().pk}/games/1/"))[0]
    assert (deal["table"]["pot"], deal["seats"][2]["bet"], deal["seats"][2]["money"]) == (6, 2, 97)

"""A session's review, a replay's marks, and the page that finds a hand."""

import io
import re
from concurrent.futures import Future

import pytest
from django.test import Client

from games.live import reviews
from games.models import Game, Hand, Player, StudiedHand, Table
from games.services.history import study
from games.services.history.importing import Importer
from games.services.history.uploads import import_files
from games.services.tables.creation import delete_table
from games.web import quotas
from games.web.history import review
from tests.support.field import Field, all_in
from tests.support.phh import many, phh, replays
from tests.support.room import Room, browser_of, stacked
from tests.support.site import PATIENCE_TO_START, wait_until
from tests.web.test_reviewing import words
from tests.web.test_tournament_pages import become

pytestmark = pytest.mark.django_db

NAMES = ["Ann", "Ben", "Cy"]
CHECKED_DOWN = "d db KsQd9c, p1 cc, p2 cc, d db Jh, p1 cc, p2 cc, d db 7s"
HOPELESS_CALL = f"p3 f, p1 cbr 6, p2 cc, {CHECKED_DOWN}, p1 cbr 12, p2 cc, p1 sm AcTd, p2 sm 4h3d"
# Ben's own file. He has the big blind, except in the last hand.
BENS_HANDS = [
    phh(HOPELESS_CALL, players=NAMES, dealt=["????", "4h3d", "????"]),
    phh("p3 f, p1 f", players=NAMES, dealt=["????", "AhKh", "????"]),
    phh("p3 f, p1 cbr 100, p2 f", players=NAMES, dealt=["????", "AsAd", "????"]),
    phh("p3 f, p1 f", players=["Cy", "Ann", "Ben"], dealt=["????", "????", "7c2d"]),
]


def upload(room, name, hands=BENS_HANDS):
    file, owner = io.BytesIO(many(*hands).encode()), Player.objects.get(pk=room.id_of(name))
    *_, report = import_files([("hands.phhs", file)], owner=owner)
    return report.tables[0]


def finished(browser, address):
    """The page as its script leaves it."""

    def page_if_finished():
        page = browser.get(address)
        return 'id="working"' not in page.text and page

    return wait_until(page_if_finished, "the page", PATIENCE_TO_START)


def found(browser, query=""):
    """The numbers of the hands that the finder lists."""
    page = finished(browser, f"/me/hands/?{query}")
    return [int(number) for number in re.findall(r'href="/tables/[^/]+/games/(\d+)/"', page.text)]


def folded_aces():
    room = Room("Ann", "Ben", rules="holdem", deck=lambda _: stacked(["7h 2d", "As Ah"])).start()
    room.acts(("Ann", "raise", 200), ("Ben", "fold"))
    room.play_out()
    return room


def test_each_player_gets_their_own_review_and_nobody_elses(client):
    room = folded_aces()
    at = f"/tables/{room.id}"
    anns, bens = (finished(browser_of(room, who), f"{at}/review/") for who in ("Ann", "Ben"))
    assert "1 clear mistake in 1 hand" in words(bens)
    assert re.search(r"You folded with about \d\d% equity .* calling \$198 was better", words(bens))
    assert "These are estimates" in words(bens)
    assert "You risked $" in words(anns)
    assert "ace of spades" in bens.text
    assert "ace of" not in anns.text
    for other in (browser_of(room, "Host"), client):
        assert "You have not finished a hand here" in words(other.get(f"{at}/review/"))
        assert other.get(f"{at}/games/1/mistakes/").json()["mistakes"] == []
        assert "next-mistake" not in other.get(f"{at}/games/1/").text
        assert found(other) == []


def test_the_two_round_game_gets_a_review():
    room = Room("Ann", "Ben", free_bets=True, deck=lambda _: stacked(["3h 5d", "9s 9d"])).start()
    room.acts(("Ann",), ("Ben",), ("Ann", "bet", 3), ("Ben", "fold"))
    room.play_out()
    page = words(finished(browser_of(room, "Ben"), f"/tables/{room.id}/review/"))
    assert "1 clear mistake in 1 game" in page
    assert "so staying in for $1 was better" in page


@pytest.mark.long
def test_a_review_follows_a_player_across_a_tournaments_tables(client):
    field = Field("Ann", "Ben", "Cy", "Di", seats=3).send("Host", "start")
    first = {name: field.you(name)["table"] for name in ("Ann", "Ben", "Cy", "Di")}
    folded_at = {}

    def folds_for_nothing(name, legal):
        """The small blind calls, and the big blind's fold is a mistake with any cards."""
        if "check" in legal:
            folded_at[name] = field.you(name)["table"]
        return {"action": "fold" if "check" in legal else "call"}

    field.until(lambda: folded_at == first, folds_for_nothing)
    field.until(lambda: len(field.in_play) == 1, all_in)
    (final,) = (state.row.pk for state in field.in_play)
    moved = next(n for n in first if first[n] != final and field.you(n)["table"] == final)
    field.until(lambda: folded_at[moved] == final, folds_for_nothing)
    field.until(lambda: field.is_over, all_in)

    become(client, field.id_of(moved))
    pages = [finished(client, f"/tables/{each}/review/") for each in (first[moved], final)]
    links = [
        re.findall(r'mistake-line" href="(/tables/([^/]+)/[^"]+)', each.text) for each in pages
    ]
    assert links[0] == links[1]
    assert {table for _, table in links[0]} == {first[moved], final}
    played = Hand.objects.filter(seat__player=field.id_of(moved)).count()
    assert f"clear mistakes in {played} hands" in words(pages[0])
    assert "Costs are in chips, and ignore the prizes" in words(pages[0])
    headings = {re.search("<h1>.*?</p>", each.text, re.DOTALL)[0] for each in pages}
    assert len(headings) == 1, "both name the tournament, and neither counts one table's hands"

    # "Next mistake" leads on from the first table to the final one.
    games = [url.partition("#")[0] for url, table in links[0] if table == first[moved]]
    following = [client.get(f"{game}mistakes/").json()["next"] for game in set(games)]
    assert sum(url.startswith(f"/tables/{final}/") for url in following) == 1


def test_an_upload_is_reviewed_for_whoever_the_file_was_written_for():
    room = Room()
    table, ben = upload(room, "Ben"), browser_of(room, "Ben")
    page = finished(ben, f"/tables/{table.pk}/review/")
    assert "You are Ben in these hands" in words(page)
    assert "2 clear mistakes in 4 hands" in words(page)
    assert re.findall(r"games/(\d/#action-\d+)", page.text) == ["3/#action-5", "1/#action-11"]
    first, last = (ben.get(f"/tables/{table.pk}/games/{n}/mistakes/").json() for n in (1, 3))
    assert [each["anchor"] for each in first["mistakes"]] == ["action-11"]
    assert (first["next"], last["next"]) == (f"/tables/{table.pk}/games/3/#action-5", None)
    delete_table(table=table)
    assert not StudiedHand.objects.exists()


def test_the_next_mistake_never_skips_a_hand_that_has_had_no_review():
    room = Room()
    table, ben = upload(room, "Ben"), browser_of(room, "Ben")
    marks = [ben.get(f"/tables/{table.pk}/games/{n}/mistakes/").json() for n in (3, 1, 2)]
    assert [bool(each["next"]) for each in marks] == [False, False, True]


def test_a_file_with_everybodys_cards_asks_for_the_name():
    room = Room()
    table = upload(room, "Ben", [phh("p3 f, p1 f", players=NAMES)])
    ben, at = browser_of(room, "Ben"), f"/tables/{table.pk}/review/"
    assert "Which name is yours?" in words(ben.get(at))
    assert "Say which name is yours" in words(ben.get("/me/hands/"))
    for name, expected in {"Ann": "You folded", "Ben": "No clear mistake in your 1 hand"}.items():
        for _ in range(2):
            ben.post(f"{at}name/", {"name": table.seats.get(name=name).player_id})
        assert expected in words(finished(ben, at))
        assert found(ben) == [1]
    for bad in ("Ann", "9" * 30, str(room.id_of("Ben"))):
        assert ben.post(f"{at}name/", {"name": bad}).status_code == 400
    ben.post(f"{at}name/", {"name": ""})
    assert found(ben) == []


def test_to_claim_a_name_opens_no_hidden_card():
    room = Room()
    table, ben = upload(room, "Ben"), browser_of(room, "Ben")
    at = f"/tables/{table.pk}/review/"
    finished(ben, at)
    Table.objects.update(host=room.id_of("Ann"), allows_watchers=True)  # now she may read it
    ann = browser_of(room, "Ann")
    ann.post(f"{at}name/", {"name": table.seats.filter(name="Ben").first().player_id})
    page = finished(ann, at)
    assert "1 clear mistake in 1 hand" in words(page)  # the one that Ben showed
    assert (found(ann), found(ann, "cards=AA")) == ([1], [])
    assert ann.get(f"/tables/{table.pk}/games/3/mistakes/").json()["mistakes"] == []


def test_anybody_may_say_who_they_are_in_an_open_import():
    importer, visitor = Importer("Open"), Client()
    list(importer.store(replays(many(*BENS_HANDS))))
    at = f"/tables/{importer.table.pk}/review/"
    (hinted,) = re.findall(r'value="(\d+)" selected>Ben', visitor.get(at).text)
    visitor.post(f"{at}name/", {"name": hinted})
    assert "2 clear mistakes in 4 hands" in words(finished(visitor, at))


SEARCHES = {
    "": [4, 3, 2, 1],
    "result=won": [2],
    "result=lost&sort=loss": [1, 3],
    "result=even": [4],
    "pot=18": [1],
    "pot=18.5": [],
    "position=button": [4],
    "position=big_blind&sort=oldest": [1, 2, 3],
    "cards=QQ%2B,+AKs": [3, 2],
    "cards=72o": [4],
    "cards=72s": [],
    "cards=Kh+Ah": [2],
    "cards=A♠": [3],
    "cards=Ah+Ks": [],
    "cards=random&sort=cards": [3, 2, 4, 1],
    "showdown=yes": [1],
    "showdown=no&sort=win": [2, 4, 3],
    "mistake=yes&sort=mistake": [3, 1],
    "mistake=no": [4, 2],
    "sort=pot": [1, 3, 4, 2],
    "sort=position": [4, 3, 2, 1],
    "sort=showdown": [1, 4, 3, 2],
}


def test_hands_are_filtered_and_sorted(monkeypatch):
    monkeypatch.setattr(study, "HANDS_AT_A_TIME", 3)
    room = Room()
    upload(room, "Ben")
    ben = browser_of(room, "Ben")
    assert {query: found(ben, query) for query in SEARCHES} == SEARCHES


def test_the_finder_has_tables_and_imports_and_finds_two_of_omahas_cards():
    room = folded_aces()
    omaha = phh("p3 f, p1 cbr 6, p2 f", variant="PO", dealt=["????????", "AcKd7s7h", "????????"])
    table = upload(room, "Ben", [omaha])
    ben = browser_of(room, "Ben")
    assert [len(found(ben, f"cards={each}")) for each in ("", "AA", "77", "AKo", "AKs")] == [
        *(2, 1, 1, 1, 0)
    ]
    assert table.name in words(ben.get("/me/hands/?cards=77"))
    assert [len(found(ben, f"cards={each}")) for each in ("7h7sAcKd", "7h7sAcKh")] == [1, 0]


def test_a_result_is_also_given_in_the_big_blinds_by_which_it_is_sorted():
    room = Room()
    upload(room, "Ben")
    assert "\N{MINUS SIGN}$18 9 BB" in words(finished(browser_of(room, "Ben"), "/me/hands/"))


def test_a_cost_below_a_chip_is_not_called_no_big_blinds():
    room = Room()
    folded = f"p3 f, p1 cc, p2 cc, {CHECKED_DOWN}, p1 cc, p2 f"
    table = upload(room, "Ben", [phh(folded, players=NAMES, dealt=["????", "4h3d", "????"])])
    review_ = words(finished(browser_of(room, "Ben"), f"/tables/{table.pk}/review/"))
    assert "It cost under $" in review_
    assert "0 BB" not in review_


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("cards=AK,+Q%3Cb%3E", "'Q<b>' is not a hand"),
        ("cards=,", "The range is empty"),
        ("pot=nan", "Enter a number"),
        ("sort=x", "x is not"),
    ],
)
def test_a_bad_search_says_what_is_wrong(client, query, problem):
    assert problem in words(client.get(f"/me/hands/?{query}"), status=400)


def test_one_visitors_work_is_bounded(monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(review, "HANDS_A_REQUEST", 1)
    monkeypatch.setattr(quotas, "reviews", quotas._Counter("hands", quotas.limits.Quota(2, 60)))
    room = Room()
    table, ben = upload(room, "Ben"), browser_of(room, "Ben")
    pages = [words(ben.get(f"/tables/{table.pk}/review/")) for _ in range(3)]
    assert "3 hands still to review" in pages[0]
    assert "2 hands still to review" in pages[1]
    assert "Your address has had its 2 hands in 60 minutes" in pages[2]


def test_a_lost_worker_is_tried_again_and_a_damaged_hand_holds_up_no_other(monkeypatch):
    room = Room()
    table, ben = upload(room, "Ben"), browser_of(room, "Ben")
    at, lost = f"/tables/{table.pk}/review/", Future()
    lost.set_exception(EOFError())
    with monkeypatch.context() as patch:
        patch.setattr(reviews.study, "submit", lambda job, seconds: lost)
        assert "4 hands still to review" in words(ben.get(at))
    Game.objects.get(number=3).rounds.update(board="nonsense")
    page = words(finished(ben, at))
    assert "1 clear mistake in 3 hands" in page
    assert "1 hand got no verdict" in page

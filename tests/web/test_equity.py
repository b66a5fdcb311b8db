"""The equity calculator's answers and limits, and the links to it from a replay."""

import json
import re
from urllib.parse import parse_qs

import pytest

from games import limits
from games.web import quotas
from tests.support.evening import evening
from tests.support.room import Room, browser_of, shuffled

pytestmark = pytest.mark.django_db


def ask(client, *hands, **more):
    response = client.get("/equity/answer/", {"hand": hands, **more})
    assert response.status_code == 200
    return response.json()


def queries(client, room, number):
    page = client.get(f"/tables/{room.id}/games/{number}/").text
    return json.loads(re.search(r'<script id="replay".*?>(.*?)</script>', page)[1])[
        "equity_queries"
    ]


def test_an_answer_has_each_hands_cells_and_equity(client):
    answer = ask(client, "h7 d7", "aa:0.5, KhKd", board="7c2c9d3s", dead="Kc")
    # Of 43 cards, two aces save the aces, which weigh 3, and one king the kings, which weigh 1.
    assert [hand.pop("share") for hand in answer["hands"]] == pytest.approx([165 / 172, 7 / 172])
    assert answer == {
        "hands": [
            {"text": "7h 7d", "cells": {"77": [1 / 6, "7h7d"]}}
            | {"equity": "95.93%", "error": "", "about": "three of a kind, sevens"},
            {"text": "AA:0.5, KhKd", "cells": {"AA": [0.5, "AA:0.5"], "KK": [1 / 6, "KhKd"]}}
            | {"equity": "4.07%", "error": "", "about": "7 combos"},
        ],
        "board": {"cards": ["7c", "2c", "9d", "3s"]},
        "dead": {"cards": ["Kc"]},
        "note": "Exact, over every deal that can happen.",
    }


def test_each_field_has_its_own_problem(client):
    answer = ask(client, "QQ+, AKx, 77", "KK", board="Zz")
    assert answer["hands"][0]["excerpt"] == ["QQ+, ", "AKx", ", 77"]
    assert answer["hands"][1] == {"text": "KK", "cells": {"KK": [1, "KK"]}}
    assert answer["board"]["problem"].startswith("Unknown card 'Zz'")
    assert ask(client, "AA", "")["note"].startswith("Hand 2 is empty")
    assert "cannot all be dealt" in ask(client, "AA", "AA", "AA")["problem"]
    assert "Omaha deals 4" in ask(client, "AA", "KK", rules="omaha")["problem"]
    crowd = ask(client, *["random"] * 11, rules="omaha", dead="2c3c4c5c")
    assert crowd["problem"] == "Too few cards are left: 49 to deal, and 48 in the deck."


@pytest.mark.parametrize("path", ["/equity/", "/equity/answer/"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"hand": "AA " * 2500}, "at most 7,500 characters"),
        ({"hand": ["AA"] * 24}, "at most 23 hands"),
        ({"rules": "stud"}, "knows these rules"),
    ],
)
def test_a_question_past_a_limit_is_refused(client, path, query, cause):
    response = client.get(path, query)
    assert (response.status_code, cause in response.text) == (400, True)


def test_a_links_text_stays_text(client):
    page = client.get("/equity/", {"hand": "</script><b>", "board": '"><b>', "dead": '"><b>'})
    assert (page.status_code, "<b>" in page.text) == (200, False)


def test_a_client_has_a_quota_of_questions(client, settings, rf):
    settings.RATE_LIMITS = True
    quotas.equity_questions.count(rf.get("/"), limits.EQUITY_QUESTIONS.most - 1)
    try:
        assert [client.get("/equity/answer/").status_code for _ in range(2)] == [200, 429]
    finally:
        quotas.forget_all()


def test_a_replays_links_hold_only_the_cards_that_its_reader_may_see(client):
    room = evening()
    watchers, anns = queries(client, room, 3), queries(browser_of(room, "Ann"), room, 3)
    first, last = (parse_qs(watchers[step][0]) for step in (0, -1))
    assert (first["hand"], "board" in first) == (["KsKh", "QsQh", "random"], False)
    assert last == {"rules": ["holdem"], "hand": ["KsKh", "QsQh"], "board": ["2c7d9hJs4c"]}
    assert parse_qs(anns[-1][0]) == last | {"dead": ["AsAh"]}
    assert {tuple(parse_qs(query)["hand"]) for (query,) in queries(client, room, 2)} == {
        ("random",) * 3,
        ("random",) * 2,
    }


@pytest.mark.parametrize("rules", ["classic", "omaha_hi_lo", "short_deck"])
def test_every_step_of_any_game_has_an_answer(client, rules):
    room = Room("Ann", "Ben", "Cy", rules=rules, deck=shuffled(1)).start()
    room.play_out()
    for query in {query for step in queries(browser_of(room, "Ann"), room, 1) for query in step}:
        hands = client.get(f"/equity/answer/?{query}").json()["hands"]
        assert sum(hand["share"] for hand in hands) == pytest.approx(1)

import re

import pytest

from games.engine import STRUCTURES, VARIANTS, HoldemRules, Rank

pytestmark = pytest.mark.django_db


def test_the_chart_has_a_true_example_of_each_hand_best_first(client):
    names = re.findall(r"<li><strong>(.*?)</strong>", client.get("/help/").text)
    assert names == [rank.label.capitalize() for rank in Rank]


def test_every_game_and_structure_has_its_rules(client):
    page = client.get("/help/").text
    assert all(f'id="{name}"' in page for name in [*VARIANTS, *STRUCTURES])
    assert (page.count(" beats a "), "A flush beats a full house." in page) == (1, True)


def test_a_new_variant_appears_by_itself(client, monkeypatch):
    class Pineapple(HoldemRules):
        name, label, hole_cards = "pineapple", "Lazy Pineapple", 3

    monkeypatch.setitem(VARIANTS, Pineapple.name, Pineapple)
    assert all("Lazy Pineapple" in client.get(path).text for path in ("/", "/new/", "/help/"))
    assert "Three cards each, four betting rounds." in client.get("/help/").text

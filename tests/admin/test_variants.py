"""Every variant is stored from the terminal, shown in the admin, and played again live."""

import json

import pytest
from django.core.management import call_command

from games.engine import VARIANTS, Half, HoldemRules, Street, account_of
from games.management.plans import plan_bots, terminal_draft
from games.models import Game, Table
from games.services.errors import InvalidError
from games.services.history.archive import Archive
from games.services.tables.settings import draft_table
from tests.admin.pages import cards_drawn, listed, text_of, url_of
from tests.support.new_variants import RichClassic, SevenCardOmaha

pytestmark = pytest.mark.django_db


def played(**settings):
    plan = plan_bots(terminal_draft(**{"n_games": 2} | settings), seed=3)
    archive = Archive(table=plan.draft.table, strategy=plan.strategy)
    for game in plan.games:
        archive.add(game.record(), game.deck)
    return archive.close()


@pytest.mark.parametrize(
    ("rules", "betting", "title"),
    [
        ("holdem", "fixed_limit", "Fixed-Limit Hold'em"),
        ("omaha", "no_limit", "No-Limit Omaha"),
        ("omaha5", "", "Pot-Limit Five-Card Omaha"),
        ("omaha_hi_lo", "", "Pot-Limit Omaha Hi-Lo"),
        ("short_deck", "", "Short Deck"),
    ],
)
def test_the_admin_shows_a_variant_and_play_again_keeps_it(admin_client, rules, betting, title):
    played(rules="classic")
    table = played(rules=rules, betting=betting, n_player=3)
    game = table.games.first()
    for url in (url_of(table), url_of(game), url_of(game.rounds.first()), "/admin/games/game/"):
        assert title in text_of(admin_client.get(url))
    n_cards = 3 * VARIANTS[rules].hole_cards + len(game.record().board)
    assert len(cards_drawn(admin_client.get(url_of(game)))) == n_cards
    assert listed(admin_client, "table", rules=rules) == [table]
    assert {each.table for each in listed(admin_client, rules=rules)} == {table}

    again = f"{table.get_absolute_url()}again/"
    assert admin_client.get(again).json() == {"allowed": True}
    assert admin_client.post(again).status_code == 302
    assert Table.objects.get(origin=Table.Origin.SITE).engine_rules().title == title


def test_a_split_pot_names_the_low_and_each_winners_half(admin_client):
    table = played(rules="omaha_hi_lo", n_games=40, money=40)
    game = next(each for each in table.games.all() if each.record().pots[0].is_hi_lo_split)
    awards = [each for each in account_of(game.record()).awards if each.pot == 0]
    page = text_of(admin_client.get(url_of(game)))
    for award in awards:
        assert f"{award.player.name} ({award.half}, ${award.amount})" in page
    low = next(each.player.hand.low for each in awards if each.half == Half.LOW)
    assert low.description in page
    assert low.description in text_of(admin_client.get("/admin/games/game/"))


def test_an_import_that_mixes_variants_is_found_under_each(admin_client):
    table = played(rules="holdem")
    Table.objects.update(origin=Table.Origin.IMPORTED)
    Game.objects.filter(number=2).update(rules="short_deck")
    found = {rules for rules in VARIANTS if listed(admin_client, "table", rules=rules) == [table]}
    assert found == {"holdem", "short_deck"}


@pytest.mark.parametrize(("variant", "stack"), [(SevenCardOmaha, 200), (RichClassic, 50)])
def test_a_new_variant_needs_only_to_be_listed(admin_client, monkeypatch, capsys, variant, stack):
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    call_command("play", 3, 1, "--rules", variant.name, "--json", "--no-save")
    record = json.loads(capsys.readouterr().out)
    assert (record["rules"], record["players"][0]["money_before"]) == (variant.name, stack)
    call_command("arena", "caller", "random", "--rules", variant.name, "--games", 2, "--json")
    assert json.loads(capsys.readouterr().out)["rules"] == variant.name
    table = played(rules=variant.name, n_games=1)
    for row in (table, table.games.get()):
        assert variant.label in text_of(admin_client.get(url_of(row)))


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"hole_cards": 8}, "8 hole cards, and a table stores only 7"),
        ({"streets": (Street("deal", 0), Street("board", 8))}, "8 board cards"),
        ({"name": "x" * 41}, "41 characters in its name"),
    ],
)
def test_a_new_variant_that_cannot_be_stored_is_refused(monkeypatch, declared, cause):
    variant = type("Large", (HoldemRules,), {"name": "large", "label": "Large"} | declared)
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    for command in (["play", 2, 1], ["arena", "caller", "random"]):
        with pytest.raises(InvalidError, match=f"Large has {cause}"):
            call_command(*command, "--rules", variant.name)
    with pytest.raises(InvalidError, match=cause):
        draft_table(rotation=["holdem", variant.name], n_player=2)

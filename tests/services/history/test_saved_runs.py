import shlex
from dataclasses import replace

import pytest
from django.db import IntegrityError
from django.db.models import Sum

from games.models import ArenaBot, ArenaPick, ArenaRun, LedgerEntry, Player, Table, Tally
from games.selectors.history.arena import gaps_of
from games.services.history.arena import save_run
from games.services.history.stored_game import rebuild_game
from games.services.history.tallies import count_finished_games
from tests.support.saved_runs import CLASSIC, HOLDEM, played, saved

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", [CLASSIC, HOLDEM])
def test_picked_games_are_stored_once_and_replay_from_their_decks(rules):
    report, run = saved("random", "standard", "caller", rules=rules)
    rules = replace(rules, open_cards=True)
    for result in report.results:
        highlights = {(each.deal, each.rotation): each for each in (*result.best, *result.worst)}
        picks = run.bots.get(name=result.name).picks.all()
        assert len(picks) == len(highlights) > 0
        for pick in picks:
            highlight = highlights[pick.deal, pick.rotation]
            record = highlight.record._replace(number=pick.game.number, rules=rules)
            assert pick.game.record() == rebuild_game(pick.game).record() == record
            assert pick.net == highlight.net
    games = set(ArenaPick.objects.values_list("deal", "rotation"))
    assert run.table.games.count() == len(games) < ArenaPick.objects.count()
    assert gaps_of(ArenaRun.objects.get()) == list(report.gaps)
    assert Table.objects.get().engine_rules() == rules


def test_each_session_balances_and_counts_in_no_stats():
    _, run = saved("random", "caller", rules=HOLDEM)
    sessions = run.table.seats.all()
    for session in sessions:
        hand, moved = session.hands.get(), dict(session.ledger.values_list("kind", "amount"))
        assert moved["buy_in"] == session.brought == hand.money_before
        assert moved.get("cash_out", 0) == session.money == hand.money_after
    assert 0 in [session.money for session in sessions]
    totals = dict(LedgerEntry.objects.values_list("kind").annotate(Sum("amount")))
    assert totals["buy_in"] == totals["cash_out"]
    assert (count_finished_games(), Tally.objects.count(), Player.objects.count()) == (0, 0, 2)


@pytest.mark.parametrize("folder", ["/home/me/it's mine/", "C:\\Users\\me\\", "../me/"])
def test_no_folder_is_stored(folder):
    report, typed = played("caller", "standard:7"), f"{folder}a bot.py:Bot"
    results = (replace(report.results[0], strategy=typed), report.results[1])
    command = shlex.join(["pokersite", "arena", typed, "standard:7", "--seed", "-1"])
    run = save_run(report=replace(report, results=results, command=command))
    assert run.command == "pokersite arena 'a bot.py:Bot' standard:7 --seed -1"
    assert {bot.strategy for bot in run.bots.all()} == {"a bot.py:Bot", "standard:7"}


@pytest.mark.parametrize("seed", [2**63 - 1, 1 - 2**63])
def test_any_seed_is_kept_exactly(seed):
    saved("caller", "caller", blocks=1, seed=seed)
    assert ArenaRun.objects.get().seed == seed


def test_a_save_that_fails_leaves_nothing():
    report = played("caller", "random")
    first = replace(report.results[0], best=report.results[0].best * 2)
    with pytest.raises(IntegrityError):
        save_run(report=replace(report, results=(first, report.results[1])))
    assert Table.objects.count() == Player.objects.count() == 0


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (ArenaRun, {"deals": 0}),
        (ArenaRun, {"block": 0}),
        (ArenaBot, {"number": 1}),
        (ArenaBot, {"place": 1}),
        (ArenaBot, {"name": "same"}),
        (ArenaBot, {"margin": -1}),
        (ArenaBot, {"margin": None, "lead_margin": -1}),
        (ArenaPick, {"net": 0}),
        (ArenaPick, {"deal": 0}),
    ],
)
def test_the_schema_refuses_nonsense(model, change):
    saved("caller", "random", blocks=1, block=1)
    with pytest.raises(IntegrityError):
        model.objects.update(**change)

from datetime import timedelta

import pytest

from games.live.dealer.batch import BatchRunner, Command
from games.models import Game, Player, Table
from games.selectors.audit import audit
from games.services.play.steps import pause_after_error
from games.services.tables import admin_actions, demo
from games.services.tables.state import load_table
from tests.support.tables import NOON, Audience, finished_table, step_until

pytestmark = pytest.mark.django_db

LATER = NOON + timedelta(hours=1)


def test_there_is_one_demo_of_six_bots():
    table = demo.ensure_demo()
    assert demo.ensure_demo() == table
    assert list(table.seats.values_list("strategy", flat=True)) == ["standard"] * 6


def test_a_demo_that_was_put_aside_is_replaced():
    broken = demo.ensure_demo().pk
    pause_after_error(table_id=broken, error=RuntimeError())
    assert demo.ensure_demo().pk == Table.objects.get(status="running").pk != broken


def paused_in_its_second_game():
    state = load_table(demo.ensure_demo().pk)
    admin_actions.pause(step_until(state, lambda state: state.row.game_number == 2), NOON)
    return state.row.pk


def test_a_start_leaves_a_demo_as_the_admin_paused_it_and_the_lobby_says_so(client):
    paused = paused_in_its_second_game()
    table = demo.ensure_demo()
    assert (table.pk, table.status, table.games.count()) == (paused, "paused", 2)
    assert "Paused for now" in client.get("/").text


@pytest.mark.parametrize("has_failed", [False, True])
def test_a_demo_that_must_go_keeps_its_finished_games(client, has_failed):
    paused = paused_in_its_second_game()
    if has_failed:
        pause_after_error(table_id=paused, error=RuntimeError())
        assert demo.ensure_demo().pk != paused
    demo.remove_demo()
    assert list(Table.objects.values_list("pk", "ending")) == [(paused, "stopped")]
    assert len(client.get(f"/api/tables/{paused}/games/").json()["games"]) == 1
    assert (client.get(f"/tables/{paused}/").status_code, audit()) == (200, [])


def test_the_demo_plays_only_while_somebody_watches():
    table, watched = demo.ensure_demo(), Audience()
    runner = BatchRunner(watched)
    assert runner.run([], NOON).next_due is None

    watched.present.add(None)
    (dealt,) = runner.run([Command(table.pk, demo.wake)], NOON).updates
    assert dealt.state.row.game_number == 1

    watched.present.clear()
    outcome = runner.run([], LATER)
    assert (outcome.updates, outcome.next_due) == ([], None)
    assert Table.objects.get().version == dealt.state.row.version

    watched.present.add(None)
    assert runner.run([Command(table.pk, demo.wake)], LATER).next_due > LATER


def test_the_demo_starts_over_and_only_the_latest_few_are_kept(monkeypatch):
    monkeypatch.setattr(demo, "SETTINGS", {"n_games": 1, "pace": 0})
    kept = finished_table(n_games=1).row
    runner, played = BatchRunner(Audience(None)), [demo.ensure_demo().pk]
    for hour in range(5):
        now = NOON + timedelta(hours=hour)
        outcome = runner.run([Command(played[-1], demo.wake)], now)
        while outcome.next_due:
            outcome = runner.run([], now)
        played.append(outcome.updates[-1].state.row.successor_id)

    assert set(Table.objects.values_list("pk", flat=True)) == {kept.pk, *played[-4:]}
    assert Game.objects.count() == 1 + 3
    assert Player.objects.filter(kind="bot").count() == 6 * 5

import pytest

from games.models import ArenaBot, ArenaRun, Game, Player, Table
from tests.admin.pages import listed, staff_who_may, text_of, url_of
from tests.support.saved_runs import saved

pytestmark = pytest.mark.django_db


@pytest.fixture
def run():
    return saved("random", "caller")[1]


def test_runs_are_listed_and_found_by_a_bots_name(admin_client, run):
    _, later = saved("standard", "caller")
    assert listed(admin_client, "arenarun") == [later, run]
    assert listed(admin_client, "arenarun", q="RAND") == [run]
    assert f'href="{run.get_absolute_url()}"' in admin_client.get(url_of(run)).text
    assert "Standings" not in text_of(admin_client.get(url_of(run.table)))


@pytest.mark.parametrize("by_its_table", [False, True])
def test_a_run_goes_with_its_games_and_its_bots(admin_client, run, by_its_table):
    url = url_of(run.table if by_its_table else run, "delete")
    assert "its page" in text_of(admin_client.get(url))
    assert admin_client.get(run.get_absolute_url()).status_code == 200
    assert "You have deleted Arena run" in admin_client.post(url, follow=True).text
    assert admin_client.get(run.get_absolute_url()).status_code == 404
    assert not any(model.objects.exists() for model in (ArenaBot, Table, Game, Player))
    assert "has been deleted" in admin_client.post(url, follow=True).text


def test_deleting_needs_its_permission(run):
    url = url_of(run, "delete")
    assert staff_who_may("view_arenarun").post(url).status_code == 403
    assert ArenaRun.objects.exists()
    staff_who_may("view_arenarun", "delete_arenarun").post(url)
    assert not ArenaRun.objects.exists()

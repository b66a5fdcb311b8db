import re
from dataclasses import replace

import pytest

from games.bots.arena.report import Estimate
from games.engine import POT_LIMIT, rules_named
from games.models import ArenaPick, Table
from games.services.history.arena import save_run
from games.web.history import arena
from tests.admin.pages import text_of
from tests.support.saved_runs import HOLDEM, played, saved

pytestmark = pytest.mark.django_db

MINUS = "\N{MINUS SIGN}"


def replays_linked(page):
    return re.findall(r'class="row-link pick-line" href="([^"]+)"', page.text)


def test_the_ranking_has_each_interval_verdict_and_fault(client):
    report = played("caller", "random", "standard", rules=HOLDEM)
    first, second, third = report.ranking
    results = (
        replace(third, winnings=Estimate(-2, 0.5), faults=1200),
        replace(first, winnings=Estimate(1.75, 0.25)),
        replace(second, winnings=Estimate(0.25, 0.5)),
    )
    run = save_run(report=replace(report, results=results))
    page = client.get(run.get_absolute_url())
    assert (
        f"1 {first.name} +$1.75 ± $0.25 a hand +35.0 ± 5.0 BB/100 "
        f"2 {second.name} +$0.25 ± $0.50 a hand +5.0 ± 10.0 BB/100 "
        f"3 {third.name} 1,200 faults {MINUS}$2.00 ± $0.50 a hand {MINUS}40.0 ± 10.0 BB/100"
    ) in text_of(page)
    assert re.findall(r'class="interval (\w+)"', page.text) == ["good", "unsure", "bad"]
    for words in (
        *(gap.verdict.replace("a game", "a hand") for gap in report.gaps),
        report.command,
        "Blinds $2/$5 Ante $1",
    ):
        assert words in text_of(page)
    assert "interrupted" not in page.text


def test_each_line_of_the_chart_is_its_own_bots(client):
    report, run = saved("random", "caller", "standard")
    assert report.ranking != list(report.results)
    lines = client.get(run.get_absolute_url()).context["chart"].lines
    assert {line.series.name: line.series.points[-1] for line in lines} == {
        each.name: (20, round(each.winnings.mean * report.games)) for each in report.results
    }


def test_best_and_worst_games_lead_to_replays_that_lead_back(client):
    report, run = saved("random", "caller")
    page = client.get(run.get_absolute_url())
    shown = [(bot, each) for bot in report.ranking for each in (*bot.best, *bot.worst)]
    for (bot, highlight), url in zip(shown, replays_linked(page), strict=True):
        replay, kind = client.get(url), "best" if highlight.net > 0 else "worst"
        game = f"Deal {highlight.deal}, rotation {highlight.rotation}"
        assert f"{game} {'+' if highlight.net > 0 else MINUS}${abs(highlight.net)}" in text_of(page)
        assert f"{run} · {game}" in text_of(replay)
        assert f"{bot.name} one of its {kind} games" in text_of(replay)
        assert f'href="{run.get_absolute_url()}"' in replay.text


def test_a_runs_table_poses_as_no_series(client):
    _, run = saved("random", "caller")
    url, session = run.table.get_absolute_url(), run.table.seats.first()
    for page in ("", "games/", "standings/", "standings/chart/", f"stays/{session.pk}/"):
        assert client.get(url + page).url == run.get_absolute_url()
    assert client.post(f"{url}again/").url == run.get_absolute_url()
    assert Table.objects.count() == 1
    assert url not in client.get("/").text
    assert client.get(f"/players/{session.player_id}/").status_code == 404
    assert client.get(f"/api{url}").json()["table"]["left"] == []


def test_one_interrupted_block_has_no_bars_and_says_why(client):
    _, run = saved("random", "caller", blocks=1, changes={"was_interrupted": True})
    text = text_of(client.get(run.get_absolute_url()))
    assert "This run was interrupted" in text
    assert "there are no error bars" in text
    assert "±" not in text


def test_bots_that_never_bet_share_a_place_and_have_no_games(client):
    _, run = saved("standard:0", "standard:0")
    text = text_of(client.get(run.get_absolute_url()))
    assert "1 standard:0 #1 $0.00 ± $0.00 a game 1 standard:0 #2 $0.00 ± $0.00" in text
    assert text.count("It never won a chip") == text.count("It never lost a chip") == 2


@pytest.mark.long
def test_a_full_table_has_its_page_and_its_download(client):
    _, run = saved(*["random"] * 23, blocks=2, block=4)
    assert run.table.seats.count() > 1000  # more than SQLite takes in one prefetch
    assert len(replays_linked(client.get(run.get_absolute_url()))) == ArenaPick.objects.count()
    export = client.get(f"/api/tables/{run.table_id}/export/", {"format": "json"})
    assert export.getvalue().count(b'"board"') >= run.table.game_number


def test_names_stay_text(admin_client):
    _, run = saved("random", "caller", changes={"command": "<i>x"})
    run.bots.filter(name="caller").update(name="<i>", strategy='"><i>')
    run.table.seats.filter(name="caller").update(name="<i>")
    replay = ArenaPick.objects.first().game.get_absolute_url()
    for url in ("/arena/", run.get_absolute_url(), replay, "/admin/games/arenarun/"):
        page = admin_client.get(url).text
        assert ("&lt;i&gt;" in page, "<i>" in page) == (True, False)


def test_runs_are_listed_newest_first_a_page_at_a_time(client, monkeypatch):
    monkeypatch.setattr(arena, "RUNS_PER_PAGE", 2)
    assert 'href="/arena/"' in client.get("/").text
    assert re.search("No run has been saved.*--save", text_of(client.get("/arena/")))
    report = played("caller", "random", blocks=1, block=1)
    urls = [save_run(report=report).get_absolute_url() for _ in range(3)]
    pages = [client.get("/arena/", {"runs": number}).text for number in ("junk", 2)]
    assert [re.findall(r"/arena/\d+/", page) for page in pages] == [urls[:0:-1], urls[:1]]
    assert client.get(f"/arena/{'9' * 30}/").status_code == 404


@pytest.mark.parametrize("name", ["omaha", "omaha5", "omaha_hi_lo", "short_deck"])
def test_a_variants_run_opens_with_exact_odds_in_its_replays(client, name):
    rules = rules_named(name, betting=POT_LIMIT)
    _, run = saved("maniac", "caller", "standard", rules=rules, blocks=2, block=1)
    page = client.get(run.get_absolute_url())
    assert rules.title in text_of(page)
    replay = client.get(replays_linked(page)[0])
    assert replay.context["chart"]
    assert not replay.context["has_estimates"]

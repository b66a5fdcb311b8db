import csv
import re
from dataclasses import replace

import pytest

from games.bots.arena.report import Disqualified
from games.formats.arena import marks_csv
from games.selectors.audit import audit
from games.services.history.arena import save_run
from games.web.history import arena
from tests.admin.pages import text_of
from tests.support.arena import league_of, write_bot

pytestmark = pytest.mark.django_db

MINUS = "\N{MINUS SIGN}"


@pytest.fixture
def report(tmp_path):
    """Heads-up, the raiser takes the blinds of both others."""
    for name, act in [("Ann", "wager(6)"), ("Bo", "fold()"), ("Cy", "fold()")]:
        write_bot(tmp_path, f"def act(self, view): return view.{act}", name)
    (tmp_path / "cy.py").rename(tmp_path / "<i>.py")
    (tmp_path / "<i>di.py").write_text("(")
    settings = {"arguments": [f"{tmp_path}/"], "keeps_highlights": True}
    return league_of(str(tmp_path), rules="holdem", seats=2, deals=12, **settings)


def test_the_page_has_tiers_who_beats_whom_and_who_is_out(client, tmp_path, report):
    run = save_run(report=report)
    page = client.get(run.get_absolute_url())
    text = text_of(page)
    assert re.search(r"Tier 1 1 ann \+\$1.50 .* Tier 2 2 .* 2 bo ", text)
    assert "di.py, line 1: SyntaxError" in text
    cells = re.findall(r'<td(?: class="(\w+)"[^>]*)?>', page.text.partition("<tbody>")[2])
    assert cells == ["", "good", "good", "bad", "", "unsure", "bad", "unsure", ""]
    assert "3 bots · 12 deals" in text
    assert "pokersite arena FOLDER --seed 1" in text
    assert (tmp_path.name in page.text, "<i>" in page.text) == (False, False)
    assert "A league in 2 tiers, with 1 disqualified." in text_of(client.get("/arena/"))
    assert audit(table_id=None) == []


def test_a_bot_past_the_leaders_has_its_games_and_rivals_on_its_page(client, monkeypatch, report):
    monkeypatch.setattr(arena, "MOST_IN_DETAIL", 2)
    run = save_run(report=report)
    last = run.bots.get(place=3)
    page = client.get(run.get_absolute_url()).text
    assert (f'id="bot-{last.number}"' in page, last.get_absolute_url() in page) == (False, True)

    own = client.get(last.get_absolute_url())
    assert "Place 2 of 3 · Tier 2 of 2" in text_of(own)
    assert f"1 ann {MINUS}$3.00 ± $0.00" in text_of(own)
    assert "<i>" not in own.text
    replays = re.findall(r'pick-line" href="([^"]+)"', own.text)
    assert sorted(replays) == sorted(pick.game.get_absolute_url() for pick in last.picks.all())
    assert last.get_absolute_url() in client.get(replays[0]).text
    assert client.get(f"{run.get_absolute_url()}bots/4/").status_code == 404


def test_the_download_is_the_commands_csv_and_its_text_is_no_formula(client, report):
    report = replace(report, disqualified=(Disqualified("=A1", "-1 is bad", "in/=A1.py"),))
    text = client.get(f"{save_run(report=report).get_absolute_url()}ranking.csv").content.decode()
    assert text == marks_csv(report.ranking, report.disqualified, report.rules, report.deals)
    rows = list(csv.reader(text.splitlines()))
    assert rows[1] == ["ann", "ann.py", "1", "1", "1.5", "1.5", "1.5", "75.0", "12", "0", ""]
    assert rows[4] == ["'=A1", "'=A1.py", *[""] * 8, "'-1 is bad"]


def test_any_file_name_can_be_saved(client, tmp_path):
    source = "from games.bots import *\nclass Bot(Strategy):\n def act(self, v): return v.stay()"
    names = ["Zoë", "zoë", "Zoe\u0308", " ", "a\nb", "\udce9", "x" * 99, "x" * 98, "admin"]
    for name in names:
        (tmp_path / f"{name}.py").write_text(source)
    (tmp_path / "\udce8.py").write_text("(")
    run = save_run(report=league_of(str(tmp_path), deals=2, keeps_highlights=True))
    assert run.bots.count() == len(names)
    assert client.get(run.get_absolute_url()).status_code == 200

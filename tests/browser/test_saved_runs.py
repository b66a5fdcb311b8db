import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.long

NAME = "AVeryLongName" * 5
BOT = f"""
from games.bots import Strategy

class {NAME}(Strategy):
    def act(self, view):
        return view.stay("Never in doubt")
"""


@pytest.mark.exhaustive
def test_a_saved_run_leads_from_the_lobby_to_a_replay_and_back(site, visit, tmp_path):
    (file := tmp_path / "long.py").write_text(BOT)
    arguments = (f"{file}:{NAME}", "standard", "random", "--seed", 1)
    saved = site.run("arena", *arguments, "--rules", "holdem", "--games", 40, "--save")
    assert "/arena/1/" in saved.stderr
    file.unlink()
    site.serve("--no-demo")
    visitor = visit(site, PHONE)
    page = visitor.page

    page.goto("/")
    page.get_by_role("link", name="Arena").click()
    visitor.sees(".run-line", "40 deals")
    assert_fits_phones(page)
    page.locator(".run-line").click()
    visitor.sees(".command", f"pokersite arena long.py:{NAME} standard random")
    assert tmp_path.name not in page.content()
    assert_fits_phones(page)
    assert_accessible(page)

    page.locator("#bot-1 a").first.click()
    visitor.sees("#log", "one of its best hands")
    visitor.sees("#log", "Never in doubt")
    page.get_by_role("link", name="Back to the run").click()
    expect(page.locator("h1")).to_have_text("Arena run 1")


@pytest.mark.exhaustive
def test_a_league_leads_to_a_bots_page_and_to_its_marks(site, visit, tmp_path):
    for name in ("Zoë van der Westhuizen", NAME, "b"):
        (tmp_path / f"{name}.py").write_text(BOT)
    (tmp_path / "typo.py").write_text("(")
    files = sorted(tmp_path.glob("*.py"))
    site.run("arena", *files, *["random"] * 9, "--seed", 1, "--games", 100, "--save")
    site.serve("--no-demo")
    visitor = visit(site, PHONE)
    page = visitor.page

    page.goto("/arena/1/")
    visitor.sees(".disqualified", "typo.py, line 1")
    expect(page.locator(".duels tbody td")).to_have_count(144)
    assert_fits_phones(page)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert '"Zoë van der Westhuizen"' in download.value.path().read_text("utf-8-sig")

    page.get_by_role("link", name=NAME[:56]).click()
    expect(page.locator(".rivals li")).to_have_count(11)
    assert_fits_phones(page)
    assert_accessible(page)
    page.locator(".pick-line").first.click()
    visitor.sees("#log", "one of its best games")

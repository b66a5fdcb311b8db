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

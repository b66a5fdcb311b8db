import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.timing import (
    BY_HAND,
)
from tests.browser.visitor import PHONE
from tests.support.site import ADMIN_PASSWORD, CASES

pytestmark = pytest.mark.long


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name).first


def test_the_admin_pauses_closes_and_deletes_a_table_while_its_host_watches(server, visit):
    host, admin = visit(server), visit(server)
    host.make_table(n_player=3, pace=BY_HAND, name="Overseen")
    host.step()
    host.sees("#progress", "Game 1")
    admin.log_in_to_admin()
    link(admin, "Manage Overseen").click()

    admin.press("Resume")
    host.sees("#status-word", "Live")
    admin.press("Pause")
    host.sees("#status-word", "Paused")
    host.was_told("The admin paused the table")

    link(admin, "Close").click()
    admin.press("Close the table")
    host.sees("#progress", "Last game")
    link(admin, "Close now").click()
    admin.press("Call off the game")
    host.sees("#final-reason", "The admin closed the table")

    link(admin, "Delete").click()
    admin.press("Delete the table")
    admin.sees(".messagelist", "You have deleted Overseen")
    host.sees("#notice", "This table no longer exists")


def test_a_double_tap_on_a_form_counts_once(site, visit):
    site.serve()
    admin = visit(site)
    page = admin.page
    admin.log_in_to_admin()
    link(admin, "Manage Demo table").click()
    page.mouse.click(*admin.centre_of("Pause"))
    admin.sees(".messagelist", "You have paused")
    page.wait_for_load_state()
    page.mouse.move(*admin.centre_of("Resume"))
    page.mouse.down(click_count=2)  # the second tap lands on the next page
    page.mouse.up(click_count=2)

    page.goto("/admin/password_change/")
    page.fill("[name=old_password]", ADMIN_PASSWORD)
    for field in ("new_password1", "new_password2"):
        page.fill(f"[name={field}]", "a-much-better-one")
    sent = """form => [0, 1].map(() =>
      form.dispatchEvent(new Event("submit", {bubbles: true, cancelable: true})))"""
    assert page.locator("#content-main form").evaluate(sent) == [True, False]
    assert site.query("select status from games_table") == [("paused",)]


@pytest.mark.parametrize("size", [100, 5_000_000])
def test_an_upload_after_the_login_ran_out_leads_through_the_login_to_its_form(server, visit, size):
    admin = visit(server)
    admin.log_in_to_admin()
    link(admin, "Import").click()
    file = {"name": "a.phh", "mimeType": "text/plain", "buffer": b"#" * size}
    admin.page.set_input_files("[type=file]", file)
    admin.page.context.clear_cookies(name=re.compile("sessionid|upload_pass"))
    admin.page.locator("form[enctype] button").click()
    admin.page.get_by_label("Username").fill("admin")
    admin.page.get_by_label("Password").fill(ADMIN_PASSWORD)
    said = admin.page.locator("body").inner_text()
    admin.press("Log in")
    said += admin.sees("h1", "Import hands").page.locator("body").inner_text()
    assert ("Nothing was done" if size == 100 else "Choose the files again") in said


@pytest.mark.exhaustive
def test_on_a_phone_games_are_filtered_exported_and_replayed(site, visit):
    site.run("play", "--script", CASES / "worked-example.jsonl")
    site.serve()
    admin = visit(site, PHONE)
    page = admin.page
    admin.log_in_to_admin()
    admin.sees(".tile", "Demo table")
    assert_fits_phones(page)

    link(admin, "Hands").click()
    page.get_by_label("More filters").check()
    page.get_by_label("Min pot").fill("8")
    admin.press("Filter")
    expect(page.locator("tbody th")).to_have_text(["Game 1"])
    page.get_by_label("Game 1 at").check()
    assert_fits_phones(page)
    page.get_by_label("Format").select_option("transcript")
    with page.expect_download() as download:
        admin.press("Export ticked")
    assert re.findall(r"End of Game \d", download.value.path().read_text()) == ["End of Game 1"]

    link(admin, "Game 1").click()
    expect(page.frame_locator(".replay").locator("body")).to_contain_text("Player 3")
    assert_fits_phones(page)
    assert_accessible(page)
    page.frame_locator(".replay").locator("[rel=next][target]").click()
    expect(page.locator("h1")).to_have_text("Game 2")
    link(admin, "Scripted table").click()
    assert_fits_phones(page)

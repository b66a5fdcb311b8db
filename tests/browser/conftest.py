import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import DESKTOP, Visitor
from tests.support.site import PATIENCE

# The headless shell is the same engine, and needs half the CPU.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


# Playwright keeps an event loop running, and Django refuses queries beside one. So the browser
# lasts for this folder's tests only.
@pytest.fixture(scope="package")
def browser():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.skip("needs Chromium: apt-get install chromium, or set CHROMIUM to Chrome's path")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def visit(browser):
    """Opens a browser with cookies of its own. Any error in its console fails the test."""
    visitors = []

    def visit(site, device=DESKTOP, **options):
        visitors.append(Visitor(browser.new_context(base_url=site.url, **device, **options)))
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []

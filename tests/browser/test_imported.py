"""An imported hand's replay, whose felt is drawn by the live table's script."""

import pytest

from tests.browser.checks import assert_fits_phones
from tests.browser.visitor import PHONE
from tests.support.site import CASES
from tests.web.test_imported_hands import IN_EUROS


@pytest.mark.long
def test_the_felt_has_the_files_currency_and_pays_the_pot_less_its_rake(server, visit, tmp_path):
    before = server.stored_tables()
    (tmp_path / "hand.phh").write_text(IN_EUROS, "utf-8")
    server.run("import_hands", tmp_path / "hand.phh")
    (table_id,) = server.stored_tables() - before
    visitor = visit(server, PHONE)
    visitor.page.goto(f"/tables/{table_id}/games/1/#result")
    visitor.sees("#headline", "Ann wins €38.50")
    assert "$" not in visitor.page.inner_text("main")
    assert_fits_phones(visitor.page)


@pytest.mark.long
def test_a_poker_now_hand_keeps_its_seats_and_both_boards(server, visit):
    before = server.stored_tables()
    server.run("import_hands", CASES / "imports" / "poker-now-cash.csv")
    (table_id,) = server.stored_tables() - before
    visitor = visit(server, PHONE)
    visitor.page.goto(f"/tables/{table_id}/games/2/#result")
    visitor.sees("#headline", "Ben")
    assert all(name in visitor.page.inner_text("main") for name in ("Ann", "Ben", "Cy", "Di"))
    assert_fits_phones(visitor.page)

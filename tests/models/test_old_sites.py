"""Every database in tests/cases/sites opens whole, in this release and every later one."""

import pytest

from games.management.backups.copying import open_sqlite
from games.selectors.audit import audit
from tests.support.old_sites import (
    OLD_SITES,
    as_far_as,
    everything_stored,
    expected_of,
    install,
    play_on,
)
from tests.support.site import Site


def test_there_is_one():
    assert OLD_SITES


@pytest.mark.long
@pytest.mark.parametrize("old_site", OLD_SITES, ids=lambda path: path.stem)
def test_it_migrates_agrees_keeps_every_record_and_plays_on(old_site, tmp_path, django_db_blocker):
    database, expected = install(old_site, tmp_path / "data"), expected_of(old_site)
    games = sum(len(table["games"]) for table in expected["tables"])
    with Site(database.parent) as site:
        audited = site.run("audit")
        assert audited.stdout == f"All agree: {games} games at {len(expected['tables'])} tables.\n"
        with django_db_blocker.unblock(), open_sqlite(database, "default"):
            assert as_far_as(expected, everything_stored()) == expected

        site.serve("--no-demo")
        for table in expected["tables"]:
            assert site.http.get(f"/tables/{table['id']}/games/1/").status_code == 200
        play_on(site, old_site)
        with django_db_blocker.unblock(), open_sqlite(database, "default"):
            assert audit() == []

import pytest

from tests.released.answers import write_backup
from tests.support.released import RELEASE, check_out, has_release, output_of
from tests.support.site import Site


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The command line of the release's `pokersite`. CI counts the skip as a failure."""
    if not has_release():
        pytest.skip(f"This copy's history lacks {RELEASE}. Fetch it with: git fetch --unshallow")
    return check_out(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def released_database(tmp_path_factory, release, postgres):
    """A PostgreSQL database that the release itself has laid out and filled."""
    folder, url = tmp_path_factory.mktemp("released"), postgres.new_database()
    with Site(folder / "data", release, DATABASE_URL=url) as site:
        output_of(site, "restore", write_backup(folder / "backup"))
    return url


@pytest.fixture
def old_site(request, tmp_path):
    """Today's code, not yet started, with the data that the release left."""
    if request.param == "sqlite":
        write_backup(tmp_path / "data" / "pokersite.sqlite3")
        variables = {}
    else:
        original = request.getfixturevalue("released_database")
        variables = {
            "DATABASE_URL": request.getfixturevalue("postgres").new_database(like=original)
        }
    with Site(tmp_path / "data", **variables) as site:
        yield site

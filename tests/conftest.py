import gc
import shutil
import signal

import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.browser.checks")

from tests.support.daemons import Postgres, Redis  # noqa: E402
from tests.support.site import ADMIN_PASSWORD, Site  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as failed")
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL in place of SQLite")


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every process that a test sends one.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks every test and module again


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which --fail-on-skip counts as a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def set_up(folder, **variables):
    site = Site(folder, DJANGO_SUPERUSER_PASSWORD=ADMIN_PASSWORD, **variables)
    done = site.run("createsuperuser", "--noinput", "--skip-checks", "--username=admin", "--email=")
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """Copying this saves each test's site the seconds that migrating and a password's hash take."""
    set_up(folder := tmp_path_factory.mktemp("migrated"))
    return folder


@pytest.fixture
def site(tmp_path, migrated_folder):
    """A data folder of the test's own, with no server running yet."""
    with Site(shutil.copytree(migrated_folder, tmp_path / "data")) as site:
        yield site


@pytest.fixture(scope="session")
def server(tmp_path_factory, migrated_folder):
    """A real `pokersite serve`, shared by the tests that leave it running."""
    folder = shutil.copytree(migrated_folder, tmp_path_factory.mktemp("server") / "data")
    with Site(folder) as site:
        site.serve("--no-demo")
        yield site
        assert "Traceback" not in site.output


@pytest.fixture(scope="session")
def postgres():
    """Shared. A test that stops it starts it again."""
    with Postgres() as daemon:
        yield daemon


@pytest.fixture
def redis():
    with Redis() as daemon:
        yield daemon


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory, postgres):
    url = postgres.new_database()
    set_up(tmp_path_factory.mktemp("unused"), DATABASE_URL=url)
    return url


@pytest.fixture
def database_url(postgres, migrated_database):
    """A migrated PostgreSQL database of the test's own."""
    return postgres.new_database(like=migrated_database)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """With --postgres, the tests that use the models directly get a PostgreSQL database."""
    if request.config.getoption("--postgres"):
        from pokersite.environment import postgresql

        chosen = postgresql(request.getfixturevalue("postgres").url())
        connections.settings["default"].update(
            connections.configure_settings({"default": chosen})["default"]
        )
        del connections["default"]


@pytest.fixture(autouse=True)
def fresh_quotas():
    """Tests that call the site in this process are all one client."""
    from games.web.quotas import forget_all

    forget_all()

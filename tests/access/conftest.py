import shutil

import pytest

pytest.register_assert_rewrite("tests.access.scenes")

from tests.access.scenes import Cast  # noqa: E402
from tests.support.site import Site  # noqa: E402


@pytest.fixture(scope="package")
def cast(tmp_path_factory, migrated_folder):
    """Not on the shared server, where other tests' tables would change the database meanwhile."""
    folder = shutil.copytree(migrated_folder, tmp_path_factory.mktemp("access") / "data")
    with Site(folder) as site:
        site.serve("--no-demo")
        yield Cast(site)
        assert "Traceback" not in site.output

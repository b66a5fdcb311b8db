"""Short commands are quick because of what they leave unloaded."""

import re
from collections import Counter

import pytest

from tests.support.site import Site, free_port

SLOW_TO_IMPORT = {
    *("channels", "daphne", "limits", "ninja", "numpy", "psycopg", "pydantic", "redis", "rich"),
    *("twisted", "websockets"),
}


def imports_of(site, *arguments):
    """How many of the command's processes import each module."""
    done = Site(site.folder, PYTHONPROFILEIMPORTTIME="1").run(*arguments)
    assert done.returncode == 0, done.stderr
    return Counter(re.findall(r"^import time:.*\| +([\w.]+)$", done.stderr, re.MULTILINE))


@pytest.mark.parametrize("command", ["play 3 2", "rank AhKdQc3s2s"])
def test_a_short_command_loads_no_server_and_no_numpy(site, command):
    imported = imports_of(site, *command.split())
    assert "games.engine" in imported
    assert not imported.keys() & SLOW_TO_IMPORT


def test_an_arenas_worker_loads_no_django(site):
    imported = imports_of(site, "arena", "caller", "caller", "--games", 2, "--workers", 1)
    assert (imported["games.bots.arena.block"], imported["django"]) == (2, 1)


@pytest.mark.parametrize("package", ["django", "orjson", "twisted"])
def test_manage_py_names_a_missing_package_and_says_what_to_do(tmp_path, package):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules[{package!r}] = None")
    done = Site(tmp_path / "data", PYTHONPATH=str(tmp_path)).run("serve", "--port", free_port())
    assert done.returncode == 1
    assert package in done.stderr
    assert "Activate Pokersite's environment" in done.stderr
    assert "Traceback" not in done.stderr

"""Installed away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest

from tests.support.site import ROOT, Site

pytestmark = pytest.mark.long


def built_wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True
    )
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("needs git (apt-get install git) and a clone of the project")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize(
    "source", [built_wheel, pytest.param(git_url, marks=pytest.mark.exhaustive)]
)
def test_an_installed_copy_plays_and_serves_with_its_styles_and_admin(
    tmp_path, monkeypatch, source
):
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv", "-q"]
    monkeypatch.chdir(tmp_path)
    subprocess.run([*pip, "install", "--no-compile", source(tmp_path)], check=True)
    with Site(tmp_path / "data", program=[str(programs / "pokersite")]) as site:
        check_installed(site)


def check_installed(site):
    assert "End of Game 2" in site.run("play", 3, 2, "--seed", 1).stdout
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert site.run("--version").stdout == f"pokersite {project['version']}\n"
    assert site.run("new_bot", site.folder / "my_bot.py").returncode == 0
    site.serve("--no-demo")
    (table_id,) = site.listed_tables()
    for page in ("/", f"/tables/{table_id}/", "/admin/login/"):
        assets = re.findall(r'"(/static/[^"]+)"', site.http.get(page).text)
        assert "/static/css/shared/cards.css" in assets
        assert {site.http.get(asset).status_code for asset in assets} == {200}

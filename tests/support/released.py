"""The last release's own code, taken from this repository's history."""

import subprocess
import sys

from tests.support.site import ROOT

RELEASE = "cddbd44"


def has_release():
    """A shallow clone, or a copy without its history, does not."""
    asked = ["git", "cat-file", "-e", f"{RELEASE}^{{commit}}"]
    return subprocess.run(asked, cwd=ROOT, capture_output=True).returncode == 0


def check_out(folder):
    """Returns the command line that runs the release's `pokersite`."""
    folder.mkdir(exist_ok=True)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return [sys.executable, str(folder / "manage.py")]


def output_of(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout

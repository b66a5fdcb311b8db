"""What can be checked of deploy/Dockerfile without building it."""

import json
import re
import subprocess
import sys
import tomllib

import pytest

from tests.support.deployment import adapted
from tests.support.site import ROOT, free_port


def test_the_build_gets_everything_that_the_package_is_made_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], project["project"]["readme"]}
    let_in = re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(let_in) == needed | {"pyproject.toml", "constraints.txt"}


@pytest.mark.long
def test_its_health_check_passes_only_while_its_command_serves(site):
    site.port = free_port()
    changes = {"8000": site.port, '"python"': json.dumps(sys.executable), "0.0.0.0": "127.0.0.1"}
    check, command = map(json.loads, re.findall(r"CMD (\[.*\])", adapted("Dockerfile", changes)))
    site.environment |= {
        "POKERSITE_PUBLIC_URL": "https://poker.example",
        "POKERSITE_TRUSTED_PROXY": "172.29.52.0/29",
        "http_proxy": f"http://127.0.0.1:{free_port()}",
    }
    site.listen(*command[1:])
    assert subprocess.run(check, env=site.environment).returncode == 0
    site.kill()
    assert subprocess.run(check, env=site.environment, capture_output=True).returncode == 1

"""Every bot that a learner may copy plays at every kind of table without a fault."""

import io
import re

import pytest
from django.core.management import call_command

from tests.support.site import ROOT

TABLES = [
    "",
    "--fixed-bet 2",
    "--fixed-bet 4 --money 5",
    "--rules holdem",
    "--rules holdem --small-blind 5 --ante 2 --money 13",
]


@pytest.mark.long
@pytest.mark.parametrize("table", TABLES)
def test_the_tutorials_bots_and_the_starter(site, tmp_path, table):
    call_command("new_bot", str(tmp_path / "my_bot.py"), stdout=io.StringIO())
    bots = [f"{tmp_path / 'my_bot.py'}:MyBot"]
    page = (ROOT / "docs/guides/study-and-write-bots.md").read_text("utf-8")
    for source in re.findall("```python\n(.*?)```", page, re.DOTALL):
        (file := tmp_path / source.split()[1]).write_text(source, "utf-8")
        bots.append(f"{file}:{re.search(r'class ([A-Za-z]+)', source)[1]}")
    assert len(bots) == 4
    done = site.run(
        "arena", *bots, "random", "--games=40", "--seed=1", "--workers=1", *table.split()
    )
    assert done.returncode == 0, done.stderr

"""The server and the page read a typed amount alike."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from games.engine import Chip, PokerError
from games.formats.money import parse_amount

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/cases/amounts.json").read_text(encoding="utf-8"))


def read_in_python(case):
    try:
        return {"amount": parse_amount(case["typed"], Chip(100 if case.get("chip") else 1))}
    except PokerError as error:
        return {"problem": str(error)}


def with_outcomes(outcomes):
    questions = ({key: case[key] for key in case.keys() & {"typed", "chip"}} for case in CASES)
    return [question | outcome for question, outcome in zip(questions, outcomes, strict=True)]


def test_the_server_reads_every_case():
    assert with_outcomes(map(read_in_python, CASES)) == CASES


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_page_reads_every_case():
    script = (ROOT / "static/js/shared/amount.js").read_text(encoding="utf-8")
    script += f"const cases = {json.dumps(CASES)};"
    script += "console.log(JSON.stringify(cases.map(({typed, chip}) => parseAmount(typed, chip))))"
    output = subprocess.check_output(["node", "--input-type=module"], input=script.encode())
    assert with_outcomes(json.loads(output)) == CASES

import doctest
import shlex

from django.core.management import call_command

from tests.support.site import ROOT
from tests.test_docs import blocks

PAGE = "docs/odds.md"


def test_python_examples():
    result = doctest.testfile(str(ROOT / PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_terminal_example(capsys):
    (example,) = blocks(PAGE, "console")
    command, printed = example.removeprefix("$ pokersite ").split("\n", 1)
    call_command(*shlex.split(command))
    assert capsys.readouterr().out == printed

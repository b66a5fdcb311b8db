import shlex

import pytest
from django.core.management import CommandError, call_command

from tests.support.arena import RULES, report_of


def new_bot(path, capsys):
    """The strategy in the command that it suggests."""
    call_command("new_bot", str(path))
    _, _, strategy, _ = shlex.split(capsys.readouterr().out.splitlines()[-1])
    return strategy


@pytest.mark.parametrize("rules", RULES)
def test_a_new_bot_plays_both_games_and_beats_the_random_one(tmp_path, capsys, rules):
    bot = new_bot(tmp_path / "my_bot.py", capsys)
    assert report_of(bot, "random", rules=rules, deals=400).results[0].winnings.low > 0
    assert report_of(bot, *["random"] * 4, rules=rules, deals=10).results[0].faults == 0


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *(("card counter-2.py", "CardCounter2"), ("tubarão.py", "Tubarão")),
        *(("strategy.py", "MyBot"), ("none.py", "MyBot"), ("007.py", "MyBot")),
    ],
)
def test_the_class_is_named_after_the_file(tmp_path, capsys, file, name):
    assert report_of(new_bot(tmp_path / file, capsys), "caller", deals=1).results[0].name == name


@pytest.mark.parametrize(
    ("file", "message"),
    [("mine.py", "exists already"), ("no/bot.py", "cannot write"), ("bot", "ends in .py")],
)
def test_nothing_is_overwritten(tmp_path, file, message):
    (tmp_path / "mine.py").write_text("hours of work")
    with pytest.raises(CommandError, match=message):
        call_command("new_bot", str(tmp_path / file))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["hours of work"]

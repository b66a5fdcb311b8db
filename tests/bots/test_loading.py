import pytest

from games.bots import BotError, StandardBot
from games.bots.loading import find_strategy
from games.engine import ClassicRules, HoldemRules
from games.user_code import MAX_FILE_BYTES

GOOD = """\
from games.bots import Strategy
class Bot(Strategy):
    motto = "déjà vu"
    def act(self, view):
        return view.stay()
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "nothing")  # so that sys.path is put back


def make(typed, rules=None):
    rules = rules or ClassicRules()
    return find_strategy(typed, rules).make(rules)


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode(),
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n").encode("utf-16"),
        GOOD.replace("\n", "\r").encode(),
        GOOD.replace("    ", "\t").rstrip().encode(),
        f"# coding: latin-1\n{GOOD}".encode("latin-1"),
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, content):
    (tmp_path / "my bot.py").write_bytes(content)
    assert make("my bot.py:Bot").motto == "déjà vu"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD.replace("view):", "view)"), "bot.py, line 4: SyntaxError: expected ':'"),
        (GOOD.replace("        return", "  return"), "bot.py, line 5: IndentationError"),
        (GOOD.encode("latin-1"), "bot.py, line 3: this is not UTF-8"),
        ("x = 1\ny = 'é'".encode("latin-1"), "bot.py, line 2: this is not UTF-8"),
        (GOOD + "\0", "bot.py"),
        (GOOD.replace("Bot", "Robot"), "bot.py has no class Bot. It has Robot"),
        ("", "bot.py has no class Bot. It has no class at all"),
        (GOOD.replace("(Strategy)", ""), "bot.py, line 2: Bot must be a subclass of"),
        (GOOD.replace("act", "play"), "bot.py, line 2: Bot needs a method act"),
        (GOOD + "import no_such_thing\n", "bot.py, line 6: ModuleNotFoundError"),
        (GOOD + "raise SystemExit\n", "bot.py, line 6: SystemExit"),
        (GOOD + "    def __init__(self):\n        1 / 0\n", "bot.py, line 7: ZeroDivisionError"),
        (GOOD + "    def __init__(self, depth): ...\n", "bot.py, line 2: TypeError: Bot.__init__"),
        (GOOD + "e = OSError(); e.add_note('Oh'); raise e\n", "bot.py, line 6: OSError"),
        (b"#" * (MAX_FILE_BYTES + 1), "bot.py is larger than 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("bot.py") else "",
)
def test_a_bad_file_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "bot.py").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(BotError) as refusal:
        make("bot.py:Bot")
    assert str(refusal.value).startswith(message)
    assert "games/bots" not in refusal.value.trace


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("absent.py:Bot", "cannot read absent.py: No such file or directory"),
        ("bot.py", "cannot read bot.py: No such file or directory"),
        ("bot.py:", "should end in the name of a class"),
        (".:Bot", "cannot read .: Is a directory"),
        ("shrak", "no built-in bot called 'shrak'. Choose from standard, caller, random"),
        ("standard:10", "a threshold is a rank from 0 to 9, not '10'"),
        ("caller:7", "only the classic game's standard takes a setting"),
    ],
)
def test_a_bad_name_is_refused(typed, message):
    with pytest.raises(BotError, match=message):
        find_strategy(typed, ClassicRules())


@pytest.mark.parametrize(
    "more",
    [
        "",
        "from games.bots.characters import Rock\nclass Notes: ...\nAlias = Bot",
        "class Unfinished(Strategy): ...",
        "class Base(Strategy):\n    act = Bot.act\nclass Bot(Base):\n    motto = 'déjà vu'",
    ],
)
def test_a_file_with_one_strategy_needs_no_class_and_names_its_bot(tmp_path, more):
    (tmp_path / "Zoë v1.2.PY").write_text(GOOD + more, encoding="utf-8")
    assert find_strategy("Zoë v1.2.PY", ClassicRules()).name == "Zoë v1.2"
    assert make("Zoë v1.2.PY").motto == "déjà vu"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD + GOOD.replace("Bot", "Old"), "bot.py has 2 strategies: Bot, Old. Keep one, or name"),
        (GOOD.replace("(Strategy)", ""), "bot.py has no subclass of games.bots.Strategy"),
        (GOOD.replace("act", "play"), "Strategy with a method act"),
        (GOOD + "    def __init__(self, depth): ...\n", "bot.py, line 2: TypeError"),
    ],
)
def test_or_else_it_says_what_the_file_has(tmp_path, content, message):
    (tmp_path / "bot.py").write_text(content, encoding="utf-8")
    with pytest.raises(BotError, match=message):
        make("bot.py")


def test_the_standard_bot_takes_a_threshold_in_the_classic_game():
    assert (type(make("standard:7")), make("standard:7").threshold) == (StandardBot, 7)
    with pytest.raises(BotError, match="only the classic"):
        make("standard:7", HoldemRules())


def test_a_bot_imports_its_neighbours_but_hides_no_standard_module(tmp_path):
    (tmp_path / "beside_the_bot.py").write_text("MOTTO = 'hello'")
    more = """\
import colorsys, dataclasses
from beside_the_bot import MOTTO
@dataclasses.dataclass
class Notes:
    seen: "int" = 0
Bot.motto = MOTTO, colorsys.ONE_THIRD, Notes().seen
if __name__ == "__main__":
    raise SystemExit
"""
    (tmp_path / "colorsys.py").write_text(GOOD + more, encoding="utf-8")
    assert make("colorsys.py:Bot").motto == ("hello", 1 / 3, 0)


def test_a_syntax_error_in_a_neighbour_is_named_with_its_own_line(tmp_path):
    (tmp_path / "mistyped.py").write_text("\n\ndef f(:")
    (tmp_path / "bot.py").write_text("import mistyped")
    with pytest.raises(BotError, match=r"^bot.py, line 1: SyntaxError: .*\(mistyped.py, line 3\)"):
        make("bot.py:Bot")


def test_an_edit_does_not_change_a_run(tmp_path):
    (tmp_path / "bot.py").write_text(GOOD, encoding="utf-8")
    recipe = find_strategy("bot.py:Bot", ClassicRules())
    (tmp_path / "bot.py").write_text("half saved (")
    assert recipe.make(ClassicRules()).motto == "déjà vu"

"""`pokersite connect` and the JavaScript example, at tables of a real server."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.connected import Classroom
from tests.support.site import ROOT, wait_until

long = pytest.mark.long

HOME_GAME = {"rotation": ["omaha", "holdem"], "small_blind": 0.25, "run_twice": "ask"}
HOME_GAME |= {"bomb_pot_every": 3, "double_board": True}

DIARIST = """
def act(self, view):
    print("thinking")
    self.turns = getattr(self, "turns", 0) + 1
    return view.stay(f"turn {self.turns}")
def watch(self, game):
    self.results = [*getattr(self, "results", []), game.result]
    print("watched", self.results)
"""


@pytest.fixture
def classroom(server, tmp_path):
    with ExitStack() as rooms:
        yield lambda site=server, **chosen: rooms.enter_context(Classroom(site, tmp_path, **chosen))


def check_diarist(room, client):
    """It was asked once for each turn, was shown each game, and told the truth."""
    name = re.search(r"^(.*) has seat", client.stderr, re.MULTILINE)[1]
    reasons = [each["reason"] for each in room.actions_of(name) if each["rank"] is not None]
    assert reasons == [f"turn {n + 1}" for n in range(client.stderr.count("thinking"))]
    own = [each for game in room.games for each in game["players"] if each["name"] == name]
    results = [each["result"] for each in own]
    assert re.findall("watched (.*)", client.stderr)[-1] == str(results)
    *lines, summary = client.stdout.splitlines()
    assert [line.split("has $")[1] for line in lines] == [str(each["money_after"]) for each in own]
    net = sum(results)
    outcome = f"{'won' if net > 0 else 'lost'} ${abs(net)}" if net else "broke even"
    assert summary.startswith(f"{name} {outcome} in {len(own)} games, place ")


@pytest.mark.parametrize("rules", ["classic", "holdem"])
@pytest.mark.long
def test_two_connect_processes_finish_a_table(classroom, rules):
    room = classroom(rules=rules, n_games=4, open_cards=True, name="\x1b[2JClass")
    clients = [room.connect(strategy) for strategy in [room.write(DIARIST)] * 2]
    seats = room.until(lambda table: len(table["seats"]) == 2)["seats"]
    assert {(seat["name"], seat["bot"]) for seat in seats} == {("Mine", True), ("Mine 2", True)}
    room.order("start")

    for client in clients:
        check_diarist(room, client.ends_with(0))
        assert "at \\x1b[2JClass" in client.stderr
    assert (room.table["ending"], len(room.games)) == ("all_games_played", 4)
    assert not (room.folder / "no data").exists()
    assert list(room.folder.rglob("*.token")) == []


@long
def test_a_connected_bot_counts_cents_at_a_home_game(classroom):
    room = classroom(n_games=6, money=500, open_cards=True, **HOME_GAME)
    body = 'def act(self, view):\n    return view.stay(f"{view.big_blind} {len(view.boards)}")'
    own, built_in = room.seat(room.write(body)), room.seat("standard")
    room.order("start")
    lines = own.ends_with(0).stdout.splitlines()
    built_in.ends_with(0)
    assert {each["reason"] for each in room.actions_of("Mine")} - {None} == {"50 1", "50 2"}
    assert {game["rules"] for game in room.games} == {"omaha", "holdem"}
    assert float(lines[-2].split("has $")[1]) == room.table["seats"][0]["money"]


@long
def test_it_plays_on_through_a_pause_and_a_restart_of_the_server(classroom, site):
    site.serve("--no-demo")
    room = classroom(site, rules="holdem", n_games=3, pace=0.01, open_cards=True)
    held_up = DIARIST.replace(
        "    return view",
        "    while self.turns == 6 and not os.path.exists('go'): time.sleep(0.01)\n    return view",
    )
    client = room.seat(room.write(held_up), "--timeout", "60")
    other = room.seat("caller")
    room.order("start")
    wait_until(lambda: client.stderr.count("thinking") == 6, "the second game")
    room.order("pause")
    site.kill()
    (room.folder / "go").touch()
    client.until_told("Reconnecting")
    site.serve("--no-demo")
    client.until_told("Connected again")
    room.order("resume")

    other.ends_with(0)
    check_diarist(room, client.ends_with(0))
    assert [each for each in room.notices if "sat down" in each] == [
        "Mine sat down",
        "caller sat down",
    ]


@long
@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGSTOP")
def test_after_an_absence_it_comes_back_and_watches_what_it_missed(classroom):
    room = classroom(bots=1, n_games=4, turn_seconds=1, time_bank=0, threshold=9)
    client = room.seat(room.write(DIARIST))
    client.process.send_signal(signal.SIGSTOP)
    room.order("start")
    room.until(lambda table: table["needs_players"])
    more_time = "turn_seconds = 600, version = version + 1"  # for the turns that it does take
    room.site.query(f"update games_table set {more_time} where id = '{room.id}'")
    client.process.send_signal(signal.SIGCONT)

    assert client.ends_with(0).stderr.count("ran out of time") == 2
    results = [game["players"][0]["result"] for game in room.games]
    assert (len(results), f"watched {results}" in client.stderr) == (4, True)


@long
def test_the_same_command_returns_after_a_crash_and_a_signal_gives_the_seat_up(classroom):
    room = classroom(n_player=3, bots=2)
    room.seat("caller").kill()
    (token,) = room.folder.rglob("*.token")
    assert token.stat().st_mode & 0o077 == 0

    for stop in (signal.SIGINT, signal.SIGTERM):
        client = room.seat("caller")
        client.process.send_signal(stop)
        assert client.ends_with(128 + stop).stdout == "caller finished no game\n"
        assert token.read_text() not in client.stderr
    assert room.notices == ["caller sat down", "caller left the table"] * 2


@long
@pytest.mark.parametrize("rebuys", [True, False])
@pytest.mark.exhaustive
def test_it_rebuys_where_it_may_and_otherwise_goes_when_its_money_has(classroom, rebuys):
    room = classroom(bots=1, money=1, n_games=12, threshold=9, rebuys=rebuys)
    client = room.seat(room.write("def act(self, view): return view.bet(1)"))
    if rebuys:  # a built-in never does, and its end would be the table's
        room.order("remove", seat=2)
        room.connect("caller").until_told("has seat")
    room.order("start")
    client.ends_with(0)
    ending = room.until(lambda table: table["ending"])["ending"]
    assert ending == ("all_games_played" if rebuys else "one_player_left")
    assert room.connect("random").ends_with(1).stderr == "pokersite connect: this table is over\n"
    assert any("rebought" in notice for notice in room.notices) == rebuys


def test_a_fault_is_named_can_be_repeated_and_gives_the_seat_up(classroom):
    room = classroom(bots=1)
    client = room.seat(room.write("def act(self, view): return {}[str(view.cards)]"))
    room.order("start")

    told = client.ends_with(1).stderr
    error = re.search("^mine.py:Mine, in game 1: raised (KeyError: .*)", told, re.MULTILINE)[1]
    assert re.findall('File "(.*)", line (.)', told) == [("mine.py", "4")]
    assert f"{room.link}games/1/" in told
    assert "Mine leaves the table" in told
    assert "pokersite arena mine.py:Mine random --rules classic" in told
    room.until(lambda table: [each["name"] for each in table["left"]] == ["Mine"])

    call = re.search("(from games.*\n)+print.*", told)[0]
    again = (room.folder / "mine.py").read_text() + call
    run = subprocess.run([sys.executable, "-c", again], cwd=ROOT, capture_output=True, text=True)
    assert run.stderr.splitlines()[-1] == error


@long
def test_with_the_flag_it_folds_and_counts_every_kind_of_fault(classroom):
    room = classroom(bots=1, n_games=3, threshold=9)
    strategy = room.write("""
        ways = [lambda: time.sleep(99), sys.exit, lambda: "fold"]
        def act(self, view): return self.ways.pop(0)()
        def watch(self, game): assert self.ways
    """)
    client = room.seat(strategy, "--fold-on-fault", "--timeout", "1")
    room.order("start")

    assert client.ends_with(0).stdout.endswith(", 4 faults\n")
    assert [each["action"] for each in room.actions_of("Mine")] == ["fold"] * 3
    assert re.findall(r"mine.py:Mine, (.*: \w+ \w+)", client.stderr) == [
        "in game 1: did not",
        "in game 2: raised SystemExit",
        "in game 3: returned an",
        "while watching game 3: raised AssertionError",
    ]


@long
@pytest.mark.exhaustive
def test_what_is_refused_gets_one_line(classroom):
    room = classroom(n_player=3, bots=1)

    def refusal(*arguments, **options):
        client = room.connect(*arguments, **options).ends_with(1)
        assert client.stdout == ""
        (line,) = client.stderr.splitlines()
        return line.removeprefix("pokersite connect: ")

    room.write("def act(self, view): return view.fold()")
    guests = room.site.query("SELECT count(*) FROM games_player WHERE name = 'Other'")
    assert refusal("mine.py:Other") == "mine.py has no class Other. It has Mine"
    assert room.site.query("SELECT count(*) FROM games_player WHERE name = 'Other'") == guests
    assert "no table" in refusal("caller", link=f"{room.site.url}/tables/nothing/")
    assert refusal("caller", "--name", "player 3") == "somebody there is called player 3"
    assert refusal("caller", "--seat", "3") == "Seat 3 is taken."

    client = room.seat("caller")
    room.order("remove", seat=1)
    assert "caller has lost its seat" in client.ends_with(1).stderr
    assert refusal("caller") == "The host has removed you from this table."
    room.order("lock")
    assert refusal("random") == "The host has locked this table."
    for link, words in [(classroom(bots=2).link, "Every seat is taken."), ("no link", "expected")]:
        assert refusal("random", link=link).startswith(words)


@long
@pytest.mark.skipif(not shutil.which("npm"), reason="the JavaScript example needs Node.js and npm")
def test_the_javascript_example_plays_both_games_and_reconnects(classroom, site, tmp_path):
    install = ["npm", "install", "--no-package-lock", "--no-audit", "--prefix", tmp_path, "ws@8"]
    subprocess.run(install, check=True, capture_output=True)
    example = shutil.copy(ROOT / "examples" / "bot.mjs", tmp_path)
    site.serve("--no-demo")
    settings = {"bots": 1, "n_games": 8, "money": 10**9}
    kinds = [{"fixed_bet": 2}, {"rules": "holdem"}, {"rules": "holdem", "format": "sit_and_go"}]
    kinds.append(HOME_GAME)
    rooms = [classroom(site, **kind, **settings) for kind in kinds]
    clients = [room.launch("node", example, room.link, "Robin") for room in rooms]
    for room in rooms:
        room.until(lambda table: len(table["seats"]) == 2)
    site.kill()
    wait_until(lambda: all("ECONNREFUSED" in each.stderr for each in clients), "a retry")
    site.serve("--no-demo")

    for room, client in zip(rooms, clients, strict=True):
        room.order("start")
        summary, seat = json.loads(client.ends_with(0).stdout), room.table["seats"][0]
        assert summary == {"name": "Robin", "net": seat["net"], "place": seat["place"]}
        assert (seat["bot"], len(room.games), room.notices) == (True, 8, ["Robin sat down"])

    # Both are all-in by the blinds, so in time it loses a last game, and is refused a rebuy.
    all_in = {"rules": "holdem", "big_blind": 1, "money": 1, "rebuys": True, "pace": 0.02}
    while True:
        room = classroom(site, bots=1, n_games=1, **all_in)
        client = room.launch("node", example, room.link, "Robin")
        room.until(lambda table: len(table["seats"]) == 2)
        room.order("start")
        if json.loads(client.ends_with(0).stdout)["net"] == -1:
            break


@long
def test_a_bot_waits_for_the_hosts_approval_and_takes_no_for_an_answer(classroom):
    room = classroom(approve_buy_ins=True)
    declined = room.connect("caller").until_told("Waiting for the host")
    room.order("approve", request=room.table["requests"][0]["id"], on=False)
    assert "declined" in declined.ends_with(1).stderr
    approved = room.connect("caller").until_told("Waiting for the host")
    room.order("approve", request=room.table["requests"][0]["id"])
    approved.until_told("has seat")

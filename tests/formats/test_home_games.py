"""Exports of hands in cents, with straddles, bomb pots and two boards."""

import csv
import io
import re
from collections import Counter
from decimal import Decimal

from games.engine import Options
from games.formats.exports import FORMATS
from games.formats.transcript import transcript
from tests.engine.test_options import deal, play, steps_to_end
from tests.support.exports import exported, phh_in_pokerkit, stacks, story
from tests.support.home_games import played_home_games
from tests.support.phh import phh, refusal, replayed

RECORDS = list(played_home_games(300, seed=1))


def nets(record):
    return {each.name: Decimal(each.net * record.chip.cents) / 100 for each in record.players}


def run_twice_on_the_turn():
    """Aces hold on the first river, and kings make a set on the second."""
    game = deal([20, 20], Options(runs_twice=True), top="Ah Ad Kh Kd 2c 7s 9d 3s Jh Ks")
    play(game, "call", "check")
    game.advance()
    play(game, "check", "check")
    game.advance()
    play(game, "bet 18", "call")
    steps_to_end(game)
    return game.record()


def test_phh_imports_back_with_the_same_play_and_nets_or_names_its_obstacle():
    seen = Counter()
    for record in RECORDS:
        if obstacle := FORMATS["phh"].obstacle(record):
            assert len(record.boards) == 2
            seen[obstacle] += 1
            continue
        back = replayed(exported("phh", record))
        assert (back.warnings, nets(back.record)) == ([], nets(record))
        assert story(back.record) == story(record)
        assert back.record.setup.is_bomb_pot == record.setup.is_bomb_pot
        kinds = [due.kind.value for due in record.setup.blinds]
        seen["bomb pot" if record.setup.is_bomb_pot else " ".join(kinds)] += 1
    assert seen.keys() >= {"a second run", "a double board", "bomb pot", "big_blind straddle"}


def test_pokerkit_plays_our_bomb_pots_to_the_same_stacks():
    compared = 0
    for record in RECORDS:
        is_plain = len(record.boards) == 1 and all(len(pot.shares) == 1 for pot in record.pots)
        is_known = record.rules.title in ("Hold'em", "Pot-Limit Omaha", "Fixed-Limit Hold'em")
        if record.setup.is_bomb_pot and is_plain and is_known:
            (theirs,) = phh_in_pokerkit(exported("phh", record))
            assert {name: float(each) for name, each in theirs.items()} == stacks(record)
            compared += 1
    assert compared


def test_a_bomb_pot_with_blinds_is_refused():
    assert "no blinds" in refusal(phh("p3 f, p1 f") + "\n_bomb_pot = true\n")


def nets_in_pokerstars(text):
    """Adds up the text as a tracker does."""
    nets, bets = Counter(), Counter()
    for line in text.split("*** SUMMARY")[0].splitlines():
        if re.match(r"\*\*\* .*(FLOP|TURN|RIVER)", line):
            bets.clear()
        elif found := re.match(r"(\w+): (posts [a-z &]+?|calls|bets|raises \S+ to) ([\d.]+)", line):
            name, verb, amount = found[1], found[2], Decimal(found[3])
            amount -= bets[name] * verb.startswith("raises")
            bets[name] += amount * ("ante" not in verb)
            nets[name] -= amount
        elif found := re.match(r"Uncalled bet \((\S+)\) returned to (\w+)", line):
            nets[found[2]] += Decimal(found[1])
        elif found := re.match(r"(\w+) collected (\S+)", line):
            nets[found[1]] += Decimal(found[2])
    return nets


def test_pokerstars_text_adds_up_to_each_net_and_leaves_out_only_double_boards():
    for record in RECORDS:
        assert FORMATS["pokerstars"].holds(record) == (record.setup.boards == 1)
        if record.setup.boards == 1:
            found = nets_in_pokerstars(exported("pokerstars", record))
            assert {name: found[name] for name in nets(record)} == nets(record)


def test_a_second_run_is_written_as_pokerstars_writes_it():
    text = exported("pokerstars", run_twice_on_the_turn())
    assert text[text.index("*** FIRST RIVER") :].strip().splitlines() == [
        "*** FIRST RIVER *** [2c 7s 9d 3s] [Jh]",
        "*** SECOND RIVER *** [2c 7s 9d 3s] [Ks]",
        "*** FIRST SHOW DOWN ***",
        "P2: shows [Kh Kd] (a pair of Kings)",
        "P1: shows [Ah Ad] (a pair of Aces)",
        "P1 collected 20 from pot",
        "*** SECOND SHOW DOWN ***",
        "P2: shows [Kh Kd] (three of a kind, Kings)",
        "P1: shows [Ah Ad] (a pair of Aces)",
        "P2 collected 20 from pot",
        "*** SUMMARY ***",
        "Total pot 40 | Rake 0",
        "Hand was run twice",
        "FIRST Board [2c 7s 9d 3s Jh]",
        "SECOND Board [2c 7s 9d 3s Ks]",
        "Seat 1: P1 (button) (small blind) showed [Ah Ad] and won (20) with a pair of Aces, "
        "and lost with a pair of Aces",
        "Seat 2: P2 (big blind) showed [Kh Kd] and lost with a pair of Kings, "
        "and won (20) with three of a kind, Kings",
    ]


def test_a_transcript_and_a_spreadsheet_have_both_runs():
    record = run_twice_on_the_turn()
    lines = transcript(record).splitlines()
    assert {"First run: 2c 7s 9d 3s Jh", "Second run: 2c 7s 9d 3s Ks"} <= set(lines)
    won = "P2 wins $20 from the pot on the second run with three of a kind, kings"
    assert any(line.startswith(won) for line in lines)
    _, kings = csv.DictReader(io.StringIO(exported("csv", record)))
    assert (kings["second_board"], kings["ran_twice"]) == ("2c 7s 9d 3s Ks", "1")
    assert kings["second_hand"] == "three of a kind, kings"
    assert kings["awards"] == "pot, second run: 20"

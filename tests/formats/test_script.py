import io
import json

import pytest

from games.formats import script as scripts
from games.formats.record import game_json
from games.formats.script import ScriptError, play_script, read_script
from tests.support.site import CASES

EXAMPLE = (CASES / "worked-example.jsonl").read_text()
FIRST_LINE, SECOND_LINE = EXAMPLE.splitlines()


def records(script):
    content = script.encode() if isinstance(script, str) else script
    return [game_json(game.record()) for game in play_script(content)]


def with_second_game_changed(change):
    game = json.loads(SECOND_LINE)
    change(game)
    return f"{FIRST_LINE}\n\n{json.dumps(game)}"


def opening_action(game):
    return game["rounds"][0]["actions"][0]


def test_the_worked_example():
    first, second = records(EXAMPLE)
    assert (first["winners"], second["winners"]) == (["Player 2"], ["Player 1"])
    assert [player["money_after"] for player in first["players"]] == [8, 14, 8]
    assert [player["money_after"] for player in second["players"]] == [12, 12, 6]
    ranks = [{each["player"]: each["rank"] for each in r["actions"]} for r in second["rounds"]]
    assert [[rank for _, rank in sorted(each.items())] for each in ranks] == [[9, 9, 9], [8, 9, 8]]


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace("\n", "\r"),
        f"\n \n  {FIRST_LINE}\t\n\n\n{SECOND_LINE}",
        f"\ufeff{FIRST_LINE}\n\ufeff{SECOND_LINE}",
        EXAMPLE.replace('["4c", "8c", "7h", "Th", "9h"]', '"C4, C8, H7, H10, H9"'),
        EXAMPLE.replace('"bet"', '"Bet"').replace('"amount": 2', '"amount": 2.0'),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "blanks", "joined", "classic", "typed"],
)
def test_a_script_plays_the_same_however_it_was_saved(saved):
    assert records(saved) == records(EXAMPLE)


def test_records_play_back_as_a_script_even_from_the_middle():
    played = records(EXAMPLE)
    assert records("\n".join(map(json.dumps, played))) == played
    assert records(json.dumps(played[1])) == played[1:]


def test_results_are_computed_and_not_taken_from_the_script():
    played = records(EXAMPLE)
    forged = json.loads(json.dumps(played))
    forged[0]["winners"] = ["Player 3"]
    forged[0]["players"][0]["money_after"] = forged[1]["players"][0]["money_before"] = 99
    opening_action(forged[0])["rank"] = 0
    assert records("\n".join(map(json.dumps, forged))) == played


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda g: opening_action(g).update(amount=15), r"Player 2 cannot bet \$15: .* \$14 they"),
        (lambda g: opening_action(g).update(amount=0), r"the minimum is \$1"),
        (lambda g: opening_action(g).update(amount=1.5), "1.5 is not a whole number"),
        (lambda g: opening_action(g).update(amount=True), "not true or false"),
        (lambda g: opening_action(g).pop("amount"), "bet has no amount"),
        (lambda g: opening_action(g).update(action="raise"), "must be 'bet' or 'fold'"),
        (lambda g: opening_action(g).update(player="Player 1"), "it is Player 2's turn"),
        (lambda g: g["rounds"][1]["actions"].pop(), "round 2: Player 1 has a turn, but no action"),
        (lambda g: g["rounds"][0]["actions"].append(opening_action(g)), "nobody has a turn left"),
        (lambda g: g["rounds"].append(g["rounds"][0]), "over after round 2, but actions follow"),
        (lambda g: opening_action(g).update(player="player 2"), "the players are 'Player 1', "),
        (lambda g: g.pop("rounds"), "rounds is missing"),
        (lambda g: g.update(board=g["board"][:3]), "the board needs five cards"),
        (lambda g: g.update(board=g["board"][:4]), "three or five cards, not 4"),
        (lambda g: g.update(board=[1, 2, 3]), "write cards as text"),
        (lambda g: g["players"][0].update(cards=["Xx", "2s"]), "unknown card 'Xx'"),
        (lambda g: g["players"][0].update(cards=["7c", "2s"]), "seven of clubs .* twice"),
        (lambda g: g["players"][0].update(cards=["2s"]), "Player 1 needs two cards, not 1"),
        (lambda g: g["players"][0].update(cards=None), "the cards are hidden"),
        (lambda g: g["players"][0].update(name="Player 2"), "two players are named Player 2"),
        (lambda g: g["players"][0].update(name="Player 9"), "Player 9 is not at the table"),
        (lambda g: g["players"][0].update(name="x" * 65), "at most 64 characters"),
        (lambda g: g["players"].pop(), "Player 3 is at the table, but gets no cards"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(change, reason):
    with pytest.raises(ScriptError, match=f"^line 3: .*{reason}"):
        records(with_second_game_changed(change))


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("", "no games"),
        (f"{FIRST_LINE}\n{SECOND_LINE[:80]}", "line 2: the game is not valid JSON"),
        (f"[{FIRST_LINE}]", "line 1: .* one whole game on each line"),
        ("[" * 50_000, "line 1: the game is not valid JSON"),
        ("x" * 200_000, "line 1: a line has at most 100,000 characters"),
        (EXAMPLE.replace("Player 1", "Zoë").encode("cp1252"), "line 1: this is not UTF-8"),
    ],
    ids=["empty", "cut", "list", "deep", "long", "cp1252"],
)
def test_a_file_that_is_no_script_is_refused(script, reason):
    with pytest.raises(ScriptError, match=reason):
        records(script)


def test_no_game_can_follow_the_end_of_the_table():
    game = {
        "board": "2c 7d 9h Js 4c",
        "players": [{"name": "A", "cards": "AhAd"}, {"name": "B", "cards": "KhKd"}],
        "rounds": [{"actions": [{"player": n, "action": "bet", "amount": 10} for n in "AB"]}],
    }
    with pytest.raises(ScriptError, match="line 2: the table has ended, as only A has money"):
        records(f"{json.dumps(game)}\n" * 2)


def test_a_file_past_the_limit_is_refused_without_being_read_whole(monkeypatch):
    monkeypatch.setattr(scripts, "MAX_SCRIPT_MEGABYTES", 1)
    file = io.BytesIO(b"\n" * 5 * 2**20)
    with pytest.raises(ScriptError, match="at most 1 MB"):
        read_script(file)
    assert file.tell() == 2 * 2**20


def test_an_edit_that_breaks_a_player_is_not_taken_for_a_rebuy():
    played = records(EXAMPLE)
    played[0]["players"][0]["money_before"] = 2
    with pytest.raises(ScriptError, match="line 2: Player 1 is not at the table, or has left it"):
        records("\n".join(map(json.dumps, played)))


def test_no_game_follows_the_highest_number():
    with pytest.raises(ScriptError, match="line 2: a table has no game after number 1,000,000,000"):
        records(EXAMPLE.replace('"number": 1,', '"number": 1000000000,', 1))

import pytest

from games.engine import Viewer, seen_by
from games.formats.names import clean_name, printable
from games.formats.script import play_script
from games.formats.transcript import transcript
from tests.support.scenario import FOLD, deal, play_round
from tests.support.site import CASES

WORKED_EXAMPLE = """\
------ Initialization Game 1 ------
Player 1: C2, S3
Player 2: S4, S9
Player 3: S10, H3
Community Cards: C4, C8, H7
------ Round 1 ------
Player 1: rank 9, bet $1
Player 2: rank 8, bet $2
Player 3: rank 9, bet $1
------ Round 2 ------
Player 1: C2, S3
Player 2: S4, S9
Player 3: S10, H3
Community Cards: C4, C8, H7, H10, H9
Player 1: rank 9, bet $1
Player 2: rank 7, bet $2
Player 3: rank 8, bet $1
Player 1 shows high card, ten
Player 2 shows two pair, nines and fours
Player 3 shows one pair, tens
------ Results ------
Winner: Player 2
Player 1: $8
Player 2: $14
Player 3: $8
Player 2 wins $4 with two pair, nines and fours (S9, H9, S4, C4, H10)
------ End of Game 1 ------"""


def lines(game):
    return transcript(game.record()).splitlines()


def test_the_worked_example():
    game = next(play_script((CASES / "worked-example.jsonl").read_bytes()))
    assert transcript(game.record()) == WORKED_EXAMPLE


def test_it_says_who_folded_who_had_no_turn_and_who_left():
    game = deal("Ah Ad", "Kh Kd", "3h 5d", money=[10, 1, 10])
    play_round(game, 1, 1, FOLD)
    play_round(game, 1)
    assert "Player 3: rank 9, fold" in lines(game)
    assert lines(game).count("Player 3: H3, D5") == 1
    assert "Player 2 stays in, with no money left to bet" in lines(game)
    assert "Player 2 has no money left and leaves the table" in lines(game)


def test_a_game_that_everybody_folds_has_no_round_two_and_no_winner():
    game = deal("Ah Ad", "Kh Kd")
    play_round(game, FOLD, FOLD)
    assert "No winner: everybody folded" in lines(game)
    assert "------ Round 2 ------" not in lines(game)


def test_a_tie_names_all_its_winners():
    game = deal("Ah Ad", "As Ac")
    play_round(game, 1, 1)
    play_round(game, 1, 1)
    assert "Winners: Player 1, Player 2" in lines(game)


def test_a_viewers_transcript_has_no_hidden_card_or_rank():
    game = deal("Ah Ad", "Kh Kd")
    play_round(game, 1, FOLD)
    text = transcript(seen_by(Viewer(), game.record()))
    assert "Player 1: bet $1" in text
    assert not any(secret in text for secret in ("H1", "H13", "rank", "pair"))


def test_a_name_cannot_command_the_terminal_or_forge_a_line():
    assert printable("a\x1b[2J\nWinner: b\u202e") == r"a\x1b[2J\nWinner: b\u202e"
    assert printable("李 Zoë 👩\u200d🚀") == "李 Zoë 👩\u200d🚀"


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 65, "a\0b", "\ud800"])
def test_what_cannot_be_stored_or_seen_is_no_name(name):
    with pytest.raises(ValueError, match="a name"):
        clean_name(name)

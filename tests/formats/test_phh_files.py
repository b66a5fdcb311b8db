"""PHH files as people save them, and as they break them."""

import io
from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats.reading.files import MAX_FILE_MEGABYTES, replay_file
from tests.support.phh import many, phh, refusal, replayed, replays
from tests.support.site import CASES

WALK = phh("p3 f, p1 f", players=["Zoë", "Ben", "Cy"])
RAISED = phh("p3 cbr 1000, p1 f, p2 f", [2000] * 3)
SIDE_POT = (CASES / "legal" / "side-pot.phh").read_text()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip(),
        lambda text: "# it's '''Friday\n\n" + text.replace("\n", "  # [2]\n"),
        lambda text: text.replace('"p3 f"', '"", "# p3 thinks", "  P3 \\t F # at last"'),
        lambda text: text.replace("AcAd", "ac ad").replace("KcKd", "K♣K♦"),
        lambda text: text.replace("cbr 1000", "cbr 1,000.00"),
        lambda text: text.replace("min_bet", '_note = """\n[3]\n"""\nunheard_of = 1\nmin_bet'),
    ],
)
@pytest.mark.parametrize("clean", [WALK, many(WALK, RAISED)], ids=["one", "many"])
def test_however_it_is_saved_it_is_the_same_hand(clean, save):
    def results(content):
        return [(r.source, r.record, r.warnings, r.identity) for r in replays(content)]

    assert results(save(clean)) == results(clean)
    assert all(record for _, record, _, _ in results(clean))


def test_a_single_hand_may_have_tables_of_its_own():
    assert replayed(WALK + "[_notes]\nmood = 'good'\n").source == "file"


def test_files_that_are_joined_end_to_end_keep_every_hand():
    joined = (many(WALK, RAISED).encode("utf-8-sig")) * 2
    assert [each.source for each in replays(joined)] == ["file[1]", "file[2]"] * 2


@pytest.mark.parametrize(
    "parts",
    [(WALK, RAISED), (WALK, many(RAISED)), (many(WALK), RAISED), (many(WALK), many(RAISED))],
)
def test_single_hands_may_be_joined_too(parts):
    assert [each.record for each in replays("".join(parts))] == [
        replayed(hand).record for hand in (WALK, RAISED)
    ]


@pytest.mark.parametrize(
    ("line", "is_sound"),
    [
        ('event = "a" # he said """', True),
        ("event = '''never closed", False),
        ('event = """', False),
    ],
)
def test_a_stray_long_quote_swallows_no_later_hand(line, is_sound):
    hands = replays(many(f"{WALK}{line}\n", RAISED, WALK))
    assert [each.error is None for each in hands] == [is_sound, True, True]


def test_a_hand_with_no_variant_is_refused_and_not_taken_for_part_of_the_last():
    _, second = replays(many(WALK + 'event = """a"""\n', phh("p3 f", variant=None)))
    assert second.error == "variant is missing"


def test_hands_that_are_alike_are_still_two():
    first, second = replays(many(WALK, WALK))
    assert (first.identity, first.occurrence, second.occurrence) == (second.identity, 1, 2)
    assert replayed(WALK + "hand = 7").identity.fingerprint != first.identity.fingerprint


def test_the_fingerprint_never_changes():
    assert replayed(SIDE_POT).identity.fingerprint == (
        "4ff641236e4a1cb572daeaefcdaeb222cb40ed718235485375d597267656cfcf"
    )


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("min_bet = 2", "min_bet 2"),
        lambda text: text.replace('"p2 f"]', '"p2 f"'),
        lambda text: text.replace('"NT"', '"NT'),
        lambda text: text + "min_bet = 2\n",
    ],
)
def test_broken_toml_spoils_only_its_own_hand(spoil):
    first, broken, last = replays(many(WALK, spoil(RAISED), WALK))
    assert (first.error, last.error, broken.source) == (None, None, "file[2]")
    assert broken.error.startswith("this is not valid TOML: ")


def test_a_fault_in_the_toml_has_its_line_in_the_file():
    text = many(WALK, RAISED.replace("min_bet = 2", "min_bet 2"))
    assert f"at line {text.splitlines().index('min_bet 2') + 1}," in replays(text)[1].error


def test_a_broken_heading_or_letter_spoils_only_its_own_hand():
    text = many(RAISED, WALK, RAISED)
    for content in (text.replace("[2]", "[2"), text.encode("cp1252")):
        assert [each.error is None for each in replays(content)] == [True, False, True]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"variant": "FR"}, "'FR' (fixed-limit razz)"),
        ({"variant": "F7S", "min_bet": None}, "'F7S' (fixed-limit seven-card stud)"),
        ({"variant": "Pineapple"}, "the variant is 'Pineapple'"),
        ({"variant": None, "antes": None}, "variant, antes are missing"),
        ({"antes": [0, 0]}, "antes has 2 entries, and starting_stacks has 3"),
        ({"blinds_or_straddles": [1, 2, 0, 0]}, "blinds_or_straddles has 4 entries"),
        ({"finishing_stacks": [1]}, "unequal length: finishing_stacks"),
        ({"players": ["Ann"]}, "unequal length: players"),
        ({"antes": 0}, "antes must be an array"),
        ({"antes": [0, -1, 0]}, "antes must be from 0"),
        ({"antes": [0, inf, 0]}, "antes must be from 0"),
        ({"starting_stacks": [100, 0, 100]}, "starting_stacks must be from 0.01"),
        ({"starting_stacks": [100, -inf, 100]}, "starting_stacks must be from 0.01"),
        ({"starting_stacks": [100, nan, 100]}, "not nan"),
        ({"starting_stacks": [100, "100", 100]}, "with no quotes"),
        ({"starting_stacks": [100, 1e300, 100]}, "to 1,000,000,000,000"),
        ({"starting_stacks": [100, 1.005, 100]}, "whole cents"),
        ({"min_bet": True}, "min_bet must hold numbers"),
        ({"min_bet": 0}, "min_bet must be from 0.01"),
        ({"ante_trimming_status": "yes"}, "must be true or false"),
        ({"players": ["Ann", "B" * 65, "Cy"]}, "at most 64 characters"),
    ],
)
def test_a_bad_field_is_named(fields, cause):
    assert cause in refusal(phh("p3 f, p1 f", **fields))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file has no hands"),
        ("# only a comment\n", "the file has no hands"),
        (WALK.encode("cp1252"), "not UTF-8 text"),
        (phh("", [100] * 11, dealt=[]), "2 to 10 players, not 11"),
        (WALK.replace("actions = [", "actions = [7, "), "an array of strings"),
        (WALK + "_a = " + "[" * 5000, "nesting too deep"),
        (WALK + "_a = " + "9" * 5000, "a number is too long"),
        (WALK + "_a = 1e" + "9" * 30, "a number is too long"),
        (WALK + "hand = 0x" + "f" * 5000, "a number is too long"),
        (WALK.replace('"NT"', "[0b" + "1" * 20_000 + "]"), "a number is too long"),
        (WALK + "hand" + ".a" * 1500 + " = 1", "nesting too deep"),
        (WALK + "a." * 3000 + "a = 1", "2,000 dots"),
        (WALK + "# " + "x" * 100_000, "at most 100,000 characters"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_no_hand_is_refused_with_the_cause(content, cause):
    assert cause in refusal(content)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "large.phhs").open("w+b") as file:
        file.write(many(WALK).encode())
        file.truncate(MAX_FILE_MEGABYTES * 2**20 + 1)
        (replay,) = replay_file(file, "large")
    assert replay.error == "a file has at most 100 MB"


def test_a_file_is_read_only_as_far_as_it_is_needed():
    file = io.BytesIO(many(*[WALK] * 2000).encode())
    hands = replay_file(file, "file")
    assert next(hands).record
    assert file.tell() < len(file.getvalue()) / 10


@given(
    st.integers(0, len(SIDE_POT)),
    st.integers(0, 12),
    st.text("p1234 ?cdfsm.-'[],\n=#A", max_size=4),
)
def test_any_slip_gives_a_refusal_or_a_game_whose_money_adds_up(start, length, typed):
    for replay in replays(SIDE_POT[:start] + typed + SIDE_POT[start + length :]):
        assert bool(replay.error) != bool(replay.record)
        if replay.record:
            undecided = sum(pot.amount for pot in replay.record.pots if not pot.shares)
            assert sum(player.net for player in replay.record.players) == -undecided


def test_a_field_may_have_the_name_that_a_joined_hand_is_given():
    first, second = replays(WALK + WALK + '"line 8" = 3')
    assert (first.error, second.error, second.source) == (None, None, "file[line 8]")

"""The audit passes whatever was really played, and fails on any one value that is altered."""

import io
import re
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, transaction
from django.db.models import F

from games.engine import ALL_CARDS
from games.formats.reading.files import replay_file
from games.models import ArenaPick, Game, Hand, LedgerEntry, Round, Seat, Table
from games.models.play.game_json import dump_letters
from games.models.play.packing import Details
from games.selectors.audit import audit, audit_tables, tables
from games.services.history.importing import Importer
from games.services.history.tallies import count_finished_games
from games.services.tables import admin_actions
from games.services.tables.creation import delete_table
from games.services.tables.demo import ensure_demo
from games.services.tables.state import load_table
from tests.support.packed import alter_details, cards_in
from tests.support.room import Room
from tests.support.saved_runs import CLASSIC, HOLDEM, saved
from tests.support.site import CASES
from tests.support.tables import NOON, finished_table, is_in_round_two, step_until

pytestmark = pytest.mark.django_db

A_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b|\bof (clubs|diamonds|hearts|spades)|pair|high card")


def evening(rules):
    """In game 1 Cy folds and Ben loses all. He rebuys, Ann leaves and returns, and game 2 runs."""
    choices = {"free_bets": True} if rules == "classic" else {}
    room = Room("Ann", "Ben", "Cy", rules=rules, money=10, allows_rebuys=True, **choices).start()
    if rules == "classic":
        room.acts(("Ann", "bet", 10), ("Ben", "bet", 10), ("Cy", "fold"))
    else:
        room.acts(("Ann", "raise", 10), ("Ben", "call"), ("Cy", "fold"))
    room.play_out()
    room.send("Ben", "rebuy")
    room.send("Ann", "leave")
    room.send("Ann", "sit")
    room.step()
    return room


def one(rows):
    return rows.model.objects.filter(pk=rows.order_by("pk").first().pk)


def more(rows, field, by=1):
    return lambda: one(rows).update(**{field: F(field) + by})


def put(rows, **values):
    return lambda: one(rows).update(**values)


def other_card(rows, field):
    """The deck's last card is never dealt, so no card appears twice in a hand or on a board."""

    def alter():
        cards = getattr(one(rows).get(), field).split()
        cards[0] = cards_in(Game.objects.first().deck)[-1]
        one(rows).update(**{field: " ".join(cards)})

    return alter


def swap_in_deck(rows, at):
    def alter():
        deck = list(rows.get().deck)
        deck[at], deck[-1] = deck[-1], deck[at]
        rows.update(deck="".join(deck))

    return alter


def detail(games, change):
    return lambda: alter_details(games, change)


def first_bet(games, *, by=0, rank=None):
    def change(details):
        bet = next(each for each in details.actions[0] if each[1] in ("bet", "raise"))
        bet[2:4] = bet[2] + by, bet[3] if rank is None else rank

    return detail(games, change)


def without_folds(details):
    for actions in details.actions:
        actions[:] = [each for each in actions if each[1] != "fold"]


def found_after(alter):
    with transaction.atomic():
        alter()
        said = "\n".join(map(str, audit()))
        transaction.set_rollback(True)
    assert not A_CARD.search(said)
    return said


def alterations():
    first, running = Game.objects.filter(number=1), Game.objects.filter(number=2)
    hands, held = Hand.objects.filter(game__number=1), Hand.objects.filter(game__number=2)
    rounds = Round.objects.exclude(board="")
    one_card_twice = dump_letters(ALL_CARDS[1:2] + ALL_CARDS[1:])
    nonsense = Details({"positions": "As Kd"}, [], {}, []).pack()
    ledger, seats = LedgerEntry.objects, Seat.objects
    return [
        (first_bet(first, by=-1), "game 1: "),
        (first_bet(first, by=1), "game 1: the engine refuses its actions"),
        (first_bet(first, rank=0), "game 1: round 1: the rank stored with seat 1's"),
        (detail(first, without_folds), "game 1: the engine refuses"),
        (other_card(hands, "cards"), "game 1: seat 1's hand: the replay disagrees on cards"),
        (other_card(hands.filter(has_folded=True), "cards"), "game 1: seat 3's hand"),
        (other_card(held, "cards"), "game 2: seat 1's hand: the replay disagrees on cards"),
        (other_card(rounds, "board"), "the board is not the one that was dealt"),
        (
            put(first, deck=one_card_twice),
            "game 1: the deck is not 52 distinct cards",
        ),
        (put(running, deck=dump_letters(ALL_CARDS[1:])), "game 2: the deck is not 52"),
        (swap_in_deck(first, at=4), "game 1: seat 3's hand: the replay disagrees on cards"),
        (swap_in_deck(running, at=0), "game 2: seat 1's hand"),
        (put(hands, rank=0), "game 1: seat 1's hand: the replay disagrees on rank"),
        (put(hands, has_won=False), "has_won is False, but the replay has True"),
        (put(hands, has_shown=False), "has_shown is False"),
        (more(first, "pot_cents"), "game 1: pot_cents is 2"),
        (
            detail(first, lambda it: it.pots.append({})),
            "game 1: the replay disagrees on pots",
        ),
        (detail(first, lambda it: it.hands["1"].reverse()), "disagrees on what its cards make"),
        (more(hands, "acted_in"), "game 1: seat 1's hand: acted_in is"),
        (more(hands, "money_after"), "game 1: seat 1's hand: money_after is 2"),
        (more(hands, "money_before"), "game 1: Ann in seat 1 starts with 11, but had 10"),
        (more(held, "money_before"), "game 2: Ann in seat 1 starts with 2"),
        (more(seats.filter(name="Ben"), "money"), "Ben in seat 2 has 11, but the games and the"),
        (more(seats.filter(status="returned"), "money"), "Ann in seat 1 has 2"),
        (more(seats.filter(name="Ben"), "brought"), "Ben in seat 2 brought 21, 10 of it later"),
        (more(seats.filter(name="Ann", status="playing"), "brought"), "no later session begins"),
        (more(ledger.filter(kind="buy_in"), "amount"), "starts with 10, but had 11"),
        (more(ledger.filter(kind="rebuy"), "amount"), "game 2: Ben in seat 2 starts with 10"),
        (more(ledger.filter(kind="cash_out"), "amount"), "game 1: the ledger has a cash_out of 2"),
        (put(ledger.filter(kind="rebuy"), kind="top_up"), "a top_up of 10 for Ben in seat 2"),
        (ledger.filter(kind="cash_out").delete, "has left, but the ledger has no cash_out"),
        (first.delete, "game 1: it is missing"),
        (running.delete, "game 2: it is missing"),
        (lambda: one(hands).delete(), "game 1: "),
        (Round.objects.filter(game__number=2).delete, "game 2: it has no rounds"),
        (
            put(first, packed=nonsense),
            "game 1: its rows are damaged",
        ),
        (put(Table.objects.all(), game_number=1), "game 2: the table says that its latest game"),
    ]


@pytest.mark.parametrize("rules", ["holdem", pytest.param("classic", marks=pytest.mark.long)])
def test_one_altered_value_is_named_with_its_table_and_game_and_no_card(rules):
    room = evening(rules)
    assert audit() == []
    for alter, expected in alterations():
        said = found_after(alter)
        assert expected in said
        assert all(line.startswith(f"table {room.id}") for line in said.splitlines())


def test_so_is_one_that_leaves_a_legal_game():
    room = Room("Ann", "Ben", rules="holdem").start()
    room.act("Ann", "raise", 6)
    assert audit() == []
    for alter in (
        first_bet(Game.objects.all(), by=1),
        swap_in_deck(Game.objects.all(), at=30),
    ):
        assert "has changed since it was written" in found_after(alter)


def test_playing_on_does_not_hide_an_altered_deck():
    room = Room("Ann", "Ben", rules="holdem").start()
    swap_in_deck(Game.objects.all(), at=30)()
    room.restart()
    room.play_out()
    assert "has changed since it was written" in str(*audit())


def test_a_database_that_is_out_of_reach_is_no_finding():
    finished_table(n_player=2, n_games=1)
    failing = patch.object(tables, "differences", side_effect=OperationalError("closed"))
    with failing, pytest.raises(OperationalError):
        audit()


def test_a_called_off_game_a_hand_shown_by_choice_and_the_demo_agree():
    room = Room("Ann", "Ben", "Cy", rules="holdem", allows_rebuys=True).start()
    room.acts(("Ann", "fold"), ("Ben", "fold"))
    room.send("Ben", "top_up")
    room.play_out()
    room.send("Ann", "show")
    room.step()
    room.send("Di", "sit")
    room.send("Cy", "leave")
    admin_actions.call_off(load_table(room.id), NOON)
    step_until(load_table(ensure_demo().pk), is_in_round_two)
    assert {"top_up", "cash_out"} < set(LedgerEntry.objects.values_list("kind", flat=True))
    assert [(each.games, each.findings) for each in audit_tables()] == [(1, []), (1, [])]


@pytest.mark.parametrize("rules", [CLASSIC, HOLDEM], ids=["classic", "holdem"])
def test_an_arena_run(rules):
    saved("caller", "random", rules=rules, blocks=1, block=2)
    assert audit() == []
    assert "the run says" in found_after(more(ArenaPick.objects.filter(net__gt=0), "net"))
    assert "the games and the ledger leave" in found_after(more(Seat.objects.all(), "money"))


def test_imports_are_held_to_their_source():
    importer = Importer("Imported")
    for name in ("side-pot-tie", "min-raise"):
        content = (CASES / "legal" / f"{name}.phh").read_bytes()
        list(importer.store(replay_file(io.BytesIO(b"[1]\n" + content), name)))
    assert [(each.games, each.findings) for each in audit_tables()] == [(2, [])]
    for alter, expected in [
        (first_bet(Game.objects.all(), by=1), "is stored, but the replay has"),
        (put(Hand.objects.all(), cards="2c 3d"), "disagrees on cards"),
        (put(Round.objects.exclude(board=""), board="2c 3d 4h"), "the board"),
        (more(Hand.objects.all(), "money_before"), "money_before is"),
        (detail(Game.objects.filter(number=2), without_folds), "but the replay has"),
        (put(Game.objects.all(), currency="EUR"), "currency is 'EUR'"),
        (put(Game.objects.all(), source="nothing"), "its source cannot be played"),
        (put(Game.objects.all(), fingerprint="other"), "not the one that was imported"),
        (more(Seat.objects.all(), "money"), "money of its own"),
    ]:
        assert expected in found_after(alter)


@pytest.mark.long
def test_a_script_may_start_late_and_its_players_may_come_and_go(tmp_path):
    room = Room("Ann", "Ben", "Cy", free_bets=True, allows_rebuys=True, open_cards=True).start()
    room.next_game()
    room.acts(("Ben", "bet", 8), ("Cy", "fold"), ("Ann", "bet", 1))
    room.play_out()
    room.send("Ben", "rebuy")
    room.send("Cy", "leave")
    room.send("Di", "sit")
    room.step()
    room.play_out()
    exported, script = io.StringIO(), tmp_path / "script.jsonl"
    call_command("export_hands", format="json", stdout=exported)
    script.write_text(exported.getvalue().partition("\n")[2])
    call_command("play", script=str(script), stdout=io.StringIO())

    assert [each.findings for each in audit_tables()] == [[], []]
    first = Game.objects.filter(table__origin="terminal", number=2)
    assert "game 3: Ann in seat 1 starts with" in found_after(first.delete)


def test_a_table_in_the_middle_of_its_deletion_is_no_alarm():
    table = finished_table(n_player=3, n_games=2, threshold=9).row
    for count_games in (lambda: None, count_finished_games):
        count_games()
        with transaction.atomic():
            with (
                patch(
                    "games.services.tables.creation._delete_some_seats",
                    side_effect=KeyboardInterrupt,
                ),
                pytest.raises(KeyboardInterrupt),
            ):
                delete_table(table=table)
            assert [(each.is_half_deleted, each.findings) for each in audit_tables()] == [
                (True, [])
            ]
            transaction.set_rollback(True)


def test_the_command_reads_games_by_the_page_and_fails_only_for_the_table_that_disagrees():
    sound, altered = (finished_table(n_player=2, n_games=n, threshold=0).row for n in (3, 1))
    altered.seats.filter(number=1).update(money=99)
    printed = io.StringIO()
    with patch.object(tables, "GAMES_PER_PAGE", 2):
        call_command("audit", sound.pk, stdout=printed)
    with pytest.raises(CommandError, match="1 of 2 tables failed"):
        call_command("audit", stdout=printed)
    assert printed.getvalue().splitlines() == [
        "All agree: 3 games at 1 table.",
        f"table {altered.pk}: Player 1 in seat 1 has 99, but the games and the ledger leave 10",
    ]
    with pytest.raises(CommandError, match="there is no table 'nope'"):
        call_command("audit", "nope")

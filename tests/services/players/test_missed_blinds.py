"""In the first game Ann has the button, Ben the small blind and Cy the big one."""

import pytest

from games.selectors.audit import audit
from tests.support.room import Room

pytestmark = pytest.mark.django_db

FIVE = ("Ann", "Ben", "Cy", "Di", "Eve")


def cash_game(*seated, **settings):
    return Room(*seated, rules="holdem", n_player=6, allows_rebuys=True, **settings).start()


def posted_by(room, name):
    actions = room.table["rounds"][0]["actions"]
    return [(each["action"], each["amount"]) for each in actions if each["player"] == name]


def miss(room, name, games):
    room.send(name, "sit_out")
    for _ in range(games):
        room.next_game()
    room.send(name, "come_back")


@pytest.mark.parametrize(
    ("name", "games", "posts"),
    [
        ("Ben", 1, []),
        ("Cy", 1, [("dead_blind", 1)]),
        ("Cy", 2, [("dead_blind", 1)]),
        ("Di", 1, [("post", 2), ("dead_blind", 1)]),
        ("Di", 2, [("post", 2), ("dead_blind", 1)]),
    ],
)
def test_a_player_who_returns_posts_the_blinds_that_passed_them_once(name, games, posts):
    room = cash_game(*FIVE)
    miss(room, name, games)
    if posts:
        room.send(name, "wait_for_big_blind", on=False)
    room.restart()
    room.next_game()
    assert (posted_by(room, name), room.seat(name)["in_game"]) == (posts, True)
    room.next_game()
    assert not {"post", "dead_blind"} & {kind for kind, _ in posted_by(room, name)}
    assert audit() == []


@pytest.mark.parametrize("seated", [3, 4, 5])
def test_sitting_out_for_the_small_blind_saves_nothing_in_any_orbit(seated):
    room = cash_game(*FIVE[:seated])
    for _ in range(2):
        while ("big_blind", 2) not in posted_by(room, "Cy"):
            room.next_game()
        miss(room, "Cy", 1)
        room.next_game()
        assert posted_by(room, "Cy") == [("dead_blind", 1)]


def test_nor_does_sitting_out_for_the_big_blind():
    room, paid = cash_game(*FIVE), dict.fromkeys(FIVE, 0)
    for _ in range(3):  # orbits, each of four deals
        for deal in range(4):
            if deal == 0:
                miss(room, "Di", 1)
                room.send("Di", "wait_for_big_blind", on=False)
            else:
                room.next_game()
            for name in FIVE:
                paid[name] += sum(amount for _, amount in posted_by(room, name))
    assert paid == dict.fromkeys(FIVE, 9)


def test_a_dead_blind_is_in_the_pot_and_does_not_count_towards_a_call():
    room = cash_game(*FIVE)
    miss(room, "Cy", 1)
    assert (room.seat("Cy")["small_blind_owed"], room.seat("Cy")["big_blind_owed"]) == (
        "post",
        None,
    )
    room.next_game()
    assert (room.table["pot"], room.seat("Cy")["bet"], room.you("Cy")["to_call"]) == (4, 0, 2)
    before = room.seat("Eve")["money"]
    room.acts(*[(name, "fold") for name in ("Ann", "Ben", "Cy", "Di")])
    room.play_out()
    assert (room.seat("Cy")["result"], room.seat("Eve")["money"]) == (-1, before + 4)


def test_they_may_wait_for_the_big_blind_instead():
    room = cash_game(*FIVE)
    miss(room, "Cy", 1)
    room.send("Cy", "wait_for_big_blind")
    room.next_game()
    while not room.seat("Cy")["in_game"]:
        room.next_game()
    assert (room.table["game"], posted_by(room, "Cy")) == (6, [("big_blind", 2)])


def test_leaving_and_sitting_down_again_changes_nothing_that_is_owed():
    room = cash_game(*FIVE)
    miss(room, "Cy", 1)
    room.send("Cy", "leave")
    room.send("Cy", "sit", seat=3)
    room.send("Cy", "wait_for_big_blind", on=False)
    room.next_game()
    assert posted_by(room, "Cy") == [("dead_blind", 1)]


def test_a_newcomer_owes_only_the_big_blind():
    room = cash_game(*FIVE)
    room.send("Flo", "sit")
    miss(room, "Flo", 5)
    room.send("Flo", "wait_for_big_blind", on=False)
    room.next_game()
    assert posted_by(room, "Flo") == [("post", 2)]


@pytest.mark.parametrize("plays_the_bomb_pot", [False, True])
def test_a_change_of_seats_around_a_bomb_pot_brings_no_second_big_blind(plays_the_bomb_pot):
    room = cash_game("Ann", "Ben", "Cy")
    assert posted_by(room, "Cy") == [("big_blind", 2)]
    room.play_out()
    room.send("Cy", "leave")
    if plays_the_bomb_pot:
        room.send("Cy", "sit", seat=5)
    room.send("Host", "bomb_pot")
    room.step()
    room.play_out()
    if plays_the_bomb_pot:
        room.send("Cy", "leave")
    room.send("Cy", "sit", seat=4)
    room.step()
    assert posted_by(room, "Ann") == [("big_blind", 2)]
    assert posted_by(room, "Cy") == [("dead_blind", 1)]


def test_leaving_over_a_bomb_pot_costs_no_blind():
    room = cash_game(*FIVE)
    room.play_out()
    room.send("Ann", "leave")
    room.send("Host", "bomb_pot")
    room.step()
    room.send("Ann", "sit", seat=1)
    room.next_game()
    assert room.seat("Ann")["in_game"]
    assert posted_by(room, "Ann") == []


def test_a_straddle_takes_the_place_of_its_players_small_blind():
    """The small blind is left of the big one if the last big blind has moved in between them."""
    room = cash_game("Ann", "Ben", "Cy", allows_straddles=True)
    room.play_out()
    for name in ("Ann", "Ben", "Cy"):
        room.send(name, "leave")
    for name, seat in [("Di", 3), ("Cy", 4), ("Eve", 5)]:
        room.send(name, "sit", seat=seat)
    room.send("Di", "straddle")
    room.step()
    assert posted_by(room, "Eve") == [("big_blind", 2)]
    assert posted_by(room, "Di") == [("straddle", 4)]

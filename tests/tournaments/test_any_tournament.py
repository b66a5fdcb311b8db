"""Random tournaments on the test's clock, with a referee who sees only the tables' updates."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest
from django.db import transaction

from games.selectors.audit import audit
from tests.support.field import Field, all_in, checks_or_folds

pytestmark = pytest.mark.django_db

STACK, BUY_IN = 60, 7
LEVELS = [
    {"small_blind": 1, "big_blind": 2, "seconds": 40},
    {"small_blind": 2, "big_blind": 4, "ante": 1, "hands": 2, "break_seconds": 20},
    {"small_blind": 5, "big_blind": 10, "ante": 10, "big_blind_ante": True, "seconds": 40},
    {"small_blind": 20, "big_blind": 40},
]


class Referee:
    def __init__(self, field):
        self.field, self.seen, self.updates = field, Counter(), []
        field.on_update = self.updates.append
        self.latest, self.big_blinds, self.uneven_deals = {}, {}, Counter()
        self.knockouts, self.was_hand_for_hand = [], False

    def check(self):
        """After each of the dealer's rounds: a batch of the tables' steps, then the director's."""
        updates, self.updates[:] = list(self.updates), []
        out = defaultdict(list)
        for update in updates:
            self._follow(update.state, out)
        self._check_seats()
        if out:
            self.knockouts.append((self.was_hand_for_hand, dict(out)))
        in_play = self.field.in_play
        self.was_hand_for_hand = any(
            s.row.tournament_summary["tournament"]["hand_for_hand"] for s in in_play
        )

    def _follow(self, state, out):
        table_id, before = state.row.pk, self.latest.get(state.row.pk)
        self.latest[table_id], shown = state, state.row.tournament_summary["tournament"]
        self.seen[f"waits for {shown['waits_for']}"] += 1
        self.seen["broken tables"] += state.row.ending == "broken"
        for seat in state.departed:
            if before and seat.pk in {each.pk for each in before.seats.values()}:
                if not seat.money or seat.is_barred:
                    out[table_id].append(seat)
                elif not state.row.is_finished:
                    self.seen["balancing moves"] += 1
        if state.row.game_number > (before.row.game_number if before else 0):
            self._check_deal(state)

    def _check_deal(self, state):
        table_id, game = state.row.pk, state.record
        assert set(game.players_by_seat) == set(state.seats), "nobody misses a hand"
        assert {blind.kind for blind in game.setup.blinds} <= {"small_blind", "big_blind"}
        big_blind = state.seats[game.setup.positions.big_blind].name
        assert self.big_blinds.get(table_id) != big_blind
        self.big_blinds[table_id] = big_blind
        shown = state.row.tournament_summary["tournament"]
        assert shown["break"] is None
        assert game.rules.stakes.big_blind >= LEVELS[shown["level"] - 1]["big_blind"]
        fewest = min(len(each.seats) for each in self.field.in_play)
        is_uneven = len(state.seats) - fewest >= 2
        # A move waits while the only free seats are between the button and the small blind.
        self.uneven_deals[table_id] = (self.uneven_deals[table_id] + 1) * is_uneven
        assert self.uneven_deals[table_id] <= 2

    def _check_seats(self):
        seated = Counter(s.name for state in self.field.in_play for s in state.seats.values())
        assert set(seated.values()) <= {1}

    def check_view(self, view):
        players = view["players"]
        assert sum(each["money"] for each in players) == STACK * view["entries"]
        seated = {s.name: t.row.pk for t in self.field.in_play for s in t.seats.values()}
        assert {p["name"]: p["table"] for p in players if p["place"] is None} == seated

    def check_results(self, view):
        self.check_view(view)
        players = {each["name"]: each for each in view["players"]}
        sharing = Counter(each["place"] for each in players.values())
        ladder = [Fraction(str(each)) for each in view["prizes"]]
        assert sum(ladder) == BUY_IN * view["entries"]
        assert sum(Fraction(str(each["prize"])) for each in players.values()) == sum(ladder)
        for each in players.values():
            place, tied = each["place"], sharing[each["place"]]
            assert place == 1 + sum(other["place"] < place for other in players.values())
            share = sum(ladder[place - 1 : place - 1 + tied]) / tied
            assert each["prize"] == pytest.approx(share, abs=0.01)
        self.seen["ties"] += max(sharing.values()) > 1
        self.seen["re-entries"] += view["entries"] - view["n_players"]
        self._check_order({name: each["place"] for name, each in players.items()})

    def _check_order(self, places):
        """Only a player's last knockout counts."""
        last = {}
        for moment, (together, by_table) in enumerate(self.knockouts):
            for table_id, seats in by_table.items():
                last |= {seat.name: (moment, together, table_id, seat) for seat in seats}
        out = {name: each for name, each in last.items() if places[name] > 1}
        for name, (moment, together, table_id, seat) in out.items():
            for other, (other_moment, _, other_table, other_seat) in out.items():
                if moment > other_moment:
                    assert places[name] < places[other]
                elif moment == other_moment and not (seat.money or other_seat.money):
                    if table_id == other_table:
                        assert (places[name] < places[other]) == (
                            seat.out_with > other_seat.out_with
                        )
                    elif together and all(len(s) == 1 for s in self.knockouts[moment][1].values()):
                        assert places[name] == places[other]
                        self.seen["ties across tables"] += 1


def play(seed):
    random = Random(seed)
    seats = random.choice([2, 3, 3, 4, 6])
    names = [f"P{n}" for n in range(random.randint(seats + 3, 2 * seats + 4))]
    settings = {"seats": seats, "money": STACK, "levels": LEVELS, "buy_in": BUY_IN}
    settings |= {
        "late_levels": 3,
        "re_entries": int(seed % 4 < 2),
        "turn_seconds": 5,
        "time_bank": 0,
    }
    if seed % 2:  # the bubble then comes while there are several tables
        settings["payouts"] = [40, 20, 15, 10, 8, 7][: seats + 1]
        settings["payouts"][0] += 100 - sum(settings["payouts"])
    field = Field(*names[2:], seed=seed, rules=random.choice(["holdem", "short_deck"]), **settings)
    referee = Referee(field)
    field.send("Host", "start")

    def choose(name, legal):
        (way,) = random.choices([all_in, checks_or_folds, lambda *_: None], [10, 10, 1])
        return (all_in if referee.was_hand_for_hand else way)(name, legal)

    for _ in range(5000):
        referee.check()
        if field.is_over:
            break
        if random.random() < 0.15:
            meddle(field, referee, random, random.choice(names))
        else:
            field.step(choose)
    view = field.view()
    assert (view["status"], view["ending"]) == ("finished", "won")
    referee.check_results(view)
    assert audit() == []
    return referee.seen


def meddle(field, referee, random, name):
    """A refusal is fine here: the referee checks whatever is accepted."""
    seats = [(t, s) for t in field.in_play for s in t.seats.values() if s.name == name]
    chance = random.random()
    if not seats:
        field.attempt(name, "enter")
    elif chance < 0.4:
        field.at_table(seats[0][0].row.pk, name, random.choice(["sit_out", *["come_back"] * 3]))
    elif chance < 0.5:
        field.send("Host", "pause").wait(1000)
        referee.check()
        field.send("Host", "resume")
    elif chance < 0.6:
        field.restart(down_for=random.choice([1, 1000]))
    elif chance < 0.65:
        field.attempt("Host", random.choice(["break", "add_time", "skip_level"]))
    elif chance < 0.67:
        field.attempt("Host", "remove", player=seats[0][1].entry_id)
    else:
        referee.check_view(field.view())


@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(range(6), marks=pytest.mark.long),
        pytest.param(range(6, 200), marks=pytest.mark.exhaustive),
    ],
)
def test_any_tournament_keeps_its_rules_and_ends(seeds):
    seen = Counter()
    for seed in seeds:
        with transaction.atomic():
            seen += play(seed)
            transaction.set_rollback(True)
    reached = {"balancing moves", "broken tables", "ties", "ties across tables", "re-entries"}
    reached |= {f"waits for {each}" for each in ("break", "hand_for_hand", "final_table")}
    assert reached <= set(seen)

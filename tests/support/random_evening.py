"""People who do whatever comes into their heads."""

from collections import Counter
from random import Random

from games.models.settings import SETTINGS
from games.selectors.play.table_view import view_of
from games.services.tables.state import load_table
from tests.support.fair_deals import Deal
from tests.support.payouts import OWN_CARDS, cents
from tests.support.room import HOSTS_ORDERS, PEOPLE, PLAYERS_ORDERS, Room, shuffled

OPTIONS = {
    "betting": ["", "no_limit", "no_limit", "pot_limit", "fixed_limit"],
    "straddle": [True, True, False],
    "bomb_pot_every": [None, None, 2, 3],
    "double_board": [True, False],
    "run_twice": ["off", "ask", "ask", "always"],
    "rabbit": [True, True, False],
    "rebuys": [True],
    "approve_buy_ins": [True, False],
    "open_cards": [True, False, False],
}


def do_something(room, random):
    stored = load_table(room.id)
    yous = {who: view_of(stored, room.id_of(who))["you"] for who in PEOPLE}
    turns = {who: you for who, you in yous.items() if you and you["turn"]}
    dice = random.random()
    if dice < 0.35:
        type = random.choice(PLAYERS_ORDERS if dice < 0.24 else HOSTS_ORDERS)
        who = random.choice(PEOPLE) if type in PLAYERS_ORDERS else "Host"
        seat = {"seat": random.randint(1, 4)} if type in ("remove", "seat_link") else {}
        room.attempt(who, type, token="secret", **seat)
    elif turns and dice < 0.9:
        ((who, you),) = turns.items()
        action, limits = random.choice(list(you["legal"].items())[dice > 0.4 :])
        room.act(who, action, random.randint(limits.get("min", 0), limits.get("max", 0)))
    elif room.due_in is not None:
        room.step()
    else:
        room.attempt("Host", "resume")


def random_stakes(random, in_cents):
    """Shallow stacks make all-ins and side pots, and odd amounts make odd chips."""
    small, big = random.choice(
        [(25, 50), (10, 25), (3, 7)] if in_cents else [(1, 2), (2, 5), (3, 3)]
    )
    ante = random.choice([0, 0, 1, big])
    chips = {"small_blind": small, "big_blind": big, "ante": ante}
    chips |= {"min_buy_in": big, "money": 12 * big + 1, "max_buy_in": 30 * big}
    amounts = {name: each / 100 if in_cents else each for name, each in chips.items()}
    amounts["bomb_pot_ante"] = random.choice([None, amounts["small_blind"], amounts["money"]])
    is_big_blind_ante = bool(ante) and random.random() < 0.5
    return amounts | {"chip": 0.01 if in_cents else 1, "big_blind_ante": is_big_blind_ante}


def random_game(random):
    games = random.sample([*OWN_CARDS, "omaha_hi_lo"], random.choice([1, 1, 3]))
    return {"rules": games[0], "rotation": games if len(games) > 1 else []}


class HomeEvening:
    """A cash game whose host keeps changing things. It notes how things stood at each deal."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.chosen = random_game(random) | random_stakes(random, in_cents=seed % 2)
        self.chosen |= {name: random.choice(values) for name, values in OPTIONS.items()}
        self.chosen["n_player"] = random.choice([4, 5, 9])
        self.deals, self.reached, self._n_rotations = [], Counter(), 0
        columns = {each.key: name for name, each in SETTINGS.items()}
        settings = {columns[key]: value for key, value in self.chosen.items()}
        self.room = room = Room(deck=shuffled(seed), **settings)
        self.people = [*PEOPLE, "Ed", "Flo", "Gus", "Hal", "Ida"][: self.chosen["n_player"] + 1]
        room.arrive(*self.people)
        for name in self.people[:-1]:
            room.send(name, "sit")
        self.table = self.view("Host")["table"]
        while self.table["requests"]:
            room.send("Host", "approve", request=self.table["requests"][0]["id"])
            self.table = self.view("Host")["table"]
        room.send("Host", "start")
        self.table, self._standing = self.view("Host")["table"], self.chosen

    def view(self, who):
        return view_of(self.room.updates[-1].state, self.room.id_of(who))

    def go_on(self):
        """People come and go mostly between hands, where the blinds are at stake."""
        before, random = self.table, self.random
        if random.random() < (0.8 if before["game_over"] else 0.15):
            random.choice([self._player_does, self._player_does, self._host_does])()
        else:
            self._play()
        self.table = table = self.view("Host")["table"]
        if table["game"] > before["game"]:
            is_called = before["bomb_pot_called"]
            self.deals.append(Deal(self.chosen, before["seats"], is_called, self._n_rotations))
        elif table["game_over"] or not table["game"]:
            self._n_rotations += self.chosen["rotation"] != self._standing["rotation"]
            self._standing = self.chosen

    def _try(self, who, type, **fields):
        is_taken = self.room.attempt(who, type, **fields) is None
        self.reached[type] += is_taken
        return is_taken

    def _play(self):
        room, random, table = self.room, self.random, self.table
        names = {seat["seat"]: seat["name"] for seat in table["seats"]}
        if table["status"] == "paused":
            room.send("Host", "resume")
        elif table["requests"]:
            amount = random.choice([None, None, self.chosen["max_buy_in"]])
            answer = {"on": random.random() < 0.85, "amount": amount}
            self._try("Host", "approve", request=random.choice(table["requests"])["id"], **answer)
        elif table["run_twice_asked"] and random.random() < 0.95:
            who = names[random.choice(table["run_twice_asked"])]
            assert self._try(who, "run_twice", on=random.random() < 0.9)
        elif table["to_act"] and table["clock"] and random.random() < 0.98:
            self._act(names[table["to_act"]])
        elif room.due_in is not None:
            room.step()
        else:
            self._join_in(random.choice(self.people))

    def _act(self, who):
        you = self.view(who)["you"]
        (action,) = self.random.choices(list(you["legal"]), [1, 5, 2][: len(you["legal"])])
        limits = you["legal"][action]
        amount = self._amount(limits["min"], limits["max"]) if "max" in limits else None
        self.room.send(who, "act", turn=you["turn"], action=action, amount=amount)

    def _amount(self, least, most):
        chips = self.random.randint(
            *(cents(each) // cents(self.table["chip"]) for each in (least, most))
        )
        return self.random.choice([least, most, round(chips * self.table["chip"], 2)])

    def _join_in(self, who):
        """Takes the next step that brings them into play."""
        amount = self._amount(*self.table["buy_in"].values())
        seat = next((each for each in self.table["seats"] if each["name"] == who), None)
        if not seat:
            wanted = self.random.randint(1, self.table["n_player"])
            if not self._try(who, "sit", seat=wanted, buy_in=amount):
                self._try(who, "sit", buy_in=amount, wait=True)
        elif seat["status"] == "sitting_out":
            self._try(who, "come_back")
        elif not seat["money"]:
            self._try(who, "rebuy", amount=amount)
        else:
            self._try(who, "straddle", on=self.random.random() < 0.9)

    def _player_does(self):
        who, dice = self.random.choice(self.people), self.random.random()
        if dice < 0.12:
            self._try(who, "leave")
            if dice < 0.09:  # a change of seats
                self.table = self.view("Host")["table"]
                self._join_in(who)
        elif dice < 0.4:
            orders = ["sit_out", "top_up", "show", "rabbit", "rabbit", "wait_for_big_blind"]
            self._try(who, self.random.choice([*orders, "withdraw"]))
        else:
            self._join_in(who)

    def _host_does(self):
        random, dice = self.random, self.random.random()
        if dice < 0.55:
            self._configure()
        elif dice < 0.6:
            if self._try("Host", "configure", on=False):
                self.chosen = self._standing
        elif dice < 0.75:
            amount = self._amount(-self.table["money"], self.table["money"])
            seat = random.randint(1, self.table["n_player"])
            self._try("Host", "adjust", seat=seat, amount=amount, on=random.random() < 0.9)
        elif dice < 0.85:
            self.room.restart()
            self.reached["restart"] += 1
        elif dice < 0.88:
            self._try("Host", "add_bot", strategy="caller")
        else:
            self._try("Host", random.choice(["bomb_pot", "bomb_pot", "pause", "step"]))

    def _configure(self):
        random = self.random
        in_cents = self.chosen["chip"] < 1 or random.random() < 0.15
        options = {name: random.choice(OPTIONS[name]) for name in random.sample(list(OPTIONS), 3)}
        seats = {"n_player": random.randint(3, 10)}
        changes = random.choice(
            [random_game(random), random_stakes(random, in_cents), options, options, seats]
        )
        if self._try("Host", "configure", **changes):
            self.reached["change in mid-hand"] += (
                bool(self.table["game"]) and not self.table["game_over"]
            )
            self.reached["change of chip"] += changes.get("chip", 1) < self.chosen["chip"]
            self.chosen = self.chosen | changes

"""With the actions, the clock and the ids held, cards that a viewer may not see change no byte."""

import asyncio
import re
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction

from games.engine import ALL_CARDS
from games.formats.exports import FORMATS
from games.live.updates.hub import Hub
from games.live.updates.subscriber import Subscriber
from games.selectors.play.odds import open_matchup
from tests.support.room import Room, browser_of
from tests.support.tables import NOON

pytestmark = pytest.mark.django_db

PEOPLE = ["Ann", "Ben", "Cy"]
N_GAMES = 2


class Visitor:
    """Keeps all that one viewer is sent: by the hub, the API and the page."""

    def __init__(self, room, name):
        self.room, self.name, self.received, self.heard = room, name, [], 0
        self.hub, self.browser = Hub(), browser_of(room, name)
        self.hub.join(room.id, Subscriber(self._receive, room.id_of(name)))

    async def _receive(self, text):
        self.received.append(text)

    def listen(self):
        for update in self.room.updates[self.heard :]:
            asyncio.run(self.hub.publish(update))
            if matchup := open_matchup(update.state):  # all that the odds are made from
                self.received.append(repr((matchup.hands, matchup.boards, matchup.dead)))
        self.heard = len(self.room.updates)

    def browse(self):
        table = f"/tables/{self.room.id}/"
        paths = [table, *(f"/api{table}{part}" for part in ("", "games/", "chat/", "ledger/"))]
        with patch("games.web.tables.page.site_time", now=lambda: NOON):
            pages = [self.browser.get(path) for path in paths]
        assert {page.status_code for page in pages} == {200}
        assert pages[1].json() == self.room.view(self.name), "the site must know who is asking"
        self.received += [re.sub(r'token" value="\w+', "", page.text) for page in pages]

    def look_back(self):
        """The pages and the exports of the first hand. Some formats refuse some hands."""
        table, seats = f"/tables/{self.room.id}/", self.room.row.seats.all()
        paths = [f"{table}{part}" for part in ("games/", "games/1/", "standings/")]
        paths += [f"{table}stays/{seat.pk}/" for seat in seats]
        paths += [f"/api{table}export/?format={name}" for name in FORMATS]
        pages = [self.browser.get(path) for path in paths]
        assert sum(page.status_code == 200 for page in pages) >= len(paths) - 2
        self.received += [re.sub(r'token" value="\w+', "", p.getvalue().decode()) for p in pages]


def play(room, decks, names, seed):
    """What each of these viewers is sent, and the games. The table is then put back as it was."""
    for name in names:
        room.id_of(name)  # so that a watcher outlasts the rollback
    with transaction.atomic():
        random, remaining = Random(seed), iter(decks)
        room.now, room.updates, room.deck = NOON, [], lambda _: next(remaining)
        visitors = [Visitor(room, name) for name in names]
        room.start()
        while (table := room.table)["status"] == "running":
            is_decided = table["clock"] and random.random() < 0.9
            if is_decided:
                who = PEOPLE[table["to_act"] - 1]
                fold, stay, *raises = room.you(who)["legal"]
                room.act(
                    who, random.choice([stay] * 3 + [fold] + [stay] * 6 * len(raises) + raises)
                )
            elif room.due_in is None:
                break
            else:
                room.step()
            should_browse = random.random() < 0.1 or room.table["status"] == "finished"
            for visitor in visitors:
                visitor.listen()
                if should_browse:
                    visitor.browse()
        games = [game.record() for game in room.row.games.order_by("number")]
        transaction.set_rollback(True)
    return [visitor.received for visitor in visitors], games


def reshuffled(deck, kept, random):
    others = [card for card in deck if card not in kept]
    random.shuffle(others)
    return [card if card in kept else others.pop() for card in deck]


def cards_of(game, is_kept):
    hands = [each.hand.cards for each in game.players if is_kept(each)]
    return {card for cards in (*game.boards, *game.rabbit, *hands) for card in cards}


def before_showdown(received):
    shown = (at for at, text in enumerate(received) if re.search('"showdown": ?true', text))
    return received[: next(shown, None)]


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=pytest.mark.exhaustive if n > 3 else ()) for n in range(24)]
)
def test_a_viewer_is_sent_the_same_bytes_whatever_the_cards_they_may_not_see(seed):
    random, viewer = Random(seed), ["Ann", "Host", "Watcher", "Ben"][seed % 4]
    # With threshold 9 and a fixed bet, a bot's actions are the same whatever it holds.
    room = Room(*PEOPLE[: random.randint(2, 3)], bots=random.randint(0, 1), n_games=N_GAMES)
    room.send("Ann", "chat", text="good luck")
    rival = "Ben" if viewer == "Ann" else "Ann"
    decks = [random.sample(ALL_CARDS, 52) for _ in range(N_GAMES)]
    (original, rivals), games = play(room, decks, [viewer, rival], seed)

    def play_with_other_cards(is_kept, names):
        kept = [cards_of(game, is_kept) for game in games]
        other_decks = [reshuffled(*pair, random) for pair in zip(decks, kept, strict=False)]
        return play(room, other_decks, names, seed)[0]

    # Hands that were folded or never called stay hidden for good.
    (sent,) = play_with_other_cards(lambda each: each.name == viewer or each.has_shown, [viewer])
    assert sent == original

    sent, sent_to_rival = play_with_other_cards(lambda each: each.name == viewer, [viewer, rival])
    assert before_showdown(sent) == before_showdown(original) != []
    assert before_showdown(sent_to_rival) != before_showdown(rivals), "the cards did not change"


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=pytest.mark.exhaustive if n > 1 else ()) for n in range(4)]
)
def test_in_holdem_too_and_a_mucked_hand_is_among_them(seed):
    random, viewer = Random(seed), ["Ann", "Watcher"][seed % 2]
    room = Room(*PEOPLE, rules="holdem", n_games=1)
    deck = random.sample(ALL_CARDS, 52)
    (original,), (game,) = play(room, [deck], [viewer], seed)
    kept = cards_of(game, lambda each: each.name == viewer or each.has_shown)
    for _ in range(20):
        (sent,), (other,) = play(room, [reshuffled(deck, kept, random)], [viewer], seed)
        # A mucked hand is known to be a beaten one, and no more than that.
        if [each.has_shown for each in other.players] == [each.has_shown for each in game.players]:
            break
    assert sent == original
    assert other != game or all(each.has_shown or each.name == viewer for each in game.players)


TO_THE_LAST_ROUND = {
    "classic": [("Ann", "bet"), ("Ben", "bet")],
    "holdem": [
        ("Ann", "call"),
        ("Ben", "check"),
        *[("Ben", "check"), ("Ann", "check")] * 2,
        ("Ben", "check"),
    ],
}


@pytest.mark.parametrize("rules", TO_THE_LAST_ROUND)
def test_after_a_bet_and_a_fold_in_the_last_round_nothing_holds_the_others_cards(
    admin_client, rules
):
    room = Room("Ann", "Ben", rules=rules).start()
    ann, ben = Visitor(room, "Ann"), Visitor(room, "Ben")
    room.acts(*TO_THE_LAST_ROUND[rules], ("Ann", "bet"), ("Ben", "fold"))
    assert len(room.table["board"]) == 5
    room.step()
    in_admin = admin_client.get(f"/admin/games/game/{room.row.games.get().pk}/change/").text
    room.send("Host", "end")
    for visitor, own, other in [(ann, '"As"|aces', '"Ks"|kings'), (ben, '"Ks"|kings', '"As"|aces')]:
        visitor.listen()
        visitor.browse()
        assert re.search(own, visitor.received[-3]), "their history has their own hand"
        assert not re.search(other, "".join(visitor.received))
    assert "Ann" in in_admin
    assert not re.search("ace of|king of|aces|kings", in_admin)


def folded_on_the_flop(room):
    room.acts(("Ann", "call"), ("Ben", "call"), ("Cy", "check"))
    room.acts(("Ben", "bet"), ("Cy", "fold"), ("Ann", "fold"))
    room.play_out()
    assert room.you("Ann")["can_rabbit"]


def rabbit_hunted(room):
    folded_on_the_flop(room)
    room.send("Cy", "rabbit")
    assert len(room.table["rabbit_cards"][0]) == 2


def two_boards(room):
    room.acts(("Ben", "bet"), ("Cy", "fold"), ("Ann", "call"))
    assert room.you("Ben")["second"]
    room.play_out()


def asked_to_run_twice(room):
    room.acts(("Ann", "raise", 6), ("Ben", "call"), ("Cy", "fold"))
    room.send("Ann", "run_twice")
    assert room.table["run_twice_asked"] == [2]


def ran_twice(room):
    asked_to_run_twice(room)
    room.send("Ben", "run_twice")
    room.play_out()
    assert room.table["ran_twice"]


def opened_meanwhile(room):
    room.send("Host", "configure", open_cards=True)
    folded_on_the_flop(room)
    assert room.table["open_cards"]


def opened_for_the_next_hand(room):
    opened_meanwhile(room)
    room.step()
    assert all(room.each_seat("cards").values())


STORIES = [folded_on_the_flop, rabbit_hunted, two_boards, asked_to_run_twice, ran_twice]
STORIES += [opened_meanwhile, opened_for_the_next_hand]
VARIANTS = ["omaha5", "short_deck", "omaha_hi_lo", "omaha", "holdem"]


def told(room, story, deck, names):
    """What each of these viewers is sent, and the first hand. The table is then put back."""
    with transaction.atomic():
        decks = iter([deck, ALL_CARDS])
        room.now, room.updates, room.deck = NOON, [], lambda _: next(decks)
        room.restart()
        visitors = [Visitor(room, name) for name in names]
        story(room.start())
        for visitor in visitors:
            visitor.listen()
        visitors[0].browse()
        if story is not asked_to_run_twice:
            visitors[0].look_back()
        games = [each.state.record for each in room.updates if each.state.row.game_number == 1]
        transaction.set_rollback(True)
    return [visitor.received for visitor in visitors], games[-1]


@pytest.mark.parametrize(
    ("story", "rules", "viewer"),
    [
        pytest.param(
            story,
            VARIANTS[(place + shift) % len(VARIANTS)],
            ["Ann", "Watcher", "Host"][(place + shift) % 3],
            marks=pytest.mark.exhaustive if shift else pytest.mark.long if place != 3 else (),
        )
        for place, story in enumerate(STORIES)
        for shift in range(len(VARIANTS))
    ],
)
def test_in_every_variant_and_with_the_home_games_options_too(story, rules, viewer):
    options = {"allows_rabbit": True, "run_twice": "ask", "has_double_board": True}
    every = 1 if story is two_boards else None
    money = 20 if story is two_boards else 6
    room = Room(*PEOPLE, rules=rules, money=money, bomb_pot_every=every, **options)
    room.id_of(viewer)  # so that a watcher outlasts the rollback
    random, cards = Random(f"{story.__name__} {rules}"), room.row.engine_rules().deck
    deck = random.sample(cards, len(cards))
    (original, folders), game = told(room, story, deck, [viewer, "Cy"])
    kept = cards_of(game, lambda each: each.name == viewer or each.has_shown)
    for _ in range(40):
        other_deck = reshuffled(deck, kept, random)
        (sent, sent_to_folder), other = told(room, story, other_deck, [viewer, "Cy"])
        if [each.has_shown for each in other.players] == [each.has_shown for each in game.players]:
            break
    assert sent == original
    assert sent_to_folder != folders, "the cards did not change"

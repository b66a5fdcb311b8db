"""Live tables under house rules: their faults, and a file that changes or goes."""

import json
import re

import pytest
from django.core.management import call_command

from games.live.dealer.batch import Command
from games.models import Game, Table
from games.selectors.audit import audit
from games.selectors.play.odds import open_matchup
from games.services.errors import RefusedError
from games.services.history.tallies import count_finished_games
from games.services.play.house_rules import match_tables_to_rules
from games.services.tables import admin_actions
from games.services.tables.state import load_table
from games.services.tournaments.settings import draft_tournament
from tests.admin.pages import listed, text_of, url_of
from tests.support.room import Room, browser_of, shuffled
from tests.support.rules_files import FIRST_TWO_PLAY, LOWBALL

pytestmark = pytest.mark.django_db

ALL_IN = [("Host", "raise", 200), ("Ann", "call")]
BROKEN = "def winners(self, players):\n    return {}[players[0].cards]"


def restart(room):
    room.restart()
    match_tables_to_rules(room.now)


def open_all(browser, start):
    """Every page of the table, and of its players, that links lead to."""
    urls = [start]
    for url in urls:
        page = browser.get(url, follow=True)
        assert page.status_code == 200, url
        links = "" if page.streaming else page.text
        found = re.findall(r'href="(/(?:tables|players|me)/[^"#?]*)', links)
        urls += [each for each in dict.fromkeys(found) if each not in urls]
    return urls


def on_the_flop(**settings):
    room = Room("Host", "Ann", rules="Mine", **settings).start()
    room.acts(("Host", "raise", 6), ("Ann", "call"), ("Ann", "bet", 4))
    return room


def run_into_its_fault(room):
    """As `Room.step`, which would not allow a failure."""
    while due_at := room.row.due_at:
        room.runner.run([], due_at)


@pytest.mark.parametrize("base", ["ClassicRules", "HoldemRules"])
def test_the_worst_hand_wins_at_a_live_table_and_no_odds_are_sent(file, base):
    room = Room("Host", "Ann", rules=file.offer(LOWBALL, base), open_cards=True).start()
    assert open_matchup(load_table(room.id)) is None
    room.play_out()
    assert (room.table["winners"], room.table["title"]) == (["Ann"], "Mine")
    assert audit() == []


def test_a_fault_pauses_its_own_table_and_tells_the_players_where_it_is(file):
    room = Room("Host", "Ann", rules=file.offer(BROKEN)).start()
    room.acts(*ALL_IN)
    other = Room(bots=3, n_player=3, n_games=50)
    other.send("Host", "start")
    run_into_its_fault(room)
    assert (room.table["status"], room.table["pause_reason"]["code"]) == ("paused", "rules_fault")
    assert "mine.py, line 4: KeyError. " in room.table["pause_reason"]["message"]
    assert str(file.path.parent) not in json.dumps(room.view())
    assert (other.row.status, other.row.game_number > 0) == ("running", True)

    room.send("Host", "end")
    assert (room.row.status, room.each_seat("money")) == ("finished", {"Host": 200, "Ann": 200})
    assert audit() == []


def test_after_a_fault_is_mended_the_host_resumes_under_the_new_rules(file):
    room = Room("Host", "Ann", rules=file.offer(BROKEN)).start()
    room.acts(*ALL_IN)
    run_into_its_fault(room)
    file.offer(LOWBALL)
    restart(room)
    assert "resume to call off this hand" in room.table["pause_reason"]["message"]
    room.send("Host", "resume")
    room.step()
    room.play_out()
    assert (room.table["game"], room.table["winners"]) == (1, ["Ann"])
    assert audit() == []


@pytest.mark.parametrize("body", [LOWBALL, FIRST_TWO_PLAY, "hole_cards = 4"])
def test_a_running_hand_waits_for_its_file_and_goes_on_when_that_is_back(file, body):
    file.offer(body)
    room = on_the_flop(deck=shuffled(1))
    before = room.view("Ann")
    file.unload()
    restart(room)
    waiting = room.view("Ann")
    assert (waiting["table"]["status"], room.due_in) == ("paused", None)
    assert waiting["table"]["pause_reason"]["message"].endswith("--rules mine.py:Mine")
    for part in ("board", "pot", "rounds"):
        assert waiting["table"][part] == before["table"][part]
    assert room.each_seat("money") == {"Host": 194, "Ann": 190}
    assert waiting["you"]["cards"] == before["you"]["cards"]
    assert waiting["you"]["rank"] in (before["you"]["rank"], None)
    assert room.each_seat("cards")["Ann"] is None
    for order in ("resume", "step"):
        assert room.refuses("Host", order, "waits for the house rules Mine") == "missing_rules"
    room.refuses("Host", "act", turn=before["you"]["turn"] or room.row.turn, action="fold")
    assert "This table waits" in browser_of(room, "Ann").get(f"/tables/{room.id}/").text

    file.offer(body)
    restart(room)
    assert room.view("Ann")["you"] == before["you"]
    room.send("Ann", "chat", text="back")
    room.play_out()
    assert audit() == []


def test_a_changed_file_never_decides_a_hand_that_is_in_play(file):
    file.offer(LOWBALL)
    room = on_the_flop()
    room.send("Ben", "sit")
    file.offer("hole_cards = 3")
    room.restart()  # this server never looked at the table as it started
    room.wait(3600)
    assert "mine.py has changed" in room.table["pause_reason"]["message"]

    room.send("Host", "resume")
    assert room.chat[-1].endswith("called off hand 1, and its bets went back")
    room.step()
    assert (room.table["game"], len(room.you("Ben")["cards"])) == (1, 3)
    room.play_out()
    assert audit() == []


def test_a_host_whose_file_is_gone_can_change_games(file):
    file.offer(LOWBALL)
    room = on_the_flop()
    file.unload()
    restart(room)
    assert browser_of(room, "Host").get(f"/tables/{room.id}/settings/").status_code == 200
    room.send("Host", "configure", rules="holdem")
    room.send("Host", "resume")
    room.step()
    room.play_out()
    assert (room.table["rules"], room.table["winners"]) == ("holdem", ["Host"])
    assert audit() == []


def test_a_bot_can_be_added_to_a_table_that_waits(file):
    file.offer(LOWBALL)
    room = on_the_flop()
    file.unload()
    restart(room)
    room.send("Host", "add_bot")
    file.offer(LOWBALL)
    restart(room)
    assert (room.table["status"], len(room.table["seats"])) == ("running", 3)


def test_play_again_is_refused_once_the_file_is_gone(file):
    room = Room("Host", "Ann", rules=file.offer(LOWBALL), n_games=1).start()
    room.next_game()
    file.unload()
    page = browser_of(room, "Ann").post(f"/tables/{room.id}/again/")
    assert (page.status_code, "cannot be played here" in page.text) == (400, True)


@pytest.mark.parametrize(
    ("body", "fixed_bet", "most"),
    [("pass", 1, 1), ("def bet_limits(self, *_): return 1, 5", None, 5)],
)
def test_people_get_a_fixed_bet_unless_the_rules_set_the_bets(file, body, fixed_bet, most):
    room = Room("Host", "Ann", rules=file.offer(body, "ClassicRules")).start()
    assert (room.table["fixed_bet"], room.you("Host")["legal"]["bet"]["max"]) == (fixed_bet, most)


def test_the_admin_can_close_a_table_that_waits(file):
    file.offer(LOWBALL)
    room = on_the_flop()
    file.unload()
    restart(room)
    room.runner.run([Command(room.id, admin_actions.close)], room.now)
    assert (room.row.status, room.each_seat("money")) == ("finished", {"Host": 200, "Ann": 200})


@pytest.mark.parametrize(
    ("streets", "boards"),
    [("('deal', 0),", 1), ("('a', 3), ('b', 2)", 1), ("('a', 0), ('b', 5)", 2)],
)
def test_a_bomb_pot_has_two_boards_only_if_each_can_have_cards_of_its_own(file, streets, boards):
    bombs = {"bomb_pot_every": 1, "has_double_board": True}
    room = Room("Host", "Ann", rules=file.offer(f"streets = {streets}"), **bombs).start()
    room.play_out()
    assert len(room.table["boards"]) == boards
    open_all(browser_of(room, "Ann"), f"/tables/{room.id}/games/")
    assert audit() == []


def test_the_last_player_wins_at_once_in_any_classic_round_but_the_first(file):
    streets = "streets = ('a', 3), ('b', 1), ('c', 1)"
    room = Room("Host", "Ann", rules=file.offer(streets, "ClassicRules")).start()
    room.acts(("Host", "bet"), ("Ann", "bet"), ("Host", "fold"))
    room.step()
    assert room.each_seat("money") == {"Host": 9, "Ann": 11}


def test_house_rules_can_join_a_rotation_but_not_a_tournament(file):
    room = Room("Host", "Ann", rules="holdem").start()
    room.send("Host", "configure", rotation=[file.offer(LOWBALL), "omaha"])
    room.next_game()
    room.play_out()
    assert (room.table["rules"], room.table["winners"]) == ("Mine", ["Ann"])
    with pytest.raises(RefusedError, match="house rules such as Mine are for single tables"):
        draft_tournament(rules="Mine")


@pytest.mark.parametrize(
    ("body", "base", "settings"),
    [
        (LOWBALL, "ClassicRules", {}),
        ("hole_cards = 7\nwild_cards = ALL_CARDS[:4]", "HoldemRules", {"n_player": 3}),
        (FIRST_TWO_PLAY, "HoldemRules", {"bomb_pot_every": 1, "has_double_board": True}),
    ],
    ids=["lowball", "seven cards", "two boards"],
)
def test_finished_games_read_the_same_once_the_file_has_changed_or_gone(
    file, admin_client, capsys, body, base, settings
):
    room = Room("Host", "Ann", rules=file.offer(body, base), deck=shuffled(2), **settings).start()
    room.play_out()
    room.send("Host", "end")
    count_finished_games()
    game, browser = Game.objects.get(), browser_of(room, "Ann")
    seat, page = game.hands.first().seat, f"/tables/{room.id}/"
    assert listed(admin_client, rules="Mine") == [game]

    def read():
        api = f"/api{page}"
        texts = [browser.get(f"{api}games/{rest}").text for rest in ("", "1/")]
        for each in ("json", "csv", "transcript"):
            call_command("export_hands", room.id, "--format", each)
            texts.append(capsys.readouterr().out)
        replay = browser.get(game.get_absolute_url())
        assert "There are no odds under house rules" in replay.text
        assert not any(frame["odds"]["seats"] for frame in replay.context["replay"]["frames"])
        assert len(open_all(browser, f"{page}games/")) > 5
        for url in (url_of(room.row), url_of(game), url_of(seat.player), "/admin/games/game/"):
            assert "Mine" in text_of(admin_client.get(url)), url
        assert audit() == []
        return texts, replay.context["replay"]["frames"]

    before = read()
    file.offer("hole_cards = 6", "OmahaRules")
    assert read() == before
    file.unload()
    assert read() == before


def test_the_audit_says_what_it_could_not_replay_and_still_finds_changed_money(file, capsys):
    room = Room("Host", "Ann", rules=file.offer(LOWBALL)).start()
    room.play_out()
    file.unload()
    call_command("audit")
    assert "To replay them, add --rules mine.py:Mine" in capsys.readouterr().err
    call_command("audit", "--rules", file.typed)
    assert capsys.readouterr().err == ""
    file.unload()
    Game.objects.get().hands.update(money_after=300)
    assert any("winnings and losses differ" in str(each) for each in audit())


@pytest.mark.parametrize("name", ["phh", "pokerstars"])
def test_a_format_that_cannot_hold_house_rules_says_so(file, name):
    room = Room("Host", "Ann", rules=file.offer("pass")).start()
    room.play_out()
    file.unload()
    with pytest.raises(RefusedError, match=r"the Mine rules\. Use json, csv or transcript"):
        call_command("export_hands", room.id, "--format", name)


def test_nothing_that_a_visitor_sends_loads_a_file(file, client):
    ran = file.path.with_name("ran")
    typed = file.write(f"open({str(ran)!r}, 'w').close()")
    room = Room("Host", "Ann", rules="holdem")
    token = client.post("/api/players/", {"name": "Eve"}, "application/json").json()["token"]
    headers = {"Authorization": f"Bearer {token}"}
    for settings in ({"rules": typed}, {"rotation": [typed]}, {"rules": str(file.path)}):
        for route in ("/api/tables/", "/api/tournaments/"):
            sent = client.post(route, settings, "application/json", headers=headers)
            assert sent.status_code == 400, sent.text
        room.refuses("Host", "configure", **settings)
        browser_of(room, "Ann").post("/new/", settings)
    assert (ran.exists(), Table.objects.count()) == (False, 1)


@pytest.mark.parametrize("base", ["ClassicRules", "HoldemRules"])
def test_a_review_says_that_it_has_no_verdict_and_the_finder_has_the_hand(file, base):
    room = Room("Host", "Ann", rules=file.offer(LOWBALL, base)).start()
    room.play_out()
    ann = browser_of(room, "Ann")
    review = ann.get(f"/tables/{room.id}/review/").text
    assert "got no verdict, because there is no honest estimate under house rules" in review
    assert "clear mistake" not in review
    assert f"/tables/{room.id}/games/1/" in ann.get("/me/hands/?cards=KK").text

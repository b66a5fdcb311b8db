import json
from collections import Counter, defaultdict

import pytest

from games.engine import ALL_CARDS
from games.formats.arena import report_text
from tests.support.arena import RULES, match_of, report_of, write_bot

DIARIST = """
games = []  # on the class, which two bots must not share either
def act(self, view):
    assert view.money + view.staked == view.players[0].money + view.players[0].staked
    return view.stay()
def watch(self, game):
    import json
    self.games.append(game)
    first = game.history[0].seat
    print(json.dumps([type(self).__name__, len(self.games), game.seat, first, str(game.cards)]))
"""


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("copies", [2, 3, 6])
def test_copies_of_a_deterministic_bot_score_exactly_zero(rules, copies):
    report = report_of(*["standard"] * copies, rules=rules, deals=45, keeps_highlights=True)
    for result in report.results:
        assert (result.winnings.mean, result.winnings.low, result.winnings.high) == (0, 0, 0)
        assert result.best, "money did change hands"
    assert "no significant difference" in report.gaps[0].verdict


def test_so_do_copies_of_one_that_learns(tmp_path):
    moody = """
    mood = 0
    def act(self, view):
        return view.stay() if view.rank < 9 or self.mood > 0 else view.fold()
    def watch(self, game):
        self.mood += game.result
    """
    bot = write_bot(tmp_path, moody)
    assert [each.winnings.high for each in report_of(bot, bot).results] == [0, 0]


@pytest.mark.parametrize("rules", RULES)
def test_each_bot_plays_every_hand_and_remembers_only_its_own_block(tmp_path, capsys, rules):
    bots = [write_bot(tmp_path, DIARIST, name) for name in ("A", "B", "C")]
    report = report_of(*bots, rules=rules, deals=8, block=6)
    assert (report.deals, report.games) == (8, 24)
    seen = defaultdict(list)
    for name, *game in map(json.loads, capsys.readouterr().out.splitlines()):
        seen[name].append(tuple(game))
    assert sorted(seen["A"]) == sorted(seen["B"]) == sorted(seen["C"])
    remembered, seats, first_to_act, _ = zip(*seen["A"], strict=True)
    assert Counter(remembered) == {1: 6, 2: 6, 3: 3, 4: 3, 5: 3, 6: 3}
    assert Counter(seats) == {1: 8, 2: 8, 3: 8}
    assert sorted(Counter(first_to_act).values()) == [6, 9, 9]


def test_who_sits_next_to_whom_is_drawn_for_each_block():
    match = match_of("caller", "random", "standard")
    seatings = [match.seatings(range(3), first) for first in range(1, 2000, 10)]
    assert 80 < sum([0, 1, 2] in rotations for rotations in seatings) < 120


def test_a_deal_depends_on_the_seed_and_its_number_alone_and_is_fair():
    match = match_of("caller", "caller")
    assert match.deck_of(7).order == match_of("random", "caller", block=3).deck_of(7).order
    assert match.deck_of(7).order != match_of("caller", "caller", seed=2).deck_of(7).order
    decks = [match.deck_of(deal).order for deal in range(5200)]
    for place in (0, 1, 25, 51):
        counts = Counter(deck[place] for deck in decks)
        assert sum((counts[card] - 100) ** 2 / 100 for card in ALL_CARDS) < 88  # chi-squared, 99.9%


def test_a_result_is_dollars_a_game(tmp_path):
    folder = write_bot(tmp_path, "def act(self, view): return view.fold()")
    raiser = write_bot(tmp_path, "def act(self, view): return view.wager(6)", "Raiser")
    report = report_of(folder, raiser, rules="holdem")
    assert [result.winnings.mean for result in report.results] == [-1.5, 1.5]
    assert report.results[1].winnings.in_big_blinds_per_100(report.rules).mean == 75
    assert report.curve[:2] == ((0, (0, 0)), (10, (-30, 30)))


def test_bots_of_one_name_are_told_apart_by_their_files(tmp_path):
    bots = []
    for owner in ("ann", "bo"):
        (tmp_path / owner).mkdir()
        bots.append(write_bot(tmp_path / owner, "def act(self, view): return view.stay()"))
    text = report_text(report_of(*bots, "caller", "caller", deals=2))
    assert f"\n\nBot #1 is {bots[0]}\nBot #2 is {bots[1]}\n\n" in text


def test_the_best_and_worst_games_are_kept(tmp_path, capsys):
    teller = """
    def act(self, view): return view.wager(view.pot // 2 * (view.rank < 9))
    def watch(self, game): print(game.result)
    """
    report = report_of(write_bot(tmp_path, teller), "caller", rules="holdem", keeps_highlights=True)
    results, bot = list(map(int, capsys.readouterr().out.split())), report.results[0]
    by_deal = list(zip(results[::2], results[1::2], strict=True))
    assert [each.net for each in bot.best] == sorted(map(max, by_deal))[:-4:-1]
    assert [each.net for each in bot.worst] == sorted(map(min, by_deal))[:3]
    for each in bot.best + bot.worst:
        assert {player.name: player.net for player in each.record.players}["Bot"] == each.net
        assert each.deck == match_of("caller", "caller").deck_of(each.deal).order


def test_equal_losses_are_taken_from_different_deals():
    report = report_of(*["caller"] * 4, keeps_highlights=True)
    assert [each.deal for each in report.results[0].worst] == [1, 2, 3]

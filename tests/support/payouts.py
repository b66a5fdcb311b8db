"""A referee that pays out a hand from its JSON record, by brute force and with no product code.

It tries every five cards, and follows every chip by itself. Amounts here are in cents.
"""

from collections import Counter
from itertools import combinations

VALUES = dict(zip("23456789TJQKA", range(2, 15), strict=True))
OWN_CARDS = {"holdem": 2, "short_deck": 2, "omaha": 4, "omaha_hi_lo": 4, "omaha5": 5}
WORST_FIRST = ["high", "pair", "two pair", "trips", "straight", "flush", "full", "quads", "both"]
SHORT_DECK_WORST_FIRST = [*WORST_FIRST[:5], "full", "flush", *WORST_FIRST[7:]]
BY_COUNTS = {(4, 1): "quads", (3, 2): "full", (3, 1): "trips", (2, 2): "two pair", (2, 1): "pair"}


def cents(dollars):
    assert dollars == round(dollars, 2), f"{dollars} is finer than a cent"
    return round(100 * dollars)


def actions_in(game):
    return [action for round_ in game["rounds"] for action in round_["actions"]]


def check_payouts(game):
    """A hand whose cards the record lacks is taken to have lost, as a mucked one has."""
    _check_cards(game)
    folded = {each["player"] for each in actions_in(game) if each["action"] == "fold"}
    from_button = sorted(game["players"], key=lambda p: (p["seat"] <= game["button"], p["seat"]))
    still_in = [each["name"] for each in from_button if each["name"] not in folded]
    pots, nets = _pots(game, still_in)

    paid = {}
    for names, amount in pots.items():
        paid[names] = Counter()
        for name, board, half, share in _shares(game, names, amount):
            paid[names][name, board, half] += share
            nets[name] += share
    assert {each["name"]: cents(each["result"]) for each in game["players"]} == dict(nets)
    for each in game["players"]:
        assert cents(each["money_after"]) - cents(each["money_before"]) == nets[each["name"]]

    stated = {
        tuple(pot["players"]): Counter(
            {(w["player"], w["board"], w["half"]): cents(w["amount"]) for w in pot["winners"]}
        )
        for pot in game["pots"]
    }
    contested = [names for names in {*stated, *paid} if len(names) > 1]
    assert [+stated[names] for names in contested] == [+paid[names] for names in contested]


def _check_cards(game):
    hands = [each["cards"] for each in game["players"] if each["cards"]]
    assert {len(cards) for cards in hands} <= {OWN_CARDS[game["rules"]]}
    first, *others = game["boards"]
    unshared = [b for board in others for a, b in zip(first, board, strict=True) if a != b]
    seen = [card for cards in (*hands, first, unshared) for card in cards]
    seen += [card for cards in game.get("rabbit_cards", []) for card in cards]
    assert len(seen) == len(set(seen)), "a card was dealt twice"
    assert game["rules"] != "short_deck" or all(VALUES[card[0]] >= 6 for card in seen)


def _pots(game, still_in):
    """The pots, by who can win them, and what each player is down before they are paid out."""
    chip, names = cents(game["chip"]), [each["name"] for each in game["players"]]
    antes, bets, dead = Counter(), Counter(), Counter()
    is_ante_dead = game["stakes"]["big_blind_ante"] and not game.get("bomb_pot")
    purses = {"ante": dead if is_ante_dead else antes, "dead_blind": dead, "uncalled": Counter()}
    for action in actions_in(game):
        purses.get(action["action"], bets)[action["player"]] += cents(action["paid"])

    pots = Counter({tuple(still_in): dead.total()})
    nets = Counter({name: -dead[name] for name in names})
    for purse in (antes, bets):
        for level in range(0, max(purse.values(), default=0), chip):
            payers = [name for name in names if purse[name] > level]
            contenders = tuple(name for name in still_in if name in payers)
            if contenders and len(payers) > 1:  # or else these chips go back
                pots[contenders] += chip * len(payers)
                nets.subtract(dict.fromkeys(payers, chip))
    return +pots, nets


def _shares(game, names, amount):
    if len(names) == 1:
        yield names[0], 0, "high", amount
        return
    chip = cents(game["chip"])
    hands = {each["name"]: each["cards"] for each in game["players"]}
    for number, on_board in _dealt_out(amount, chip, range(len(game["boards"]))).items():
        board = game["boards"][number]
        assert len(board) == 5
        fives = {name: _fives(game["rules"], hands[name], board) for name in names if hands[name]}
        halves = {"high": _best(fives, lambda five: _high(five, game["rules"] == "short_deck"))}
        if game["rules"] == "omaha_hi_lo" and (lows := _best(fives, _low)):
            halves["low"] = lows
        for half, on_half in _dealt_out(on_board, chip, list(halves)).items():
            for name, share in _dealt_out(on_half, chip, halves[half]).items():
                yield name, number, half, share


def _dealt_out(amount, chip, takers):
    """One chip at a time, going round from the first."""
    shares = dict.fromkeys(takers, 0)
    for count in range(amount // chip):
        shares[takers[count % len(takers)]] += chip
    return shares


def _fives(rules, own, board):
    if rules.startswith("omaha"):
        return [two + three for two in combinations(own, 2) for three in combinations(board, 3)]
    return list(combinations(own + board, 5))


def _best(fives, worth):
    """`worth` gives an empty list for five cards that do not count."""
    worths = {name: max(map(worth, each)) for name, each in fives.items()}
    return [name for name, each in worths.items() if each and each == max(worths.values())]


def _high(five, is_short_deck):
    counts = Counter(VALUES[card[0]] for card in five)
    values = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    if values == ([14, 9, 8, 7, 6] if is_short_deck else [14, 5, 4, 3, 2]):
        values = [*values[1:], values[-1] - 1]
    is_straight = len(values) == 5 and values[0] - values[4] == 4
    is_flush = len({card[1] for card in five}) == 1
    unpaired = [["high", "flush"], ["straight", "both"]][is_straight][is_flush]
    kind = BY_COUNTS.get((counts[values[0]], counts[values[1]]), unpaired)
    return [(SHORT_DECK_WORST_FIRST if is_short_deck else WORST_FIRST).index(kind), *values]


def _low(five):
    values = sorted({1 if card[0] == "A" else VALUES[card[0]] for card in five}, reverse=True)
    return [-value for value in values] if len(values) == 5 and values[0] <= 8 else []

from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from games.review.settle_up import Payment, among_themselves, payments


@given(st.lists(st.integers(-50, 50), max_size=22))
def test_payments_settle_everybody_with_fewer_payments_than_players(nets):
    owed = {f"Player {number}": net for number, net in enumerate([*nets, -sum(nets)])}
    made, got = payments(owed.items()), Counter()
    for payment in made:
        assert owed[payment.payer] < 0 < owed[payment.payee]
        assert payment.amount > 0
        got.update({payment.payee: payment.amount, payment.payer: -payment.amount})
    assert {name: got[name] for name in owed} == owed
    assert len(made) < max(1, sum(map(bool, owed.values())))


def test_a_debt_that_equals_a_credit_is_paid_in_one():
    nets = {"Ann": 7, "Ben": 6, "Cy": -6, "Di": -4, "Ed": -3, "Flo": 0}
    assert payments(nets.items()) == [
        Payment("Cy", "Ben", 6),
        Payment("Di", "Ann", 4),
        Payment("Ed", "Ann", 3),
    ]


def most_groups(nets):
    """By trying every group that the first person could be in."""
    if not nets:
        return 0
    first, *others = nets
    return 1 + max(
        most_groups([net for place, net in enumerate(others) if place not in group])
        for size in range(len(others) + 1)
        for group in combinations(range(len(others)), size)
        if first + sum(others[place] for place in group) == 0
    )


@given(st.lists(st.integers(-9, 9), max_size=8))
def test_no_way_to_settle_has_fewer_payments(nets):
    nets = [net for net in (*nets, -sum(nets)) if net]
    assert len(payments((str(n), net) for n, net in enumerate(nets))) == len(nets) - most_groups(
        nets
    )


def test_two_groups_of_three_settle_apart():
    nets = {"Ann": 10, "Ben": 9, "Cy": -8, "Di": -5, "Ed": -4, "Flo": -2}
    assert {(each.payer, each.payee) for each in payments(nets.items())} == {
        *(("Cy", "Ann"), ("Flo", "Ann")),
        *(("Di", "Ben"), ("Ed", "Ben")),
    }


@given(st.lists(st.integers(-500, 500), max_size=10))
def test_without_the_bots_money_nobody_pays_more_than_they_lost_or_gets_more_than_they_won(nets):
    settled = [net for _, net in among_themselves([(str(n), net) for n, net in enumerate(nets)])]
    won, lost = sum(net for net in nets if net > 0), -sum(net for net in nets if net < 0)
    assert sum(settled) == 0
    for net, share in zip(nets, settled, strict=True):
        exact = net and net * min(won, lost) / (won if net > 0 else lost)
        assert abs(share - exact) < 1

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from games.review.settle_up import Payment, payments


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

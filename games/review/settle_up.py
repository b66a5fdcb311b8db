"""Who pays whom, if friends settle up after a table."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Payment:
    payer: str
    payee: str
    amount: int


def payments(nets: Iterable[tuple[str, int]]) -> list[Payment]:
    """The nets sum to zero. Each payment settles at least one player, so few are needed."""
    names, balances = [], []
    for name, net in nets:
        names.append(name)
        balances.append(net)
    made = []
    while min(balances, default=0) < 0 < max(balances):
        debts = sorted(balance for balance in balances if balance < 0)
        credits = set(balances)
        # A debt that equals a credit settles two players at once.
        debt = next((each for each in debts if -each in credits), debts[0])
        credit = -debt if -debt in credits else max(balances)
        payer, payee, amount = balances.index(debt), balances.index(credit), min(-debt, credit)
        balances[payer] += amount
        balances[payee] -= amount
        made.append(Payment(names[payer], names[payee], amount))
    return sorted(made, key=lambda payment: -payment.amount)

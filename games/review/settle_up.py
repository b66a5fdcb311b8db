"""Who pays whom, if friends settle up after a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

# The exact search doubles in cost with each person. At this size it takes under 0.1 s.
MAX_EXACT = 15

Balances = dict[str, int]


@dataclass(frozen=True)
class Payment:
    payer: str
    payee: str
    amount: int


def payments(nets: Iterable[tuple[str, int]]) -> list[Payment]:
    """The fewest payments that settle these nets, which sum to zero, with the largest first.

    A group of n people whose nets sum to zero needs n - 1 payments, so the fewest come from the
    most such groups. Above `MAX_EXACT` people, the largest debts are paid off first.
    """
    balances = {name: net for name, net in nets if net}
    made = list(_pay_equal_amounts(balances))
    while len(balances) > MAX_EXACT:
        made += [_pay_largest_debt(balances), *_pay_equal_amounts(balances)]
    for group in _zero_sum_groups(balances):
        while group:
            made.append(_pay_largest_debt(group))
    return sorted(made, key=lambda payment: (-payment.amount, payment.payer))


def among_themselves(nets: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    """Makes people's nets sum to zero, where bots have won or lost the difference.

    Nobody pays a bot or is paid by one. So the larger side, winners or losers, is scaled down to
    the other, in proportion. The odd chips go to the largest remainders.
    """
    sign = 1 if sum(net for _, net in nets) > 0 else -1
    larger = {name: abs(net) for name, net in nets if net * sign > 0}
    total, target = sum(larger.values()), sum(abs(net) for _, net in nets if net * sign < 0)
    shares = {name: amount * target // total for name, amount in larger.items()}
    by_remainder = sorted(larger, key=lambda name: -(larger[name] * target % total))
    for name in by_remainder[: target - sum(shares.values())]:
        shares[name] += 1
    return [(name, sign * shares[name] if name in shares else net) for name, net in nets]


def _pay_equal_amounts(balances: Balances) -> Iterator[Payment]:
    """A debt that equals a credit is a group of two, and some best solution always has it."""
    unmatched: dict[int, list[str]] = {}
    for name, net in list(balances.items()):
        if others := unmatched.get(-net):
            payer, payee = (name, others.pop()) if net < 0 else (others.pop(), name)
            yield _pay(balances, payer, payee)
        else:
            unmatched.setdefault(net, []).append(name)


def _pay_largest_debt(balances: Balances) -> Payment:
    by_net = sorted(balances, key=balances.__getitem__)
    return _pay(balances, by_net[0], by_net[-1])


def _pay(balances: Balances, payer: str, payee: str) -> Payment:
    """Settles at least one of the two, who then leaves `balances`."""
    amount = min(-balances[payer], balances[payee])
    for name, change in ((payer, amount), (payee, -amount)):
        balances[name] += change
        if not balances[name]:
            del balances[name]
    return Payment(payer, payee, amount)


def _zero_sum_groups(balances: Balances) -> Iterator[Balances]:
    """Splits people into as many groups that sum to zero as there can be.

    A subset of the people is an int, with a bit for each. `most[subset]` is how many such groups,
    with nobody in two, can be found in it.
    """
    names = {1 << place: name for place, name in enumerate(balances)}
    sums = [0]
    for net in balances.values():
        sums += [each + net for each in sums]
    most = [0] * len(sums)
    for subset in range(1, len(sums)):
        most[subset] = max([most[subset ^ bit] for bit in names if subset & bit])
        most[subset] += sums[subset] == 0

    rest, group = len(sums) - 1, {}
    while rest:
        bit = max((bit for bit in names if rest & bit), key=lambda bit: most[rest ^ bit])
        rest ^= bit
        group[names[bit]] = balances[names[bit]]
        if sums[rest] == 0:
            yield group
            group = {}

"""What members owe one another: every night's settle-up, less what has been marked as paid."""

from collections import Counter

from django.db.models import Sum

from games.models import Member, NightResult, Repayment
from games.services.errors import RefusedError


def balances(club_id: str) -> Counter[int]:
    """The cents that each member is owed, by id. They sum to zero."""
    results = NightResult.objects.filter(night__club=club_id).exclude(member=None)
    owed = Counter(dict(results.values_list("member").annotate(Sum("owed_cents"))))
    paid = Repayment.objects.filter(club=club_id).values_list("payer", "payee")
    for payer, payee, cents in paid.annotate(Sum("cents")):
        owed[payer] += cents
        owed[payee] -= cents
    return owed


def may_mark(by: Member, payer: int, payee: int) -> bool:
    return by.is_host or by.pk in (payer, payee)


def mark_paid(by: Member, *, payer: int, payee: int, cents: int, after: int) -> None:
    """`after` is the latest repayment that the page knew of, so that a second tap pays nothing."""
    _require_may_mark(by, payer, payee)
    if (payer, payee) in by.club.repayments.filter(pk__gt=after).values_list("payer", "payee"):
        return
    owed = balances(by.club_id)
    if not 0 < cents <= min(-owed[payer], owed[payee]):
        raise RefusedError("stale_request", "The debts have changed, so nothing was marked.")
    by.club.repayments.create(payer_id=payer, payee_id=payee, cents=cents, marked_by=by.name)


def mark_unpaid(by: Member, *, repayment: int) -> None:
    if marked := by.club.repayments.filter(pk=repayment).first():
        _require_may_mark(by, marked.payer_id, marked.payee_id)
        marked.delete()


def _require_may_mark(by: Member, payer: int, payee: int) -> None:
    if not may_mark(by, payer, payee):
        raise RefusedError("not_host", "Only the payer, the payee or a co-host can mark a debt.")

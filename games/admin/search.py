from django.db.models import QuerySet

from games.models import Seat


def seats_named(term: str) -> QuerySet[Seat]:
    """The term counts as a whole, or "Player 2" would find every player at table 2.

    A full name finds only that name, so that "Player 1" does not bring "Player 12" along.
    """
    exact = Seat.objects.filter(name__iexact=term)
    return exact if exact.exists() else Seat.objects.filter(name__icontains=term)


def clean_term(typed: str) -> str:
    term = typed.strip()
    is_quoted = len(term) > 2 and term[0] == term[-1] == '"'
    return term[1:-1] if is_quoted else term

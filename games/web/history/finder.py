"""The page on which a player finds any of their hands."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import CardError
from games.models import Claim
from games.selectors.history.finder import FILTERS, SORTS, Choice, holding, order_of
from games.selectors.history.own_hands import line_of, readable_tables, with_games
from games.services.history.study import list_hands
from games.web.history.pages import viewer_id
from games.web.history.review import Progress, own_hands, review_some

HANDS_PER_PAGE = 25
UNNAMED_IMPORTS = 3


def _menu(choices: dict[str, Choice], *first: tuple[str, str], label: str | None = None) -> Any:
    options = [*first, *((value, choice.label) for value, choice in choices.items())]
    return forms.ChoiceField(choices=options, required=False, label=label)


class FinderForm(forms.Form):
    cards = forms.CharField(
        label="Your cards",
        required=False,
        widget=forms.TextInput(
            {"placeholder": "AK, QQ+", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )
    sort = _menu(SORTS, label="Sort by")
    result = _menu(FILTERS["result"], ("", "Any"))
    pot = forms.FloatField(
        label="Min pot, in blinds",
        required=False,
        min_value=0,
        widget=forms.NumberInput({"inputmode": "decimal"}),
    )
    position = _menu(FILTERS["position"], ("", "Any"))
    showdown = _menu(FILTERS["showdown"], ("", "Any"))
    mistake = _menu(FILTERS["mistake"], ("", "Any"))

    def clean_cards(self) -> Q:
        if not (text := self.cleaned_data["cards"]):
            return Q()
        try:
            return holding(text)
        except CardError as error:
            raise forms.ValidationError(f"{capfirst(str(error))}.") from None

    def clause(self, name: str) -> Q:
        chosen = self.cleaned_data[name]
        return Q(FILTERS[name][chosen].clause) if chosen else Q()


@never_cache
@require_safe
def find_a_hand(request: HttpRequest) -> HttpResponse:
    viewer, form = viewer_id(request), FinderForm(request.GET, label_suffix="")
    tables = readable_tables(viewer)
    own = own_hands(viewer, tables)
    unnamed = Claim.objects.filter(player=viewer, name=None, table__in=tables).order_by("-pk")
    context: dict[str, Any] = {
        "form": form,
        "unnamed": unnamed.select_related("table")[:UNNAMED_IMPORTS],
    }
    if not form.is_valid():
        return render(request, "games/study/finder.html", context, status=400)

    chosen, progress = form.cleaned_data, Progress(list_hands(own.unlisted))
    hands = own.listed.filter(
        chosen["cards"],
        *(form.clause(name) for name in FILTERS if name != "mistake"),
        pot_in_blinds__gte=chosen["pot"] or 0,
    )
    if chosen["mistake"] or chosen["sort"] == "mistake":  # only what the other filters leave
        progress = review_some(request, hands, progress.is_listing)
    hands = hands.filter(form.clause("mistake")).order_by(*order_of(chosen["sort"] or "newest"))
    page = Paginator(with_games(hands), HANDS_PER_PAGE).get_page(request.GET.get("page"))
    context |= {"page": page, "lines": [line_of(each) for each in page], "progress": progress}
    return render(request, "games/study/finder.html", context)

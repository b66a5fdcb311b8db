"""The equity calculator. Its address holds the whole question, so any link to it can be shared."""

from functools import partial
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import limits
from games.engine import ALL_CARDS, MAX_PLAYERS, VARIANTS, HoldemRules, Rules
from games.live.workers import study
from games.selectors.tables.invite_links import site_address
from games.services.errors import InvalidError, RefusedError
from games.web import quotas
from games.web.api.errors import refusal_response


class Question(NamedTuple):
    variant: str
    hands: list[str]
    board: str
    dead: str


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    from games.odds import GRID  # NumPy is slow to load

    try:
        question = _question_in(request)
    except InvalidError as refusal:
        context = {"heading": "That address is not right", "explanation": refusal.message}
        return render(request, "errors/refused.html", context, status=400)
    aces_first = ALL_CARDS[::-1]
    return render(
        request,
        "games/equity.html",
        {
            "question": question,
            "variants": _variants(),
            "grid": GRID,
            "suits": [aces_first[suit::4] for suit in range(4)],
            "setup": {
                "hands": question.hands,
                "link": site_address(request.get_host()).origin + reverse("equity"),
                "longest": limits.EQUITY_QUERY_CHARACTERS,
                "games": {name: _facts_of(variant) for name, variant in _variants().items()},
            },
        },
    )


@never_cache
@require_safe
def answer(request: HttpRequest) -> HttpResponse:
    from games.review.calculator import answer

    try:
        question = _question_in(request)
        quotas.equity_questions.take(request)
        job = study.submit(partial(answer, *question), limits.EQUITY_SECONDS)
        return JsonResponse(job.result())
    except RefusedError as refusal:
        return refusal_response(refusal)
    except TimeoutError:
        return refusal_response(RefusedError("unavailable", "The site is too busy to answer now."))


def _question_in(request: HttpRequest) -> Question:
    query = request.GET
    variant, hands = query.get("rules", HoldemRules.name), query.getlist("hand")
    if len(request.META["QUERY_STRING"]) > (most := limits.EQUITY_QUERY_CHARACTERS):
        raise InvalidError(f"A link to the calculator holds at most {most:,} characters.")
    if len(hands) > MAX_PLAYERS:
        raise InvalidError(f"The calculator takes at most {MAX_PLAYERS} hands, not {len(hands)}.")
    if variant not in _variants():
        raise InvalidError(f"The calculator knows these rules: {', '.join(_variants())}.")
    hands = [*(hands or [""]), "random"][: max(2, len(hands))]
    return Question(variant, hands, query.get("board", ""), query.get("dead", ""))


def _variants() -> dict[str, type[Rules]]:
    return {name: variant for name, variant in VARIANTS.items() if not variant.is_house}


def _facts_of(variant: type[Rules]) -> dict[str, object]:
    return {
        "has_ranges": variant.hole_cards == 2,
        "values": "".join({card.value.letter: None for card in variant.deck}),
        "board_cards": variant.board_cards(),
        "most_hands": variant.most_hands(),
    }

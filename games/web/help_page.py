"""The Help page. Its games and betting structures come from the engine's own lists."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import STRUCTURES, Hand, Rank, Rules, parse_cards
from games.models.settings import BOMB_POT_BIG_BLINDS
from games.services.tables.quick_start import practice_games

_EXAMPLES = {
    "As Ks Qs Js Ts": "Ten to ace, in one suit",
    "9h 8h 7h 6h 5h": "Five in a row, in one suit",
    "Qc Qd Qh Qs 4d": "Four of one value",
    "Kd Kh Ks 7c 7h": "Three of one value, and two of another",
    "Ad Jd 8d 6d 2d": "Any five in one suit",
    "Tc 9d 8s 7h 6c": "Five in a row. An ace is high or low",
    "8c 8d 8s Kh 3c": "Three of one value",
    "Jh Js 5c 5d Ac": "Two of one value, and two of another",
    "Td Th As 7c 4s": "Two of one value",
    "Ah Qc 9s 5d 3h": "None of the above",
}


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    context = {
        "hands": [(_rank_of(cards), cards, words) for cards, words in _EXAMPLES.items()],
        "games": [(rules, _upsets(rules)) for rules in practice_games()],
        "structures": STRUCTURES.values(),
        "bomb_pot_big_blinds": BOMB_POT_BIG_BLINDS,
    }
    return render(request, "games/help.html", context)


def _rank_of(cards: str) -> Rank:
    return Rank(Hand(parse_cards(cards)).rank)


def _upsets(rules: Rules) -> list[tuple[Rank, Rank]]:
    """Each (winner, loser) in this game that the chart has the other way round."""
    order = rules.hand_type.worst_to_best
    return [(high, low) for at, high in enumerate(order) for low in order[:at] if low < high]

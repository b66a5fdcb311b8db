"""Cards, money and times in templates. static/js/shared/cards.js draws the same cards."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from django import template
from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.timesince import timesince

from games.engine import VARIANTS, Amount, Card, Chip, Rank, Rules, parse_cards, rules_named
from games.engine.chip import dollars_text

register = template.Library()
register.filter(apnumber)


@register.filter
def scene_facts(rules: Rules) -> dict[str, dict[str, object]]:
    """What the scripts need to know about these rules, and about any that a table can change to.

    static/js/shared/view.js reads it.
    """
    variants = {name: rules_named(name) for name in VARIANTS} | {rules.name: rules}
    return {
        name: {
            "label": each.full_label(),
            "unit": each.deal_noun(),
            "hole_cards": each.hole_cards,
            "board_cards": each.board_cards(),
            "has_blinds": each.has_blinds,
            "has_low": each.has_low,
            "numbers_ranks": each.numbers_ranks,
            "rank_names": [rank.label for rank in Rank],
        }
        for name, each in variants.items()
    }


@register.filter
def in_short(rules: Rules) -> str:
    """One line that tells a game from the others."""
    cards, rounds = rules.hole_cards, len(rules.streets)
    deal = f"{apnumber(cards)} card{pluralize(cards)} each, "
    deal += f"{apnumber(rounds)} betting round{pluralize(rounds)}"
    return f"{capfirst(deal)}. {rules.how_to_win}"


@register.filter
def ranks_best_first(rules: Rules) -> tuple[Rank, ...]:
    return rules.hand_type.worst_to_best[::-1]


@register.filter
def cards(hand: Iterable[Card] | str, highlighted: Collection[Card] = ()) -> SafeString:
    drawn = format_html_join(
        "",
        '<span class="card{}" data-suit="{}" role="img" aria-label="{}">{}</span>',
        (
            (
                " is-best" if card in highlighted else "",
                card.suit.letter,
                card.name,
                card.value.letter.replace("T", "10"),
            )
            for card in (parse_cards(hand) if isinstance(hand, str) else hand)
        ),
    )
    return format_html('<span class="cards">{}</span>', drawn)


@register.filter
def boards(each: Sequence[Iterable[Card] | str], highlighted: Collection[Card] = ()) -> SafeString:
    """One board, or two with one under the other."""
    drawn = [cards(board, highlighted) for board in each]
    if len(drawn) == 2:
        return format_html('<span class="two-boards">{}{}</span>', *drawn)
    return drawn[0] if drawn else cards(())


@register.filter
def in_dollars(chips: int, chip: Chip) -> Amount:
    """For a row's amount, which is in its table's chips. The filters below take dollars."""
    return chip.dollars(chips)


@register.filter
def dollars(amount: Amount | None, currency: str = "") -> str:
    return "?" if amount is None else dollars_text(amount, currency)


@register.filter
def gain(amount: Amount, currency: str = "") -> str:
    sign = "+" if amount > 0 else "\N{MINUS SIGN}" if amount else ""
    return sign + dollars(abs(amount), currency)


@register.filter
def signed(amount: Amount, currency: str = "") -> SafeString:
    """A gain or a loss, in its colour."""
    tone = "good" if amount > 0 else "bad" if amount else "muted"
    return format_html('<b class="{}">{}</b>', tone, gain(amount, currency))


@register.filter
def ago(moment: datetime) -> str:
    is_recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if is_recent else f"{timesince(moment, depth=1)} ago"

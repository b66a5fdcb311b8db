"""An arena's estimates in templates."""

from django import template

from games.bots.arena.report import Estimate, decimals_for

register = template.Library()


@register.inclusion_tag("games/arena/estimate.html")
def estimate(amount: Estimate, decimals: int, unit: str = "$") -> dict[str, object]:
    sign = "+" if amount.mean > 0 else "\N{MINUS SIGN}" if amount.mean else ""
    return {
        "mean": f"{sign}{unit}{abs(amount.mean):,.{decimals}f}",
        "margin": amount.margin is not None and f"{unit}{amount.margin:,.{decimals}f}",
        "tone": tone(amount),
    }


@register.filter
def tone(amount: Estimate) -> str:
    """Only a result that is significant gets a colour."""
    return ("good" if amount.mean > 0 else "bad") if amount.is_significant else "unsure"


@register.filter
def sign(amount: Estimate) -> str:
    """Says what the colour does."""
    return {"good": "+", "bad": "\N{MINUS SIGN}", "unsure": "·"}[tone(amount)]


@register.filter
def in_words(amount: Estimate) -> str:
    parts = estimate(amount, decimals_for(amount.margin))
    return f"{parts['mean']} ± {parts['margin']}" if parts["margin"] else str(parts["mean"])

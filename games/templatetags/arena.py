"""An estimate in templates, to as many places as its margin makes worth showing."""

from django import template

from games.bots.arena.report import Estimate, decimals_for

register = template.Library()


@register.filter
def mean(estimate: Estimate, unit: str = "$") -> str:
    sign = "+" if estimate.mean > 0 else "\N{MINUS SIGN}" if estimate.mean else ""
    return f"{sign}{unit}{abs(estimate.mean):,.{decimals_for(estimate.margin)}f}"


@register.filter
def margin(estimate: Estimate, unit: str = "$") -> str:
    if estimate.margin is None:
        return ""
    return f"± {unit}{estimate.margin:,.{decimals_for(estimate.margin)}f}"


@register.filter
def tone(estimate: Estimate) -> str:
    """Only a result that luck cannot explain gets a colour."""
    return ("good" if estimate.mean > 0 else "bad") if estimate.is_significant else "unsure"

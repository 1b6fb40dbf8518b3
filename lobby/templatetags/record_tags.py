from django import template

from games.rules import Variant, records

register = template.Library()


@register.filter
def can_be_written(variant: str) -> bool:
    """Whether a game of this variant can be downloaded as SGF or .psq."""
    return records.can_be_written(Variant.parse(variant))

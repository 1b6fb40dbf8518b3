from typing import Any

from django import template

from games.models import Room
from games.services.seating import Clock
from lobby.matchmaking.terms import QUICK_PLAY, Terms
from lobby.rooms.presets import PRESETS

register = template.Library()


@register.simple_tag
def quick_play_tiles() -> tuple[Terms, ...]:
    return QUICK_PLAY


@register.simple_tag
def two_player_presets() -> list[dict[str, Any]]:
    return [
        {"preset": preset, "ratable": Terms(preset.variant, None).ratable}
        for preset in PRESETS
        if preset.variant.players == 2
    ]


@register.filter
def time_control(source: Clock | Room) -> str:
    """As players write it: `3+2` is three minutes, and two seconds a move."""
    if isinstance(source, Room):
        initial, increment = source.clock_initial, source.clock_increment
    else:
        initial, increment = source.initial, source.increment
    if initial is None:
        return ""
    return f"{initial}s+{increment}" if initial % 60 else f"{initial // 60}+{increment}"


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"

"""The message that keeps the overview live."""

from dataclasses import asdict
from typing import Any

from django.forms import model_to_dict

from games.models import SiteSettings
from lobby.dashboard.selectors.activity import activity
from lobby.dashboard.selectors.health import health


def vitals() -> dict[str, Any]:
    return {
        **vitals_without_database(),
        "activity": asdict(activity()),
        "switches": model_to_dict(SiteSettings.current(), ["guests", "signups", "chat"]),
    }


def vitals_without_database() -> dict[str, Any]:
    return {"type": "vitals", "health": {name: asdict(part) for name, part in health().items()}}

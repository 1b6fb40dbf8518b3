from typing import Any

from games.models import SiteSettings


def site_message(site: SiteSettings) -> dict[str, Any]:
    return {"type": "site", "announcement": site.announcement, "chat": site.chat}

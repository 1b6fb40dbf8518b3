"""Sockets that keep the dashboard's pages live. They read on a timer, so a move costs no more."""

import asyncio
import logging
from typing import Annotated, Any, ClassVar

import msgspec
from django.db import Error as DatabaseError

from games.errors import RefusedError
from games.protocol import ClientMessage, Sync
from games.realtime.admission import admit
from games.realtime.broadcast import Close
from games.realtime.sockets import SiteSocket
from lobby.dashboard.access import not_staff
from lobby.dashboard.selectors.search import LONGEST_QUERY, tidy
from lobby.dashboard.selectors.vitals import vitals, vitals_without_database
from lobby.dashboard.selectors.wall import wall
from lobby.dashboard.threads import aside

logger = logging.getLogger(__name__)

Json = dict[str, Any]


class StaffSocket(SiteSocket):
    """Sends `report()` whenever it differs from the last, for as long as its owner is staff."""

    interval: ClassVar[float]
    _reporting: asyncio.Task[None] | None = None
    _last: Json | None = None

    def report(self) -> Json:
        raise NotImplementedError

    def report_without_database(self) -> Json | None:
        return None

    async def greet(self) -> None:
        if not self.visitor.is_staff:
            raise not_staff()
        self._reporting = asyncio.create_task(self._keep_reporting())

    async def farewell(self) -> None:
        if self._reporting is not None:
            self._reporting.cancel()

    async def _keep_reporting(self) -> None:
        try:
            while True:
                if (report := await aside(self._checked_report)) and report != self._last:
                    self._last = report
                    await self.send_json(report)
                await asyncio.sleep(self.interval)
        except RefusedError as refusal:
            await self.close(Close.OVER_LIMIT if refusal.code == "rate_limited" else Close.BANNED)
        except Exception:
            logger.exception("A dashboard socket failed.")
            await self.close(Close.TRY_AGAIN)

    def _checked_report(self) -> Json | None:
        try:
            # Asked each time, since staff status and sessions can end in many ways.
            if not admit(dict(self.scope)).is_staff:
                raise not_staff()
            return self.report()
        except DatabaseError:
            return self.report_without_database()


class VitalsSocket(StaffSocket):
    decoder = msgspec.json.Decoder(Sync)
    interval = 1.0

    def report(self) -> Json:
        return vitals()

    def report_without_database(self) -> Json:
        return vitals_without_database()

    async def handle(self, message: Sync) -> None:
        self._last = None


class Filter(ClientMessage):
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_QUERY)]


class WallSocket(StaffSocket):
    decoder = msgspec.json.Decoder(Filter)
    interval = 0.5
    _filter = ""

    def report(self) -> Json:
        return wall(self._filter)

    async def handle(self, message: Filter) -> None:
        self._filter = tidy(message.text)

"""This server's sockets that are waiting in a pool."""

from contextlib import suppress
from uuid import UUID

from games.errors import RefusedError
from games.realtime.database import in_background, in_database
from games.realtime.sockets import SiteSocket
from lobby.matchmaking.searches import cancel_search, room_found, run_round, start_search
from lobby.matchmaking.terms import Terms


class Queue:
    def __init__(self) -> None:
        self._searches: dict[SiteSocket, UUID] = {}
        self._joining: set[SiteSocket] = set()

    async def join(self, socket: SiteSocket, terms: Terms) -> None:
        # The new search replaces the socket's old one, which a round must not report as ended.
        self._joining.add(socket)
        try:
            search_id = await in_database(start_search, socket.visitor.player_id, terms)
        finally:
            self._joining.discard(socket)
        self._searches[socket] = search_id
        await socket.send_json({"type": "searching", **terms.describe()})

    async def cancel(self, socket: SiteSocket) -> None:
        if search_id := self._searches.get(socket):
            await in_database(cancel_search, _owner(socket), search_id)
            await self._conclude(socket, search_id)

    async def abandon(self, socket: SiteSocket) -> None:
        if search_id := self._searches.pop(socket, None):
            with suppress(RefusedError):  # With nobody to vouch for it, it lapses by itself.
                await in_database(cancel_search, _owner(socket), search_id)

    async def pair(self) -> None:
        if searches := dict(self._searches):
            waiting = await in_background(run_round, list(searches.values()))
            for socket, search_id in searches.items():
                if search_id not in waiting:
                    await self._conclude(socket, search_id)

    async def _conclude(self, socket: SiteSocket, search_id: UUID) -> None:
        """Say how a search ended. Even a cancelled one may have been paired a moment before."""
        code = await in_database(room_found, _owner(socket))
        if self._searches.get(socket) == search_id and socket not in self._joining:
            del self._searches[socket]
            await socket.send_json({"type": "search_ended", "code": code})


def _owner(socket: SiteSocket) -> int:
    assert socket.visitor.player_id is not None
    return socket.visitor.player_id


queue = Queue()

"""What every `serve` process does for `lobby` besides answering its clients."""

from collections.abc import Coroutine
from functools import partial
from typing import Any

from games.realtime.database import in_background
from games.realtime.periodic import every
from lobby.live.queue import queue
from lobby.live.sockets import ChallengeSocket, LobbySocket, NoticeSocket
from lobby.matchmaking.challenges import forget_old_challenges
from lobby.matchmaking.searches import forget_old_searches

PAIRING_ROUND = 0.2
CHALLENGE_ROUND = 0.5
LOBBY_ROUND = 1.0
TIDYING_ROUND = 60.0


def chores() -> list[Coroutine[Any, Any, object]]:
    return [
        every(PAIRING_ROUND, queue.pair),
        every(CHALLENGE_ROUND, ChallengeSocket.refresh_all),
        every(CHALLENGE_ROUND, NoticeSocket.refresh_all),
        every(LOBBY_ROUND, LobbySocket.refresh_all),
        every(TIDYING_ROUND, partial(in_background, forget_old_searches)),
        every(TIDYING_ROUND, partial(in_background, forget_old_challenges)),
    ]

from django.dispatch import receiver

from ai.queues import MOVES, enqueue
from games import signals, timing

PLAY_TURN = "ai.play_turn"


@receiver(signals.engine_turn_started)
def request_move(*, code: str, turn: int, **_: object) -> None:
    # By the time this request is dropped, the sweep has made another.
    enqueue(MOVES, PLAY_TURN, code, turn, useful_for=2 * timing.ENGINE_RETRY)

from django.dispatch import receiver

from games import signals
from games.errors import Code, RefusedError
from games.models import Player
from lobby.classes.models import Classroom


@receiver(signals.sheltered_player_meeting)
def keep_to_the_class(player_id: int, other_ids: set[int] | None, **_: object) -> None:
    classes = Classroom.objects.filter(pupils__player=player_id, pupils__managed=True)
    for classroom in classes:
        members = {classroom.teacher_id, *classroom.pupils.values_list("player", flat=True)}
        members |= set(Player.objects.filter(owner__in=members).values_list("pk", flat=True))
        if other_ids is None or not other_ids <= members:
            raise RefusedError(
                Code.NOT_ALLOWED,
                "A class’s account can play only its classmates, its teacher and the computer.",
            )

from django.db.models import Q, QuerySet

from games.rules import Variant
from games.services.seating import RATED_VARIANTS
from lobby.models import Rating
from lobby.rooms.presets import PRESETS

RATED_PRESETS = [preset for preset in PRESETS if preset.variant in RATED_VARIANTS]


def rating_of(player_id: int, variant: Variant | str) -> Rating:
    """Before a player's first rated game, the unsaved rating that they would start from."""
    stored = Rating.objects.filter(player_id=player_id, variant=str(variant)).first()
    return stored or Rating(player_id=player_id, variant=str(variant))


def leaderboard(variant: Variant | str) -> QuerySet[Rating]:
    """Established ratings from the highest, then provisional ones."""
    listed = Rating.objects.filter(variant=str(variant), player__banned=False)
    return listed.order_by("provisional", "-mu", "pk")


def rank_of(rating: Rating) -> int | None:
    if rating.provisional:
        return None
    ahead = Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk)
    return leaderboard(rating.variant).filter(ahead, provisional=False).count() + 1

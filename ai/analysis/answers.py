"""The cache of answers."""

from datetime import timedelta

from django.utils import timezone

from ai.models import StoredAnswer

KEPT_FOR = timedelta(days=30)
MOST_KEPT = 20_000


def stored_answer(key: str) -> str | None:
    return StoredAnswer.objects.filter(key=key).values_list("result", flat=True).first()


def store_answer(key: str, result: str) -> None:
    StoredAnswer.objects.bulk_create([StoredAnswer(key, result)], ignore_conflicts=True)


def prune_answers(kept_for: timedelta = KEPT_FOR, most: int = MOST_KEPT) -> int:
    """Forget old answers, and all but the newest `most`. Returns how many went."""
    stamps = StoredAnswer.objects.order_by("-stored_at").values_list("stored_at", flat=True)
    cutoff = max([timezone.now() - kept_for, *stamps[most : most + 1]])
    return StoredAnswer.objects.filter(stored_at__lte=cutoff).delete()[0]

from django.db import models
from django.utils import timezone

from games.models.players import Player
from games.models.rooms import Room

TEXT_LENGTH = 300


class ChatLine(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="chat")
    text = models.CharField(max_length=TEXT_LENGTH)
    by_spectator = models.BooleanField(default=False)
    withheld = models.BooleanField(
        default=False, help_text="Hidden from the players until the game ends."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"


class Report(models.Model):
    """A complaint for the operator. It copies the line, which its author could delete."""

    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_made")
    accused = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="reports")
    text = models.CharField(max_length=TEXT_LENGTH)
    reason = models.CharField(max_length=TEXT_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    resolved_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Report on {self.accused}"

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest, HttpResponse

from games.models import Player
from games.realtime.broadcast import Close, disconnect
from games.services.players import player_of
from lobby.accounts.models import User


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    """Renaming and deleting reach the account's player through signals."""

    list_display = ["username", "email", "is_active", "is_staff", "date_joined"]
    search_fields = ["username", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "last_login", "date_joined"]}),
        (
            "Rights",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            player_of(obj)  # So that the dashboard finds them before their first visit.
        elif {"is_active", "is_staff"} & set(form.changed_data):
            _close_sockets(obj.pk)

    def user_change_password(
        self,
        request: HttpRequest,
        id: str,  # noqa: A002
        form_url: str = "",
    ) -> HttpResponse:
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.status_code == 302:
            _close_sockets(int(id))
        return response


def _close_sockets(user_id: int) -> None:
    if player := Player.objects.filter(user_id=user_id).first():
        disconnect(player.pk, Close.IDENTITY_CHANGED)

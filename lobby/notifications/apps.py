from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "lobby.notifications"

    def ready(self) -> None:
        import_module("lobby.notifications.receivers")

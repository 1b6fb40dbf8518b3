from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        import_module("lobby.receivers")

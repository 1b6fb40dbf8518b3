from importlib import import_module

from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "lobby.classes"

    def ready(self) -> None:
        import_module("lobby.classes.receivers")

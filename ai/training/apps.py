from importlib import import_module

from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "ai.training"

    def ready(self) -> None:
        import_module("ai.training.receivers")

from django.apps import AppConfig

from config.celery import make_app


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # "Current" is per thread; in any other thread Celery would make an unconfigured app.
        make_app().set_default()

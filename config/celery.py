from celery import Celery


def make_app() -> Celery:
    app = Celery("inarow", set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app

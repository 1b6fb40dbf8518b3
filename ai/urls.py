from typing import Any

from django.urls import path

from ai.play import views as play

urlpatterns = [
    path("api/engines/", play.engines),
    path("api/engines/status/", play.status),
]

socket_patterns: list[Any] = []

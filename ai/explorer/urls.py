from django.urls import path

from ai.explorer import views
from ai.explorer.questions import ExplorerSocket
from ai.learn import views as learn

urlpatterns = [
    path("explorer/", views.page, name="explorer"),
    path("api/explorer/windows/", views.windows),
    path("learn/", learn.index, name="learn"),
    path("learn/rules/", learn.rules, name="rules"),
    path("learn/<slug:slug>/", learn.lesson, name="lesson"),
]

socket_patterns = [ExplorerSocket.route("ws/explorer/")]

from django.urls import path

from games import views
from games.consumers import RoomSocket
from games.previews import board_picture

urlpatterns = [
    path("board.png", board_picture),
    path("api/me/", views.me),
    path("api/rooms/<str:code>/", views.snapshot),
    path("api/rooms/<str:code>/join/", views.join),
]

socket_patterns = [RoomSocket.route("ws/rooms/<str:code>/")]

from django.urls import path

from lobby.notifications import api, installing, pages

urlpatterns = [
    path("inbox/", pages.inbox, name="inbox"),
    path("unsubscribe/<str:token>/", pages.unsubscribe),
    path("manifest.webmanifest", installing.manifest),
    path("sw.js", installing.service_worker),
    path("api/inbox/", api.own_inbox),
    path("api/inbox/push/", api.push),
    path("api/inbox/digest/", api.digest),
]

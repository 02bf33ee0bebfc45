from django.urls import include, path

urlpatterns = [
    path("", include("games.room.urls")),
    path("", include("games.play.urls")),
    path("", include("games.phones.urls")),
    path("", include("games.backups.urls")),
    path("", include("games.history.urls")),
    path("", include("games.campaigns.urls")),
    path("", include("games.house.urls")),
    path("", include("games.warband_pages.urls")),
    path("", include("games.rounds.urls")),
    path("", include("games.chronicle.urls")),
    path("", include("games.maps.urls")),
    path("", include("games.roster_pages.urls")),
]

handler400 = "games.web.errors.bad_request"
handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler500 = "games.web.errors.fault"

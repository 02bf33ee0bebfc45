from django.urls import path

from games.chronicle import book, sharing

app_name = "chronicle"
urlpatterns = [
    path("campaigns/<int:pk>/chronicle.html", book.file, name="file"),
    path("campaigns/<int:pk>/share/", sharing.standings, name="standings"),
    path("campaigns/<int:pk>/standings.png", sharing.standings_picture, name="standings_picture"),
    path("campaigns/<int:pk>/standings.txt", sharing.standings_text, name="standings_text"),
    path("games/<int:pk>/share/", sharing.result, name="result"),
    path("games/<int:pk>/result.png", sharing.result_picture, name="result_picture"),
    path("games/<int:pk>/result.txt", sharing.result_text, name="result_text"),
]

from django.urls import path

from games.play import details, views
from games.play.new_game import views as new_game

app_name = "play"
urlpatterns = [
    path("games/new/", new_game.new, name="new"),
    path("games/<int:pk>/", views.game, name="game"),
    path("games/<int:pk>/live/", views.game_stream, name="stream"),
    path("games/<int:pk>/log/", views.log, name="log"),
    path("games/<int:pk>/print/", views.printout, name="print"),
    path("games/<int:pk>/details/", details.details, name="details"),
]

from django.urls import path

from games.room import asides, players, projector, views

app_name = "room"
urlpatterns = [
    path("", views.home, name="home"),
    path("tables/", views.tables, name="tables"),
    path("live/", views.board_stream, name="stream"),
    path("mine/live/", players.player_stream, name="player_stream"),
    path("aside/live/", asides.aside_stream, name="aside_stream"),
    path("projector/", projector.projector, name="projector"),
    path("projector/live/", projector.projector_stream, name="projector_stream"),
    path("projector/campaigns/<int:pk>/", projector.projector, name="campaign"),
    path("projector/campaigns/<int:pk>/live/", projector.projector_stream, name="campaign_stream"),
    path("projector/games/<int:pk>/", projector.table, name="table"),
    path("projector/games/<int:pk>/live/", projector.table_stream, name="table_stream"),
]

from django.urls import path

from games.phones import joining, views

app_name = "phones"
urlpatterns = [
    path("join/<str:key>/", joining.join, name="join"),
    path("pair/", joining.pair, name="pair"),
    path("phones/", views.room, name="phones"),
    path("phones/code/", views.code, name="code"),
    path("phones/card/", views.card, name="card"),
    path("phones/player/<int:pk>/", views.player, name="player"),
    path("phones/referee/", views.referee, name="referee"),
    path("phones/replace/", views.replace, name="replace"),
]

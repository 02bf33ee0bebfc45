from django.urls import path

from games.maps import views

app_name = "maps"
urlpatterns = [
    path("briefings/<slug:key>/for/<slug:system>/", views.scenario_briefing, name="briefing"),
    path("games/<int:pk>/briefing/", views.game_briefing, name="game_briefing"),
    path("games/<int:pk>/map/", views.keep, name="keep"),
]

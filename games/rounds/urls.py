from django.urls import path

from games.rounds import organising, running, views

app_name = "rounds"
urlpatterns = [
    path("campaigns/<int:pk>/round/", organising.new, name="new"),
    path("campaigns/<int:pk>/round/live/", organising.check_ins_stream, name="check_ins"),
    path("campaigns/<int:pk>/check-in/", views.check_in, name="check_in"),
    path("rounds/<int:pk>/", views.detail, name="round"),
    path("rounds/<int:pk>/live/", views.round_stream, name="stream"),
    path("rounds/<int:pk>/print/", views.printout, name="print"),
    path("rounds/<int:pk>/draft/", organising.change_draft, name="draft"),
    path("rounds/<int:pk>/clock/", running.clock, name="clock"),
    path("rounds/<int:pk>/announce/", running.announcement, name="announce"),
    path("rounds/<int:pk>/results/", running.results, name="results"),
    path("rounds/<int:pk>/not-played/", running.not_played, name="not_played"),
    path("rounds/<int:pk>/take-back/", running.take_back, name="take_back"),
]

from django.urls import path

from games.history import accounts, bringing_back, paper, record_pages, report, search

app_name = "history"
urlpatterns = [
    path("history/", search.games, name="games"),
    path("history/results.csv", search.results, name="results"),
    path("history/results.xlsx", search.results_workbook, name="results_workbook"),
    path("history/paper/", paper.enter, name="paper"),
    path("history/scenarios/", record_pages.scenarios, name="scenarios"),
    path("history/scenarios/<str:key>/", record_pages.scenario, name="scenario"),
    path("games/<int:pk>/report/", report.report, name="report"),
    path("games/<int:pk>/report/step/", report.step, name="step"),
    path("games/<int:pk>/report.html", report.saved, name="saved"),
    path("games/<int:pk>/account/", accounts.write, name="account"),
    path("games/<int:pk>/paper/", paper.enter_again, name="paper_again"),
    path("games/<int:pk>/bring-back/", bringing_back.bring_back, name="bring_back"),
    path("players/<int:pk>/record/", record_pages.player, name="player"),
    path("rosters/<int:pk>/record/", record_pages.roster, name="roster"),
    path("units/<int:pk>/record/", record_pages.unit, name="unit"),
]

from django.urls import path

from games.warband_pages import overview, sheets, steps

app_name = "warbands"
_ONE = "campaigns/<int:pk>/warbands/<int:roster>/"
urlpatterns = [
    path("campaigns/<int:pk>/warbands/", overview.warbands, name="all"),
    path("campaigns/<int:pk>/warbands/switch/", overview.settings, name="switch"),
    path(_ONE, sheets.sheet, name="sheet"),
    path(f"{_ONE}log/", sheets.log, name="log"),
    path(f"{_ONE}worksheet/", sheets.worksheet, name="worksheet"),
    path(f"{_ONE}steps/", steps.steps, name="steps"),
    path(f"{_ONE}steps/live/", steps.steps_stream, name="stream"),
]

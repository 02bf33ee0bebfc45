from django.urls import path

from games.roster_pages import editing, importing, merging, players, showing

app_name = "rosters"
urlpatterns = [
    path("rosters/", showing.roster_list, name="list"),
    path("rosters/new/", editing.new, name="new"),
    path("rosters/import/", importing.import_list, name="import"),
    path("rosters/<int:pk>/", showing.detail, name="detail"),
    path("rosters/<int:pk>/roster.csv", showing.export_csv, name="csv"),
    path("rosters/<int:pk>/roster.xlsx", showing.export_xlsx, name="xlsx"),
    path("rosters/<int:pk>/roster.txt", showing.export_text, name="text"),
    path("rosters/<int:pk>/edit/", editing.edit, name="edit"),
    path("rosters/<int:pk>/copy/", editing.copy, name="copy"),
    path("rosters/<int:pk>/import/", importing.import_list, name="update"),
    path("rosters/<int:pk>/archive/", editing.archive, name="archive"),
    path("players/", players.player_list, name="players"),
    path("players/new/", players.add, name="add_player"),
    path("players/<int:pk>/", players.rename, name="player"),
    path("players/<int:pk>/merge/", merging.merge, name="merge_player"),
    path("players/<int:pk>/archive/", players.archive, name="archive_player"),
]

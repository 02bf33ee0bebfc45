from django.urls import path

from games.campaigns import editing, views

app_name = "campaigns"
urlpatterns = [
    path("campaigns/", views.campaign_list, name="list"),
    path("campaigns/new/", editing.edit, name="new"),
    path("campaigns/<int:pk>/", views.detail, name="detail"),
    path("campaigns/<int:pk>/standings.csv", views.standings_csv, name="csv"),
    path("campaigns/<int:pk>/standings.xlsx", views.standings_xlsx, name="xlsx"),
    path("campaigns/<int:pk>/edit/", editing.edit, name="edit"),
    path("campaigns/<int:pk>/adjust/", editing.adjust, name="adjust"),
    path("campaigns/<int:pk>/archive/", editing.archive, name="archive"),
]

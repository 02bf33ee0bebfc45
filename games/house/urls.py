from django.urls import path

from games.house import views

app_name = "house"
urlpatterns = [
    path("scenarios/", views.scenarios, name="scenarios"),
    path("scenarios/new/", views.new, name="new"),
    path("scenarios/load/", views.load, name="load"),
    path("scenarios/values/", views.house_values, name="values"),
    path("scenarios/<int:pk>/", views.edit, name="edit"),
    path("scenarios/<int:pk>/archive/", views.archive, name="archive"),
    path("scenarios/<int:pk>/share/", views.share, name="share"),
]

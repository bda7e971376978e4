from django.urls import path

from verification.sharing import views

app_name = "sharing"
urlpatterns = [
    path("on-it/", views.on_it, name="on_it"),
    path("<uuid:check_id>/", views.share, name="share"),
    path("<uuid:check_id>/on-it/", views.also_on_it, name="also_on_it"),
    path("<uuid:check_id>/take-back/", views.take_back, name="take_back"),
]

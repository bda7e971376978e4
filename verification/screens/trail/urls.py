from django.urls import path

from verification.screens.trail import views

app_name = "audit"
urlpatterns = [
    path("", views.trail, name="trail"),
    path("<int:number>/", views.entry, name="entry"),
    path("checks/<uuid:check_id>/", views.timeline, name="timeline"),
]

from django.urls import path

from verification.flags import views

app_name = "flags"
urlpatterns = [
    path("", views.new, name="new"),
    path("<uuid:assessment_id>/", views.detail, name="detail"),
    path("<uuid:assessment_id>/again/", views.new, name="again"),
    path("<uuid:assessment_id>/delete/", views.delete, name="delete"),
]

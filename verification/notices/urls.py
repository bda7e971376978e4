from django.urls import path

from verification.notices import views

app_name = "notices"
urlpatterns = [
    path("", views.listing, name="list"),
    path("count/", views.count, name="count"),
    path("<int:notice_id>/open/", views.open_notice, name="open"),
    path("<int:notice_id>/mark/", views.mark, name="mark"),
    path("<int:notice_id>/mark-all/", views.mark_all, name="mark_all"),
    path("deadline/<uuid:check_id>/", views.deadline, name="deadline"),
]

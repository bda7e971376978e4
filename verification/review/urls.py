from django.urls import path

from verification.review.views import download, panel, queue, scale, screen

app_name = "review"
urlpatterns = [
    path("", queue.queue, name="queue"),
    path("scale/", scale.scale, name="scale"),
    path("<uuid:check_id>/", screen.screen, name="screen"),
    path("<uuid:check_id>/flags/<int:flag_id>/", screen.flag, name="flag"),
    path("<uuid:check_id>/assignee/", queue.assignee, name="assignee"),
    path("<uuid:check_id>/panel/", panel.panel, name="panel"),
    path("<uuid:check_id>/write/", panel.write, name="write"),
    path("<uuid:check_id>/comment/", panel.comment, name="comment"),
    path("<uuid:check_id>/correct/", panel.correct, name="correct"),
    path("<uuid:check_id>/export/<slug:name>/", download.download, name="export"),
]

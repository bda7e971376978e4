from django.urls import path

from verification.review.views import download, editor, panel, queue, scale, screen

app_name = "review"
urlpatterns = [
    path("", queue.queue, name="queue"),
    path("scale/", scale.scale, name="scale"),
    path("<uuid:check_id>/", screen.screen, name="screen"),
    path("<uuid:check_id>/flags/<int:flag_id>/", screen.flag, name="flag"),
    path("<uuid:check_id>/assignee/", queue.assignee, name="assignee"),
    path("<uuid:check_id>/panel/", panel.panel, name="panel"),
    path("<uuid:check_id>/write/", panel.write, name="write"),
    path("<uuid:check_id>/write-up/", editor.editor, name="editor"),
    path("<uuid:check_id>/preview/", editor.preview, name="preview"),
    path("<uuid:check_id>/cite/<int:page_id>/", editor.cite, name="cite"),
    path("<uuid:check_id>/appearances/", editor.appearance, name="appearance"),
    path("<uuid:check_id>/appearances/<int:appearance_id>/", editor.appearance, name="appearance"),
    path("<uuid:check_id>/readers/", download.readers, name="readers"),
    path("<uuid:check_id>/comment/", panel.comment, name="comment"),
    path("<uuid:check_id>/correct/", panel.correct, name="correct"),
    path("<uuid:check_id>/export/<slug:name>/", download.download, name="export"),
]

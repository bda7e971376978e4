from django.urls import include, path

from verification.screens.checks import (
    batch,
    buttons,
    edits,
    images,
    keeping,
    new_check,
    past_checks,
    result_page,
    snapshots,
)

app_name = "checks"
one_check = [
    path("", result_page.detail, name="detail"),
    path("live/", result_page.live, name="live"),
    path("cancel/", buttons.cancel, name="cancel"),
    path("retry/", buttons.retry, name="retry"),
    path("speaker/", edits.edit_speaker, name="speaker"),
    path("note/", edits.correction_note, name="note"),
    path("statements/", result_page.statements, name="statements"),
    path("claims/", edits.edit_claims, name="claims"),
    path("claims/<int:claim_id>/internals/", result_page.internals, name="internals"),
    path("claims/<int:claim_id>/switch/", buttons.switch_focus, name="switch"),
    path("claims/<int:claim_id>/again/", buttons.search_again, name="search_again"),
    path("claims/<int:claim_id>/later/", buttons.exclude_later, name="later"),
    *(
        path(f"claims/<int:claim_id>/{what}/", edits.add, {"what": what}, name=f"add_{what}")
        for what in edits.ADDITIONS
    ),
    path("pages/<int:page_id>/", snapshots.snapshot, name="snapshot"),
    path("pages/<int:page_id>/correct/", edits.correct_page, name="correct"),
    path("pages/<int:page_id>/pieces/", edits.earlier_pieces, name="pieces"),
    path("pages/<int:page_id>/erase/", snapshots.erase, name="erase"),
    path("pages/<int:page_id>/delete/", keeping.delete_addition, name="delete_page"),
    path("pages/<int:page_id>/image.jpg", images.image, name="image"),
    path("pages/<int:page_id>/<int:number>.jpg", images.image, name="scanned_page"),
    path("pages/<int:page_id>/text/", images.correct_text, name="image_text"),
    path("image/confidential/", images.set_confidential, name="image_confidential"),
    path("delete/", keeping.delete_check, name="delete"),
    path("release/", keeping.set_release, name="release"),
]
urlpatterns = [
    path("", new_check.new, name="new"),
    path("checks/", past_checks.listing, name="list"),
    path("checks/detect/", new_check.detect, name="detect"),
    path("checks/example/", new_check.example, name="example"),
    path("checks/batch/", batch.batch, name="batch"),
    path("checks/batch/<int:batch_id>/cancel/", past_checks.cancel_batch, name="cancel_batch"),
    path("checks/erasures/<int:number>/", snapshots.erasure, name="erasure"),
    path("checks/<uuid:check_id>/", include(one_check)),
]

from django.urls import include, path

from verification.checks.views import editing, listing, showing, snapshots, steering, submitting

app_name = "checks"
one_check = [
    path("", showing.detail, name="detail"),
    path("live/", showing.live, name="live"),
    path("cancel/", steering.cancel, name="cancel"),
    path("retry/", steering.retry, name="retry"),
    path("claims/", editing.edit_claims, name="claims"),
    path("claims/<int:claim_id>/internals/", showing.internals, name="internals"),
    path("claims/<int:claim_id>/switch/", steering.switch_focus, name="switch"),
    path("claims/<int:claim_id>/again/", steering.search_again, name="search_again"),
    path("claims/<int:claim_id>/later/", steering.exclude_later, name="later"),
    *(
        path(f"claims/<int:claim_id>/{what}/", editing.add, {"what": what}, name=f"add_{what}")
        for what in editing.ADDITIONS
    ),
    path("pages/<int:page_id>/", snapshots.snapshot, name="snapshot"),
    path("pages/<int:page_id>/correct/", editing.correct_page, name="correct"),
    path("pages/<int:page_id>/pieces/", editing.earlier_pieces, name="pieces"),
    path("pages/<int:page_id>/erase/", snapshots.erase, name="erase"),
]
urlpatterns = [
    path("", submitting.new, name="new"),
    path("checks/", listing.listing, name="list"),
    path("checks/detect/", submitting.detect, name="detect"),
    path("checks/example/", submitting.example, name="example"),
    path("checks/batch/", submitting.batch, name="batch"),
    path("checks/batch/<int:batch_id>/cancel/", listing.cancel_batch, name="cancel_batch"),
    path("checks/<uuid:check_id>/", include(one_check)),
]

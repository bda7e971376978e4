from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from factcheck.api import api_urls

urlpatterns = [
    path("", include("verification.screens.checks.urls")),
    path("review/", include("verification.review.urls")),
    path("sharing/", include("verification.sharing.urls")),
    path("notices/", include("verification.notices.urls")),
    path("flags/", include("verification.flags.urls")),
    path("library/", include("verification.library.urls")),
    path("admin/", include("verification.console.urls")),
    path("trail/", include("verification.screens.trail.urls")),
    path("accounts/", include("verification.accounts.urls")),
    path("api/", api_urls()),
    path("language/", login_not_required(set_language), name="set_language"),
]
handler500 = "factcheck.health.explain_failure"
handler400 = "factcheck.health.explain_refusal"

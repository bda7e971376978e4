from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from verification.accounts.access import SignedInRequest
from verification.console import dashboard as figures
from verification.console.disk_use import disk_use
from verification.console.views.access import admin_only


@admin_only
def dashboard(request: SignedInRequest) -> HttpResponse:
    if request.htmx:
        return render(request, "console/load.html", {"load": figures.load()})
    overruled = figures.overruled()
    context = {
        "load": figures.load(),
        "disk": disk_use(),
        "times": figures.times(),
        "health": figures.health(),
        "overruled": overruled if any(row.whole.answered for row in overruled) else [],
        "languages": settings.LANGUAGES,
        "weeks": figures.WEEKS,
    }
    return render(request, "console/dashboard.html", context)

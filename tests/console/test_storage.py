from django.urls import reverse

from verification.accounts.models import Desk
from verification.audit import snapshots
from verification.audit.models import TrailEntry


def test_the_dashboard_shows_disk_use(signed_in):
    snapshots.keep(b"a page")
    assert "Free on this disk" in signed_in.get(reverse("console:dashboard")).text
    size = signed_in.get(reverse("console:storage"), headers={"HX-Request": "true"}).text
    assert float(size.split()[0]) > 0


def test_an_admin_chooses_how_long_raw_copies_stay(signed_in):
    for typed, days in (("30", 30), ("-1", 30), ("", None)):
        signed_in.post(reverse("console:storage"), {"raw_copy_days": typed})
        assert Desk.current().raw_copy_days == days
    changes = TrailEntry.objects.filter(action="retention.changed")
    assert [entry.facts["days"] for entry in changes] == [30, None]

from django.urls import reverse

from tests.checks.conftest import checked, provider, work  # noqa: F401 (fixtures)
from tests.review.conftest import draft, sign  # noqa: F401
from verification.accounts.models import Desk
from verification.checks.intake.submissions import Submission, submit
from verification.console import dashboard, training_data
from verification.engine.tasks import get_task
from verification.review import training_records

# ruff: noqa: F811


def test_a_new_desk_is_told_what_will_appear(client_of, admin):
    page = client_of(admin).get(reverse("console:dashboard")).text
    assert "No worker is running" in page
    assert "This fills in" in page


def test_it_counts_the_queue_the_searches_and_the_overrules(draft, editor, admin, client_of):
    sign(editor, draft, "True", "The page is about another bridge.")
    submit(Submission("The Verrow ferry sank.", language="en"), editor)

    assert (dashboard.load().waiting, dashboard.times().checks) == (1, 1)
    assert [row.provider for row in dashboard.health()] == Desk.current().provider_names
    assert any(row.worked == row.searches > 0 for row in dashboard.health())
    rows = {row.task: row for row in dashboard.overruled()}
    assert [rate.share for rate in rows["verdict"].by_language] == [1, None, None, None, None]
    assert [bar.value for bar in rows["verdict"].trend.shapes] == [1]
    assert rows["stance"].whole.share == 0
    assert "100%" in client_of(admin).get(reverse("console:dashboard")).text


def test_a_claim_without_pages_gave_nobody_a_label_to_overrule(draft, checked):
    assert not checked("Nobody has written of the Verrow ferry.", providers=["library"]).pages.all()
    rows = {row.task: row for row in dashboard.overruled()}
    assert rows["stance"].whole.answered == 1


def test_every_correction_is_a_record_that_its_task_can_read(draft, editor, admin, client_of):
    sign(editor, draft)
    for name in ("pages", "passages", "stance", "verdict"):
        given = list(training_records.labelled_records(name))
        assert len(training_data.corrections(get_task(name))) == len(given) > 0
        page = client_of(admin).get(reverse("console:corrections", args=[name]))
        assert given[0]["claim"] in page.text

"""Of an invented draft, a colleague gets the confirmed claim and nothing else, at any URL."""

from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pytest
from django.urls import reverse

from tests.access.rules import RULES, Who
from tests.access.test_every_url import URLS
from tests.checks.conftest import provider, work  # noqa: F401 (fixtures)
from tests.checks.stand_ins import CLAIM
from tests.checks.test_erasure import everything_stored
from tests.images.invented import saved, screenshot
from tests.images.language_packs import need_tesseract
from tests.review.conftest import SUMMARY, sign, write
from verification.audit.integrity import verify_trail
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims
from verification.checks.edit.deletion import delete_check
from verification.checks.edit.images import set_confidential
from verification.checks.intake.submissions import Submission, Upload, submit
from verification.checks.models import Check, CheckedClaim, StoredFlag, StoredPage
from verification.checks.store.spare_snapshots import remove_spare
from verification.review.citations import cite
from verification.review.erasure import erase_page
from verification.review.exports.formats import FORMATS
from verification.review.sign_offs import start_correction
from verification.review.steps import decide_flag, leave_comment
from verification.review.training_records import TASKS, labelled_records
from verification.sharing.shares import set_shares

OPEN = (Who.USERS, Who.SHARERS, Who.READERS)
BYLINE = "Ostrander"
DRAFT = f"""Quillfeather speaks out
[00:05] Odile Marlowe: {CLAIM}
[01:10] Thistlewood: The Brightwater ferry carried 4,000 cars in 2024.
[01:40] Odile Marlowe: See http://127.0.0.1:9/gallowglass for the 12 files.
[02:00] Thistlewood: This article is sponsored by Pennywhistle Boats.
[02:30] Odile Marlowe: Our source, Ida Nightjar, counted 90 lorries."""
SECRETS = "ostrander quillfeather marlowe thistlewood brightwater gallowglass pennywhistle nightjar"


def secrets_in(text):
    return [secret for secret in SECRETS.split() if secret in text.lower()]


def text_of(reply):
    body = reply.getvalue()
    if reply.get("Content-Type") == "application/zip":
        body = b" ".join(map((archive := ZipFile(BytesIO(body))).read, archive.namelist()))
    return body.decode(errors="replace")


def pasted():
    return Submission(DRAFT, "en", BYLINE)


def document():
    return Submission("", "en", BYLINE, upload=Upload("Nightjar tip.txt", DRAFT.encode()))


def image():
    """It is marked as confidential, as the page offers."""
    need_tesseract()
    body = saved(screenshot("Ida Nightjar saw 90 lorries of the Brightwater firm."))
    return Submission("Marlowe sent this", "en", upload=Upload("Quillfeather.png", body))


@pytest.fixture(params=[pasted, document, image])
def written(request, journalist, editor, work):  # noqa: F811
    """The draft with one claim confirmed, a cited summary and its flags decided."""
    check = submit(request.param(), journalist)
    work()
    if request.param is image:
        set_confidential(journalist, check.pk, True)
    else:
        article = check.pages.articles().get()
        StoredPage.objects.create(in_check=check, earlier_than=article, title=f"By {BYLINE}")
    edit_claims(journalist, check.pk, [CLAIM], "en", ["searxng"])
    work()
    cited = cite(journalist, check, check.pages.current().get(search_rank=2).pk, "")
    write(journalist, check, headline="The bridge", summary=f"{SUMMARY} {cited.marker}")
    for flag in check.flags.filter(state="raised"):
        decide_flag(editor, check, flag.pk, "confirmed", "It is paid for.")
    return check


@pytest.fixture
def leaks(colleague, client_of, api_of):
    """Every URL that is open to a colleague is read with every row that it could name."""

    def leaks():
        rows = {"check_id": Check.objects, "claim_id": CheckedClaim.with_retired}
        rows |= {"page_id": StoredPage.objects, "flag_id": StoredFlag.objects}
        rows |= {"number": TrailEntry.objects}
        values = {name: list(each.values_list("pk", flat=True)) for name, each in rows.items()}
        values["name"] = list(FORMATS)
        page, api, shown = client_of(colleague), api_of(colleague), {}
        for name in (name for name, who in RULES.items() if who in OPEN):
            for chosen in product(*(values.get(key, [1]) for key in URLS[name])):
                path = reverse(name, args=chosen)
                shown[path] = text_of((api if name.startswith("api:") else page).get(path))
        assert any(CLAIM in text for text in shown.values())
        found = {path: secrets for path, text in shown.items() if (secrets := secrets_in(text))}
        for word in SECRETS.split():
            if api.get("/api/checks", {"q": word}).json()["count"]:
                found[f"a search for {word}"] = [word]
        return found

    return leaks


@pytest.mark.parametrize(
    "written",
    [pasted, *(pytest.param(kind, marks=pytest.mark.slow) for kind in (document, image))],
    indirect=True,
)
def test_colleagues_exports_providers_and_training_get_none_of_it(
    written,
    journalist,
    editor,
    colleague,
    leaks,
    provider,  # noqa: F811
):
    assert "nightjar" in everything_stored()
    leave_comment(editor, written, "Is Nightjar safe?")
    set_shares(journalist, written.pk, {colleague: False})
    assert leaks() == {}
    sign(editor, start_correction(journalist, sign(editor, written), "A slip."))
    assert leaks() == {}
    assert secrets_in(" ".join(provider.asked)) == []
    assert secrets_in(str([list(labelled_records(task)) for task in TASKS])) == []


@pytest.mark.parametrize("how", ["erased", "deleted"])
def test_none_of_it_outlives_the_draft(
    written, how, journalist, editor, admin, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        if how == "deleted":
            delete_check(journalist, written.pk)
        else:
            start_correction(journalist, sign(editor, written), "A slip.")
            erase_page(written.pages.articles().get(), admin, "A court order.")
    remove_spare()
    assert secrets_in(everything_stored()) == []
    assert not verify_trail().faults

from io import BytesIO
from zipfile import ZipFile

import pytest
from lxml import html

from tests.checks.conftest import checked, erase, provider, reliable, work  # noqa: F401 (fixtures)
from tests.checks.stand_ins import ADVERT, DENIAL
from tests.review.interview import BRIDGE, FERRY, TRANSCRIPT, courier
from verification.accounts.models import Role, User
from verification.checks.edit.claims import edit_claims
from verification.review.citations import cite
from verification.review.exports.formats import FORMATS
from verification.review.models import Review
from verification.review.sign_offs import sign_off
from verification.review.write_up import fingerprints, proposal_name, save_write_up, stored_values

SUMMARY = "The bridge is open."
ARTICLE = f"Bridge news\nThe Verrow bridge is closed.\nThe ferry costs double.\n{ADVERT}"


def write(user, check, proposed=None, **values):
    """`proposed` is a rating for the first claim, or a list with one for each."""
    review = Review.of(check)
    values |= {proposal_name(each): label for each, label in _by_claim(review, proposed)}
    save_write_up(user, check, values, fingerprints(stored_values(review)))
    check.refresh_from_db()


def sign(editor, check, rating="False", reason=""):
    """`rating` is for the first claim, or a list with one for each."""
    check.refresh_from_db()
    labels = {each.lineage: label for each, label in _by_claim(Review.of(check), rating)}
    sign_off(editor, check, labels, reason, check.revision)
    check.refresh_from_db()
    return check


def _by_claim(review, labels):
    return zip(review.claims, [labels] if isinstance(labels, str) else labels or [], strict=False)


@pytest.fixture
def chief(db):
    """A second editor."""
    return User.objects.create_user("chief", role=Role.EDITOR)


@pytest.fixture
def draft(checked, journalist):  # noqa: F811
    """A refuted claim with its summary."""
    check = checked()
    write(journalist, check, summary=SUMMARY)
    return check


@pytest.fixture
def signed(draft, editor):
    return sign(editor, draft)


@pytest.fixture
def flagged(checked, journalist, work):  # noqa: F811
    """A pasted article with two claims, on which the promotion flag is raised."""
    check = checked(ARTICLE)
    edit_claims(journalist, check.pk, ARTICLE.splitlines()[1:3], "en", ["searxng"])
    work()
    write(journalist, check, summary=SUMMARY)
    return check


@pytest.fixture
def flag(flagged):
    return flagged.flags.get(state="raised")


@pytest.fixture
def fetch(api_of, editor):
    client = api_of(editor)

    def fetch(check, name, **query):
        response = client.get(f"/api/checks/{check.pk}/export/{name}", query)
        return response.getvalue() if response.status_code == 200 else response.status_code

    return fetch


@pytest.fixture
def everything(fetch):
    """The text of every export, with the bundle unpacked."""

    def everything(check):
        archive = ZipFile(BytesIO(fetch(check, "bundle")))
        files = [fetch(check, name) for name in FORMATS if name != "bundle"]
        files += map(archive.read, archive.namelist())
        return "".join(file.decode() for file in files if file != 409)

    return everything


@pytest.fixture
def interview(checked, journalist, work, api_of):  # noqa: F811
    """Two claims by two speakers, of which the first is cited."""
    check = checked(TRANSCRIPT)
    claims = [
        {"text": text, "start": (start := TRANSCRIPT.index(text)), "end": start + len(text)}
        for text in (BRIDGE, FERRY)
    ]
    url = f"/api/checks/{check.pk}/claims"
    api_of(journalist).post(url, {"claims": claims}, "application/json")
    work()
    marker = cite(journalist, check, courier(check).pk, DENIAL).marker
    summary = f"Buses cross the **bridge**.{marker}\n\nWe found no fares."
    write(journalist, check, headline="The bridge is open", summary=summary)
    return check


@pytest.fixture
def read(fetch):
    def read(check):
        return html.fromstring(fetch(check, "readers-html").decode())

    return read

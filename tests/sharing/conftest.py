import pytest

from tests.review.conftest import checked, draft, flagged, provider, work  # noqa: F401 (fixtures)
from verification.accounts.models import User


@pytest.fixture
def outsider(db):
    """A third journalist, with whom nothing is shared by name."""
    return User.objects.create_user("outsider")


@pytest.fixture
def share(api_of, journalist):
    """`share(check, readers=["colleague"])` is the answer to the author's call."""
    api = api_of(journalist)
    return lambda check, **body: api.put(f"/api/checks/{check.pk}/shares", body, "application/json")

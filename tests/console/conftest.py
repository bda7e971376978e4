import pytest

from tests.registry.conftest import base, candidate, command, file_of, ship  # noqa: F401


@pytest.fixture
def signed_in(ship, client_of, admin):  # noqa: F811
    return client_of(admin)

from datetime import timedelta

import pytest
from django.utils import timezone

from verification.audit.trail import Event, record, record_many


def actions(client, **filters):
    return [entry.action for entry in client.get("/trail/", filters).context["page"]]


def test_account_entries_are_for_admins_and_those_who_made_them(
    admin, editor, journalist, client_of
):
    record("user.added", actor=admin)
    record("model.promoted", actor=admin)
    record("token.issued", actor=journalist)
    assert actions(client_of(admin)) == ["token.issued", "model.promoted", "user.added"]
    assert actions(client_of(editor)) == ["model.promoted"]
    assert actions(client_of(journalist)) == ["token.issued"]


def test_filters(admin, editor, client_of):
    record("user.added", actor=admin)
    record("token.issued", actor=editor)
    client, today = client_of(admin), timezone.localdate()
    assert actions(client, action="user.added") == ["user.added"]
    assert actions(client, actor=editor.pk) == ["token.issued"]
    assert len(actions(client, since=today - timedelta(days=1), until="9999-12-31")) == 2
    assert actions(client, until=today - timedelta(days=2)) == []
    assert actions(client, since="some day") == []


@pytest.mark.parametrize("length", [1, 120])
def test_the_list_takes_a_constant_number_of_queries(
    admin, client_of, django_assert_max_num_queries, length
):
    record_many([Event("user.added", admin)] * length)
    client = client_of(admin)
    with django_assert_max_num_queries(8):
        client.get("/trail/")


def test_a_payload_is_shown_as_text(admin, client_of):
    entry = record("note.added", actor=admin, payload={"note": "<script>alert(1)</script>"})
    assert "&lt;script&gt;alert" in client_of(admin).get(f"/trail/{entry.pk}/").text

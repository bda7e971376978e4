"""What a source said stays with the author and editors, and can be erased wherever it went."""

from tests.review.conftest import sign
from verification.audit.models import Entry
from verification.checks import additions
from verification.checks.corrections import Change, Kind, correct_page

NOTE = "The third pylon has a crack as wide as my hand, and the council knew."


def test_the_trail_shows_colleagues_nothing_of_confidential_pages(
    draft, journalist, editor, colleague, work, client_of
):
    where = journalist, draft.pk, draft.claims.get().pk
    additions.add_note(*where, "Engineer", NOTE)
    additions.add_url(*where, "http://127.0.0.1:9/leaked-memo")
    draft.pages.filter(added="url").update(status="unreachable")
    work()
    memo, note = draft.pages.get(added="url"), draft.pages.get(added="note")
    correct_page(journalist, draft.pk, memo.pk, [Change(Kind.CONFIDENTIAL, "", "yes")])
    work()
    sign(editor, draft, reason="Read.")

    def trail(user):
        client, entries = client_of(user), Entry.objects.filter(check_id=draft.pk)
        return "".join(client.get(f"/trail/{entry.pk}/").text for entry in entries)

    for secret in ("leaked-memo", note.text_snapshot):
        assert secret in trail(journalist)
        assert secret not in trail(colleague)
